// One mesh's place in an actor's draw list.
#pragma once

#include "runtime/rows/range.hpp"

namespace pliant {

struct MeshSlot {
  // No rig loads that needs more bits.
  std::uint32_t actor : 12 = 0;  // ActorState::index_in_tree
  std::uint32_t part : 20 = 0;
  std::uint32_t mesh = 0;  // of that actor's rig
  std::int32_t mask = -1;  // another slot
  std::uint32_t first_vertex = 0;
  Range indices;  // after masks
};

}  // namespace pliant
