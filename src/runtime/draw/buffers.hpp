// How a tree of posed actors fills its draw list.
#pragma once

#include <cstdint>

#include "runtime/draw/list_buffers.hpp"
#include "runtime/draw/mesh_slot.hpp"
#include "runtime/rig_data.hpp"
#include "runtime/scratch.hpp"

namespace pliant {

class Actor;
struct ActorState;

// A slot with what it refers to.
struct DrawnMesh {
  const ActorState* actor = nullptr;
  const MeshRow* mesh = nullptr;
  std::uint32_t part = 0;
  std::int32_t mask = -1;  // another slot
  Range vertices;          // without padding
  Range indices;           // after masks
};

// Each buffer has room for the most that the rig can draw, so refilling it doesn't allocate. The
// vertices are first those of the slots, then those that masks made.
struct DrawBuffers : ListBuffers {
  // First the visible meshes, back to front. Then the masks and polygons that are only posed.
  Buffer<MeshSlot> slots;
  std::uint32_t visible_count = 0;
  std::uint32_t first_masked = 0;  // `visible_count` if none is
  std::uint32_t skinned_count = 0;

  Buffer<ActorState*> actors;  // the whole tree
  Buffer<const ActorState*> group_owners;

  DrawnMesh drawn(std::size_t slot) const;
};

void make_room_to_draw(const Capacity& capacity, DrawBuffers& buffers);

// Of the memory that an actor takes, that of its draw list.
std::size_t draw_list_bytes(const Actor& actor);

// Skins the meshes and applies masks. All else is rewritten only when an appearance has changed.
void draw_tree(DrawBuffers& buffers, Scratch scratch);

std::size_t scratch_for_drawing(const Capacity& capacity);

}  // namespace pliant
