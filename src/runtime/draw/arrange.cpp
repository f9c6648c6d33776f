#include "runtime/draw/arrange.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/actor_state.hpp"
#include "runtime/draw/depth.hpp"

namespace pliant {
namespace {

// The high half of DrawOrder::rank.
constexpr std::uint64_t extra_rank = std::uint64_t{1} << 32;
constexpr std::uint64_t prop_rank = std::uint64_t{2} << 32;

constexpr std::uint32_t in_front_of_all = std::numeric_limits<std::uint32_t>::max();

DrawOrder order_of(const ActorState& state, std::uint32_t part, std::int32_t further,
                   std::uint64_t rank) {
  if (part == in_front_of_all) {
    return {std::numeric_limits<std::int32_t>::max(), part, rank};
  }
  const std::int32_t moved = state.appearance.looks[part].depth + further;
  return {place_in_order(static_cast<std::int32_t>(part), moved), part, rank};
}

// A mesh on its way to a slot.
struct Candidate {
  DrawOrder order;
  const ActorState* actor = nullptr;
  const MeshRow* mesh = nullptr;
  const MeshRow* clipped_by = nullptr;  // one of the same actor that clips up to some part
  std::uint32_t part = 0;
  bool is_visible = false;  // masks and polygons are posed too
};

// The room is the rig's capacity, so it can't run out.
struct Candidates {
  std::span<Candidate> room;
  std::size_t count = 0;
  std::uint32_t visible_count = 0;
  bool has_clipping = false;

  std::span<Candidate> since(std::size_t first) const { return room.first(count).subspan(first); }
};

void gather_part(const ActorState& state, std::uint32_t part, Candidates& found) {
  const RigData& rig = state.data();
  const PartLook& look = state.appearance.looks[part];
  if (look.variant < 0) {
    return;
  }
  const VariantRow& variant = rig.variants[rig.parts[part].variants.first + look.variant];
  const std::span<const MeshRow> meshes = rows(rig.meshes, variant.meshes);
  const bool is_plain = meshes.size() == 1 && meshes[0].outfit < 0 && meshes[0].extra == 0;
  const MeshRow* main = is_plain ? meshes.data() : main_mesh(rig, state.wardrobe, variant);
  for (const MeshRow& mesh : meshes) {
    std::uint64_t rank = 0;
    if (&mesh != main) {
      const std::uint64_t since = mesh.outfit < 0 ? 0 : state.wardrobe.outfits.shown[mesh.outfit];
      if (mesh.extra == 0 || (mesh.outfit >= 0 && since == 0)) {
        continue;
      }
      rank = extra_rank + since;
    }
    const bool is_visible = mesh.page >= 0 && look.color.a > 0;
    if (is_visible || mesh.page < 0 || mesh.clips_until >= 0 || rig.parts[part].is_mask != 0) {
      found.room[found.count++] = {
          order_of(state, part, mesh.depth, rank), &state, &mesh, nullptr, part, is_visible};
      found.visible_count += is_visible ? 1 : 0;
      found.has_clipping |= mesh.clips_until >= 0;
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
void apply_clipping(const ActorState& state, std::span<Candidate> meshes) {
  const MeshRow* clipping = nullptr;
  DrawOrder end;
  for (Candidate& next : meshes) {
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

// The meshes settle ties, so that every standard library's sort agrees.
bool is_behind(const Candidate& one, const Candidate& other) {
  const std::strong_ordering order = one.order <=> other.order;
  return order != 0 ? order < 0 : one.mesh < other.mesh;
}

// Each prop's meshes are first sorted among themselves, and keep that order within their host's.
void gather_meshes(const ActorState& state, Candidates& found) {
  const RigData& rig = state.data();
  const std::size_t first = found.count;
  for (std::uint32_t part = 0; part < rig.parts.size(); ++part) {
    gather_part(state, part, found);
  }
  for (std::size_t prop = 0; prop < rig.props.size(); ++prop) {
    const std::size_t prop_first = found.count;
    if (state.wardrobe.props.shown[prop] != 0) {
      gather_meshes(state.prop(prop), found);
    }
    for (std::size_t i = prop_first; i < found.count; ++i) {
      DrawOrder& order = found.room[i].order;
      order = order_of(state, place_in_host(rig, rig.props[prop], order.part), 0, prop_rank + i);
    }
  }
  // Mostly they are in order already. A heap sort is a fraction of std::sort's code.
  if (const std::span<Candidate> own = found.since(first);
      !std::ranges::is_sorted(own, is_behind)) {
    std::ranges::make_heap(own, is_behind);
    std::ranges::sort_heap(own, is_behind);
  }
  if (found.has_clipping) {
    apply_clipping(state, found.since(first));
  }
}

// The slot of the mesh that masks another, or -1.
std::int32_t find_mask(const Candidates& found, const Candidate& masked) {
  const std::int32_t part = masked.actor->data().parts[masked.part].mask;
  if (part < 0 && masked.clipped_by == nullptr) {
    return -1;
  }
  std::uint32_t visible = 0;
  std::uint32_t hidden = found.visible_count;
  for (const Candidate& other : found.since(0)) {
    const std::uint32_t slot = other.is_visible ? visible++ : hidden++;
    const bool is_mask = part < 0 ? other.mesh == masked.clipped_by
                                  : std::cmp_equal(other.part, part) && other.mesh->extra == 0;
    if (is_mask && other.actor == masked.actor) {
      return static_cast<std::int32_t>(slot);
    }
  }
  return -1;
}

}  // namespace

DrawOrder outermost_order(const DrawnMesh& drawn) {
  DrawOrder order = order_of(*drawn.actor, drawn.part, drawn.mesh->depth, 0);
  for (const ActorState* prop = drawn.actor; prop->host != nullptr; prop = prop->host) {
    const RigData& rig = prop->host->data();
    order =
        order_of(*prop->host, place_in_host(rig, rig.props[prop->index_in_host], order.part), 0, 0);
  }
  return order;
}

std::uint32_t arrange_meshes(DrawBuffers& buffers, Scratch scratch) {
  const ActorState& root = *buffers.actors[0];
  Candidates found = {scratch.take<Candidate>(root.data().capacity.meshes)};
  gather_meshes(root, found);

  std::uint32_t kept = std::min(buffers.visible_count, found.visible_count);
  buffers.slots.resize(found.count);
  buffers.visible_count = found.visible_count;
  buffers.first_masked = found.visible_count;
  std::uint32_t visible = 0;
  std::uint32_t hidden = found.visible_count;
  for (const Candidate& next : found.since(0)) {
    const std::uint32_t index = next.is_visible ? visible++ : hidden++;
    const auto mesh = static_cast<std::uint32_t>(next.mesh - next.actor->data().meshes.data());
    const std::int32_t mask = next.is_visible ? find_mask(found, next) : -1;
    MeshSlot& slot = buffers.slots[index];
    if (index >= kept || slot.actor != next.actor->index_in_tree || slot.mesh != mesh ||
        slot.part != next.part || slot.mask != mask) {
      slot = {next.actor->index_in_tree, next.part, mesh, mask};
      kept = std::min(kept, index);
    }
    if (mask >= 0) {
      buffers.first_masked = std::min(buffers.first_masked, index);
    }
  }
  return kept;
}

std::size_t scratch_for_arranging(std::size_t meshes) {
  return Scratch::size_of<Candidate>(meshes);
}

}  // namespace pliant
