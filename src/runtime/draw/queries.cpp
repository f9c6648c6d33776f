// What an actor tells its host about the last frame that it drew.
#include <algorithm>
#include <utility>

#include <pliant/actor.hpp>

#include "runtime/actor_state.hpp"
#include "runtime/draw/clipping.hpp"

namespace pliant {
namespace {

// The prop of `outer` that an actor is or lies within: -1 for `outer` itself, and none for a
// stranger.
std::optional<int> prop_within(const ActorState& outer, const ActorState* actor) {
  int prop = -1;
  for (; actor != nullptr && actor != &outer; actor = actor->host) {
    prop = actor->index_in_host;
  }
  return actor != nullptr ? std::optional(prop) : std::nullopt;
}

PartView view_of(const DrawnMesh& drawn, int prop, const DrawBuffers& buffers) {
  const auto part = static_cast<int>(drawn.part);
  return {prop, part, drawn.actor->rig.name(Kind::part, part),
          color_of(*drawn.actor, drawn.part).opacity,
          rows(std::span(buffers.positions), drawn.vertices)};
}

bool triangles_contain(std::span<const Vec2> points, std::span<const std::uint32_t> indices,
                       Vec2 point) {
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Vec2 a = points[indices[i]] - point;
    const Vec2 b = points[indices[i + 1]] - point;
    const Vec2 c = points[indices[i + 2]] - point;
    const auto [least, most] = std::minmax({cross(a, b), cross(b, c), cross(c, a)});
    if ((least >= 0 && most > 0) || (most <= 0 && least < 0)) {
      return true;
    }
  }
  return false;
}

bool mesh_contains(std::size_t slot, const DrawBuffers& buffers, Vec2 point) {
  const DrawnMesh drawn = buffers.drawn(slot);
  if (slot < buffers.visible_count) {
    return triangles_contain(buffers.positions, rows(std::span(buffers.indices), drawn.indices),
                             point);
  }
  const RigData& rig = drawn.actor->data();
  return outline_contains(rows(std::span(buffers.positions), drawn.vertices),
                          rows(rig.indices, rig.geometries[drawn.mesh->geometry].edges), point);
}

Bounds bounds_of(const DrawnMesh& drawn, const DrawBuffers& buffers) {
  Bounds bounds;
  if (drawn.mask >= 0) {
    for (const std::uint32_t index : rows(std::span(buffers.indices), drawn.indices)) {
      bounds.include(buffers.positions[index]);
    }
  } else {
    for (const Vec2 position : rows(std::span(buffers.positions), drawn.vertices)) {
      bounds.include(position);
    }
  }
  return bounds;
}

}  // namespace

DrawList Actor::draw_list() const {
  return state_->output ? state_->output->buffers.list() : DrawList{};
}

Bounds Actor::bounds() const {
  const DrawBuffers& buffers = state_->tree_output().buffers;
  Bounds all;
  for (std::uint32_t slot = 0; slot < buffers.visible_count; ++slot) {
    const DrawnMesh drawn = buffers.drawn(slot);
    const bool counts = prop_within(*state_, drawn.actor).has_value();
    if (const Bounds own = counts ? bounds_of(drawn, buffers) : Bounds{}; !own.empty()) {
      const ActorState* group = drawn.actor->appearance.group;
      const float margin = group != nullptr ? outline_width(*group) : 0;
      all.include(own.min - Vec2{margin, margin});
      all.include(own.max + Vec2{margin, margin});
    }
  }
  return all;
}

int Actor::visible_part_count() const {
  return state_->output ? static_cast<int>(state_->output->buffers.visible_count) : 0;
}

PartView Actor::visible_part(int index) const {
  if (index < 0 || index >= visible_part_count()) {
    return {.name = ""};
  }
  const DrawBuffers& buffers = state_->output->buffers;
  const DrawnMesh drawn = buffers.drawn(index);
  return view_of(drawn, prop_within(*state_, drawn.actor).value_or(-1), buffers);
}

std::optional<PartView> Actor::hit_test(Vec2 point) const {
  const DrawBuffers& buffers = state_->tree_output().buffers;
  for (std::uint32_t slot = buffers.visible_count; slot-- > 0;) {
    const DrawnMesh drawn = buffers.drawn(slot);
    const std::optional<int> prop = prop_within(*state_, drawn.actor);
    if (prop && mesh_contains(slot, buffers, point)) {
      return view_of(drawn, *prop, buffers);
    }
  }
  return std::nullopt;
}

bool Actor::part_contains(int part, Vec2 point) const {
  const DrawBuffers& buffers = state_->tree_output().buffers;
  for (std::size_t slot = 0; slot < buffers.slots.size(); ++slot) {
    const MeshSlot& own = buffers.slots[slot];
    if (own.actor == state_->index_in_tree && std::cmp_equal(std::uint32_t{own.part}, part) &&
        mesh_contains(slot, buffers, point)) {
      return true;
    }
  }
  return false;
}

}  // namespace pliant
