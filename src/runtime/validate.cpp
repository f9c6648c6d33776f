#include "runtime/validate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pliant {
namespace {

using std::ranges::all_of;

// Far beyond any real character, and small enough that sums of them fit an int.
constexpr int max_extent = 1 << 20;

template <typename Row>
bool holds(std::span<Row> table, std::uint64_t first, std::uint64_t count) {
  return first + count <= table.size();
}

template <typename Row>
bool holds(std::span<Row> table, Range range) {
  return holds(table, range.first, range.count);
}

bool all_below(std::span<const std::uint32_t> indices, std::size_t limit) {
  return indices.empty() || std::ranges::max(indices) < limit;
}

bool is_name(const RigData& rig, Range name) {
  return holds(rig.names, name.first, name.count + 1ULL) && rig.names[name.end()] == '\0';
}

bool is_size(std::int64_t value) { return value > 0 && value <= max_extent; }

bool canvas_is_sound(const RigData& rig) {
  const auto is_place = [](int value) { return value >= -max_extent && value <= max_extent; };
  return is_place(rig.canvas.x) && is_place(rig.canvas.y) && is_size(rig.canvas.width) &&
         is_size(rig.canvas.height);
}

bool channels_are_sound(const RigData& rig) {
  return rig.layout().deform(0) <= rig.rest_values.size();
}

bool bones_are_sound(const RigData& rig) {
  std::int32_t index = 0;
  for (const BoneRow& bone : rig.bones) {
    if (!is_name(rig, bone.name) || bone.parent < -1 || bone.parent >= index++) {
      return false;
    }
  }
  return true;
}

bool skin_is_sound(const RigData& rig) {
  return rig.skin_bones.size() == rig.skin_terms.size() &&
         all_below(rig.skin_bones, rig.bones.size()) &&
         all_of(rig.blocks, [&](Range terms) { return holds(rig.skin_terms, terms); });
}

bool deform_is_sound(const RigData& rig, const GeometryRow& geometry, const DeformRow& deform) {
  return deform.channel < rig.rest_values.size() && holds(rig.deform_terms, deform.terms) &&
         all_of(
             rows(rig.deform_terms, deform.terms),
             [&](const DeformTerm& term) {
               return term.block < geometry.blocks.count && term.bone < rig.bones.size();
             });
}

bool geometries_are_sound(const RigData& rig) {
  return all_of(rig.geometries, [&](const GeometryRow& geometry) {
    return holds(rig.blocks, geometry.blocks) &&
           geometry.blocks.count == blocks_for(geometry.vertex_count) &&
           holds(rig.indices, geometry.indices) && geometry.indices.count % 3 == 0 &&
           all_below(rows(rig.indices, geometry.indices), geometry.vertex_count) &&
           holds(rig.deforms, geometry.deforms) &&
           all_of(rows(rig.deforms, geometry.deforms),
                  [&](const DeformRow& deform) { return deform_is_sound(rig, geometry, deform); });
  });
}

bool meshes_are_sound(const RigData& rig) {
  return all_of(rig.meshes, [&](const MeshRow& mesh) {
    return mesh.page < rig.pages.size() && mesh.geometry < rig.geometries.size() &&
           holds(rig.uvs, mesh.first_uv, rig.geometries[mesh.geometry].vertex_count);
  });
}

bool parts_are_sound(const RigData& rig) {
  return all_of(rig.parts, [&](const PartRow& part) {
    return is_name(rig, part.name) && holds(rig.meshes, part.meshes);
  });
}

bool clips_are_sound(const RigData& rig) {
  const auto track_is_sound = [&](const TrackRow& track) {
    return track.channel < rig.rest_values.size() && track.pieces.count > 0 &&
           holds(rig.pieces, track.pieces);
  };
  return all_of(rig.tracks, track_is_sound) && all_of(rig.clips, [&](const ClipRow& clip) {
           return is_name(rig, clip.name) && std::isfinite(clip.duration) && clip.duration >= 0 &&
                  clip.loop <= LoopMode::ping_pong && holds(rig.tracks, clip.tracks);
         });
}

bool controls_are_sound(const RigData& rig) {
  return all_of(rig.controls, [&](const ControlRow& control) {
    return is_name(rig, control.name) && control.min <= control.max;
  });
}

bool grid_is_sound(const RigData& rig, const GridRow& grid) {
  if (!holds(rig.axes, grid.axes) || grid.axes.count > max_grid_axes ||
      !holds(rig.grid_channels, grid.channels) || grid.added_count > grid.channels.count) {
    return false;
  }
  std::uint64_t delta_count = grid.channels.count;
  for (const AxisRow& axis : rows(rig.axes, grid.axes)) {
    delta_count *= axis.stops.count;
    if (axis.control >= rig.controls.size() || axis.stops.count < 2 ||
        !holds(rig.stops, axis.stops) || delta_count > rig.grid_deltas.size()) {
      return false;
    }
  }
  return holds(rig.grid_deltas, grid.first_delta, delta_count);
}

bool grids_are_sound(const RigData& rig) {
  return all_below(rig.grid_channels, rig.rest_values.size()) &&
         all_of(rig.grids, [&](const GridRow& grid) { return grid_is_sound(rig, grid); });
}

bool pages_are_sound(const RigData& rig) {
  return all_of(rig.pages, [&](const PageRow& page) {
    return is_size(page.width) && is_size(page.height) && holds(rig.page_bytes, page.encoded);
  });
}

}  // namespace

std::string_view unsound_table(const RigData& rig) {
  using Check = std::pair<std::string_view, bool (*)(const RigData&)>;
  static constexpr std::array checks = {
      Check{"canvas", canvas_is_sound},        Check{"channels", channels_are_sound},
      Check{"bones", bones_are_sound},         Check{"weights", skin_is_sound},
      Check{"geometry", geometries_are_sound}, Check{"meshes", meshes_are_sound},
      Check{"parts", parts_are_sound},         Check{"clips", clips_are_sound},
      Check{"controls", controls_are_sound},   Check{"grids", grids_are_sound},
      Check{"pages", pages_are_sound},
  };
  for (const auto& [name, is_sound] : checks) {
    if (!is_sound(rig)) {
      return name;
    }
  }
  return {};
}

DrawCapacity draw_capacity(const RigData& rig) {
  DrawCapacity total;
  for (const PartRow& part : rig.parts) {
    std::uint64_t blocks = 0;
    std::uint64_t indices = 0;
    for (const MeshRow& mesh : rows(rig.meshes, part.meshes)) {
      blocks = std::max<std::uint64_t>(blocks, rig.geometries[mesh.geometry].blocks.count);
      indices = std::max<std::uint64_t>(indices, rig.geometries[mesh.geometry].indices.count);
    }
    total.vertices += blocks * block_size;
    total.indices += indices;
  }
  return total;
}

}  // namespace pliant
