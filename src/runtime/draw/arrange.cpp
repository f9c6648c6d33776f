// Which meshes are drawn, and in what order.
#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/actor_state.hpp"

namespace pliant {
namespace {

// The high half of DrawOrder::rank.
constexpr std::uint64_t extra_rank = std::uint64_t{1} << 32;
constexpr std::uint64_t prop_rank = std::uint64_t{2} << 32;

constexpr std::uint32_t in_front_of_all = std::numeric_limits<std::uint32_t>::max();

// Each part has an even place. One that is moved lands on the odd place just past its new
// neighbour.
DrawOrder order_of(const ActorState& state, std::uint32_t part, std::int32_t further,
                   std::uint64_t rank) {
  if (part == in_front_of_all) {
    return {std::numeric_limits<std::int32_t>::max(), part, rank};
  }
  const std::int32_t moved = state.appearance.looks[part].depth + further;
  return {2 * (static_cast<std::int32_t>(part) + moved) + std::clamp(moved, -1, 1), part, rank};
}

void gather_part(const ActorState& state, std::uint32_t part, std::vector<DrawnMesh>& drawn) {
  const RigData& rig = state.data();
  const PartLook& look = state.appearance.looks[part];
  if (look.variant == nullptr) {
    return;
  }
  const MeshRow* main = main_mesh(rig, state.wardrobe, *look.variant);
  for (const MeshRow& mesh : rows(rig.meshes, look.variant->meshes)) {
    const bool is_extra =
        mesh.extra != 0 && (mesh.outfit < 0 || state.wardrobe.outfits.shown[mesh.outfit] != 0);
    const bool is_visible = mesh.page >= 0 && look.color.a > 0;
    const bool is_needed =
        is_visible || mesh.page < 0 || mesh.clips_until >= 0 || rig.parts[part].is_mask != 0;
    if (is_needed && (&mesh == main || is_extra)) {
      const std::uint64_t since = mesh.outfit < 0 ? 0 : state.wardrobe.outfits.shown[mesh.outfit];
      const std::uint64_t rank = is_extra ? extra_rank + since : 0;
      drawn.push_back({&state, &mesh, part, order_of(state, part, mesh.depth, rank), is_visible});
    }
  }
}

// The host's part that one of a prop's parts is drawn over.
std::uint32_t place_in_host(const RigData& rig, const PropRow& prop, std::uint32_t part) {
  const std::span<const PlaceRow> places = rows(rig.places, prop.places);
  const auto place = std::ranges::find(places, part, &PlaceRow::part);
  if (place != places.end()) {
    return place->over;
  }
  return prop.over < 0 ? in_front_of_all : prop.over;
}

// The meshes are one actor's and its props', in order.
void apply_clipping(const ActorState& state, std::span<DrawnMesh> drawn) {
  const MeshRow* clipping = nullptr;
  DrawOrder end;
  for (DrawnMesh& next : drawn) {
    if (next.actor != &state) {
      continue;
    }
    clipping = next.order > end ? nullptr : clipping;
    next.clipped_by = clipping;
    if (clipping == nullptr && next.mesh->clips_until >= 0) {
      clipping = next.mesh;
      end = order_of(state, clipping->clips_until, 0, prop_rank);
      // An end that has gone by, or is the clipping part itself, never comes.
      if (end.part == next.part || end < next.order) {
        end = order_of(state, in_front_of_all, 0, 0);
      }
    }
  }
}

// Each prop's meshes are first sorted among themselves, and keep that order within their host's.
void gather_meshes(const ActorState& state, std::vector<DrawnMesh>& drawn) {
  const RigData& rig = state.data();
  const auto first = static_cast<std::ptrdiff_t>(drawn.size());
  for (std::uint32_t part = 0; part < rig.parts.size(); ++part) {
    gather_part(state, part, drawn);
  }
  for (std::size_t prop = 0; prop < rig.props.size(); ++prop) {
    const std::size_t prop_first = drawn.size();
    if (state.wardrobe.props.shown[prop] != 0) {
      gather_meshes(state.prop(prop), drawn);
    }
    for (std::size_t i = prop_first; i < drawn.size(); ++i) {
      const std::uint32_t over = place_in_host(rig, rig.props[prop], drawn[i].order.part);
      drawn[i].order = order_of(state, over, 0, prop_rank + i);
    }
  }
  // The meshes settle ties, so that every standard library's sort agrees.
  std::sort(drawn.begin() + first, drawn.end(), [](const DrawnMesh& a, const DrawnMesh& b) {
    return a.order != b.order ? a.order < b.order : a.mesh < b.mesh;
  });
  apply_clipping(state, std::span(drawn).subspan(first));
}

std::int32_t find_mask(const std::vector<DrawnMesh>& drawn, const DrawnMesh& masked) {
  const std::int32_t part = masked.actor->data().parts[masked.part].mask;
  if (part < 0 && masked.clipped_by == nullptr) {
    return -1;
  }
  const auto mask = std::ranges::find_if(drawn, [&](const DrawnMesh& other) {
    const bool is_mask = part < 0 ? other.mesh == masked.clipped_by
                                  : std::cmp_equal(other.part, part) && other.mesh->extra == 0;
    return other.actor == masked.actor && is_mask;
  });
  return mask == drawn.end() ? -1 : static_cast<std::int32_t>(mask - drawn.begin());
}

}  // namespace

void arrange_meshes(const ActorState& state, DrawBuffers& buffers) {
  buffers.drawn.clear();
  gather_meshes(state, buffers.drawn);

  buffers.visible.clear();
  buffers.uvs.clear();
  buffers.has_masks = false;
  for (DrawnMesh& drawn : buffers.drawn) {
    const RigData& rig = drawn.actor->data();
    const GeometryRow& geometry = rig.geometries[drawn.mesh->geometry];
    drawn.vertices = {static_cast<std::uint32_t>(buffers.uvs.size()), geometry.vertex_count};
    buffers.uvs.resize(buffers.uvs.size() + geometry.blocks.count * block_size);
    if (drawn.is_visible) {
      std::ranges::copy(rig.uvs.subspan(drawn.mesh->first_uv, geometry.vertex_count),
                        buffers.uvs.begin() + drawn.vertices.first);
      drawn.mask = find_mask(buffers.drawn, drawn);
      buffers.has_masks |= drawn.mask >= 0;
      buffers.visible.push_back(static_cast<std::uint32_t>(&drawn - buffers.drawn.data()));
    }
  }
  buffers.skinned_count = static_cast<std::uint32_t>(buffers.uvs.size());
}

}  // namespace pliant
