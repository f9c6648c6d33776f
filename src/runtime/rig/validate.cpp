#include "runtime/rig/validate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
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

bool is_optional_index(std::int32_t index, std::size_t count) {
  return index >= -1 && std::cmp_less(index, count);
}

bool all_below(std::span<const std::uint32_t> indices, std::size_t limit) {
  // With no early way out, the compiler makes this a loop of vectors.
  const auto bound = static_cast<std::uint32_t>(limit);
  std::uint32_t strays = 0;
  for (const std::uint32_t index : indices) {
    strays |= index >= bound ? 1 : 0;
  }
  return strays == 0;
}

bool is_list(const RigData& rig, Range list, std::size_t limit) {
  return holds(rig.lists, list) && all_below(rows(rig.lists, list), limit);
}

bool is_name(const RigData& rig, Range name) {
  return holds(rig.names, name.first, name.count + 1ULL) && rig.names[name.end()] == '\0';
}

bool is_size(std::int64_t value) { return value > 0 && value <= max_extent; }
bool is_place(int value) { return value >= -max_extent && value <= max_extent; }
bool is_time(float seconds) { return std::isfinite(seconds) && seconds >= 0; }

bool whole_is_sound(const RigData& rig) {
  return is_place(rig.canvas.x) && is_place(rig.canvas.y) && is_size(rig.canvas.width) &&
         is_size(rig.canvas.height) && rig.whole.size() == 1 &&
         is_list(rig, rig.whole[0].placed_last, rig.bones.size());
}

bool names_are_sound(const RigData& rig) {
  const auto are_named = [&](auto table) {
    return table.size() <= max_extent &&
           all_of(table, [&](const auto& row) { return is_name(rig, row.name); });
  };
  for (int kind = 0; kind <= static_cast<int>(Kind::sound); ++kind) {
    if (!visit_kind(rig, static_cast<Kind>(kind), are_named)) {
      return false;
    }
  }
  return are_named(rig.variants) && are_named(rig.cues);
}

bool channels_are_sound(const RigData& rig) {
  return rig.layout.size() == rig.rest_values.size() &&
         all_of(rig.settings, [&](SettingRow row) { return row.channel < rig.layout.size(); });
}

bool bones_are_sound(const RigData& rig) {
  std::size_t index = 0;
  return all_of(rig.bones, [&](const BoneRow& bone) {
    return is_name(rig, bone.own_name) && is_optional_index(bone.parent, index++);
  });
}

std::size_t settings_count(const RigData& rig, Solver solver) {
  const std::array counts = {rig.iks.size(), rig.limits.size(), rig.transforms.size(),
                             rig.paths.size(), rig.springs.size()};
  const auto index = static_cast<std::size_t>(solver);
  return index < counts.size() ? counts[index] : 0;
}

bool constraints_are_sound(const RigData& rig) {
  const auto row_is_sound = [&](const ConstraintRow& row) {
    const Kind target = row.solver == Solver::path ? Kind::part : Kind::bone;
    return row.settings < settings_count(rig, row.solver) && row.links.count > 0 &&
           holds(rig.links, row.links) && is_optional_index(row.target, rig.count(target)) &&
           is_list(rig, row.outfits, rig.outfits.size()) &&
           is_list(rig, row.placed_first, rig.bones.size());
  };
  const auto link_is_sound = [&](LinkRow link) {
    return link.bone < rig.bones.size() && is_list(rig, link.between, rig.bones.size()) &&
           is_optional_index(link.limit, rig.constraints.size()) &&
           (link.limit < 0 || rig.constraints[link.limit].solver == Solver::limit);
  };
  const auto path_is_sound = [&](const PathRow& path) { return holds(rig.stops, path.lengths); };
  return all_of(rig.constraints, row_is_sound) && all_of(rig.paths, path_is_sound) &&
         all_of(rig.links, link_is_sound);
}

bool skin_is_sound(const RigData& rig) {
  return rig.skin_bones.size() == rig.skin_terms.size() &&
         all_below(rig.skin_bones, rig.bones.size()) && all_of(rig.blocks, [&](Range terms) {
           return terms.count > 0 && holds(rig.skin_terms, terms);
         });
}

bool deform_is_sound(const RigData& rig, const GeometryRow& geometry, const DeformRow& deform) {
  const auto term_is_sound = [&](const DeformTerm& term) {
    return term.block < geometry.blocks.count && term.bone < rig.bones.size();
  };
  return deform.channel < rig.rest_values.size() && holds(rig.deform_terms, deform.terms) &&
         all_of(rows(rig.deform_terms, deform.terms), term_is_sound);
}

bool geometries_are_sound(const RigData& rig) {
  return all_of(rig.geometries, [&](const GeometryRow& geometry) {
    const auto are_vertices = [&](Range indices, std::uint32_t multiple) {
      return holds(rig.indices, indices) && indices.count % multiple == 0 &&
             all_below(rows(rig.indices, indices), geometry.vertex_count);
    };
    return holds(rig.blocks, geometry.blocks) &&
           geometry.blocks.count == blocks_for(geometry.vertex_count) &&
           are_vertices(geometry.indices, 3) && are_vertices(geometry.edges, 2) &&
           holds(rig.deforms, geometry.deforms) &&
           all_of(rows(rig.deforms, geometry.deforms),
                  [&](const DeformRow& deform) { return deform_is_sound(rig, geometry, deform); });
  });
}

bool meshes_are_sound(const RigData& rig) {
  return all_of(rig.meshes, [&](const MeshRow& mesh) {
    return is_optional_index(mesh.page, rig.shared.pages) &&
           is_optional_index(mesh.outfit, rig.outfits.size()) && is_place(mesh.depth) &&
           is_optional_index(mesh.clips_until, rig.parts.size()) &&
           mesh.geometry < rig.geometries.size() &&
           (mesh.page < 0 ||
            holds(rig.uvs, mesh.first_uv, rig.geometries[mesh.geometry].vertex_count));
  });
}

bool parts_are_sound(const RigData& rig) {
  const auto part_is_sound = [&](const PartRow& part) {
    return holds(rig.variants, part.variants) && part.blend <= BlendMode::screen &&
           is_optional_index(part.mask, rig.parts.size());
  };
  return all_of(rig.parts, part_is_sound) &&
         all_of(rig.variants, [&](const VariantRow& row) { return holds(rig.meshes, row.meshes); });
}

// Sampling walks on from a slice's piece until it meets a later start, so there must be one.
bool slices_are_sound(const RigData& rig) {
  const auto has_slices = [&](const ClipRow& clip) {
    return clip.tracks.count == 0 || (clip.slice_count > 0 && clip.slice_count <= max_slices &&
                                      holds(rig.slice_pieces, clip.first_slice,
                                            std::uint64_t{clip.slice_count} * clip.tracks.count));
  };
  if (rig.pieces.empty()) {
    return rig.tracks.empty();
  }
  return rig.pieces.back().start == std::numeric_limits<float>::infinity() &&
         all_below(rig.slice_pieces, rig.pieces.size() - 1) && all_of(rig.clips, has_slices);
}

bool clips_are_sound(const RigData& rig) {
  const auto track_is_sound = [&](const TrackRow& track) {
    return track.channel < rig.rest_values.size() && track.pieces.count > 0 &&
           holds(rig.pieces, track.pieces);
  };
  const auto clip_is_sound = [&](const ClipRow& clip) {
    return is_time(clip.duration) && clip.loop <= LoopMode::ping_pong &&
           holds(rig.tracks, clip.tracks) && holds(rig.cues, clip.cues) &&
           holds(rig.blend_points, clip.points) && clip.points.count <= max_blend_points &&
           is_optional_index(clip.x_parameter, rig.parameters.size()) &&
           is_optional_index(clip.y_parameter, rig.parameters.size());
  };
  const auto pose_is_sound = [&](const PoseRow& pose) {
    return holds(rig.settings, pose.settings) && holds(rig.cues, pose.cues);
  };
  return all_of(rig.tracks, track_is_sound) && all_of(rig.clips, clip_is_sound) &&
         all_of(rig.poses, pose_is_sound) &&
         all_of(rig.blend_points, [&](BlendPointRow row) { return row.clip < rig.clips.size(); });
}

bool sounds_are_sound(const RigData& rig) {
  const auto cue_is_sound = [&](const CueRow& cue) {
    return is_time(cue.time) && is_optional_index(cue.prop, rig.props.size()) &&
           is_name(rig, cue.text) && is_optional_index(cue.sound, rig.shared.sounds);
  };
  return all_of(rig.cues, cue_is_sound) &&
         all_of(rig.ambient, [&](AmbientRow row) { return row.sound < rig.shared.sounds; }) &&
         all_of(rig.sounds, [&](const SoundRow& row) { return holds(rig.sound_bytes, row.file); });
}

bool animator_is_sound(const RigData& rig) {
  const auto layer_is_sound = [&](const LayerRow& layer) {
    return is_list(rig, layer.bones, rig.bones.size()) &&
           is_optional_index(layer.first_state, rig.states.size()) &&
           holds(rig.transitions, layer.transitions);
  };
  const auto state_is_sound = [&](const StateRow& state) {
    return state.layer < rig.layers.size() && is_optional_index(state.clip, rig.clips.size()) &&
           std::isfinite(state.speed);
  };
  const auto transition_is_sound = [&](const TransitionRow& row) {
    return row.to < rig.states.size() && holds(rig.conditions, row.conditions) &&
           std::isfinite(row.exit_time) && is_time(row.fade);
  };
  const auto condition_is_sound = [&](const ConditionRow& row) {
    return row.parameter < rig.parameters.size();
  };
  const auto has_type = [](const ParameterRow& row) { return row.type <= ParameterType::trigger; };
  return all_of(rig.parameters, has_type) && all_of(rig.layers, layer_is_sound) &&
         all_of(rig.states, state_is_sound) && all_of(rig.transitions, transition_is_sound) &&
         all_of(rig.conditions, condition_is_sound);
}

bool controls_are_sound(const RigData& rig) {
  return all_of(rig.controls, [](const ControlRow& control) { return control.min <= control.max; });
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

bool expressions_are_sound(const RigData& rig) {
  return all_of(rig.expressions, [&](const ExpressionRow& row) {
    return holds(rig.settings, row.controls) && holds(rig.settings, row.variants) &&
           holds(rig.settings, row.locked_variants);
  });
}

// What a prop asks of its own actor goes through setters, which check it.
bool props_are_sound(const RigData& rig) {
  const auto prop_is_sound = [&](const PropRow& prop) {
    return prop.rig < rig.prop_rigs.size() && is_optional_index(prop.bone, rig.bones.size()) &&
           is_optional_index(prop.over, rig.parts.size()) && holds(rig.places, prop.places) &&
           holds(rig.lists, prop.outfits) && holds(rig.lists, prop.expressions) &&
           holds(rig.lists, prop.props) && holds(rig.aims, prop.aims);
  };
  return all_of(rig.props, prop_is_sound) &&
         all_of(rig.places, [&](PlaceRow place) { return place.over < rig.parts.size(); }) &&
         all_of(rig.aims,
                [&](AimRow aim) { return is_optional_index(aim.prop, rig.props.size()); });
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
      Check{"canvas", whole_is_sound},
      Check{"names", names_are_sound},
      Check{"channels", channels_are_sound},
      Check{"bones", bones_are_sound},
      Check{"constraints", constraints_are_sound},
      Check{"weights", skin_is_sound},
      Check{"geometry", geometries_are_sound},
      Check{"meshes", meshes_are_sound},
      Check{"parts", parts_are_sound},
      Check{"clips", clips_are_sound},
      Check{"curves", slices_are_sound},
      Check{"sounds", sounds_are_sound},
      Check{"animator", animator_is_sound},
      Check{"controls", controls_are_sound},
      Check{"grids", grids_are_sound},
      Check{"expressions", expressions_are_sound},
      Check{"props", props_are_sound},
      Check{"pages", pages_are_sound},
  };
  for (const auto& [name, is_sound] : checks) {
    if (!is_sound(rig)) {
      return name;
    }
  }
  return {};
}

}  // namespace pliant
