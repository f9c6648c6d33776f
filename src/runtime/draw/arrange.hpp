// Which meshes are drawn, and in what order.
#pragma once

#include <compare>
#include <cstdint>

#include "runtime/draw/buffers.hpp"

namespace pliant {

// Where a mesh comes among those of one actor and its props.
struct DrawOrder {
  std::int32_t place = 0;
  std::uint32_t part = 0;
  std::uint64_t rank = 0;  // among those of one part: its own, then outfits' extras, then props'

  friend auto operator<=>(const DrawOrder&, const DrawOrder&) = default;
};

// A mesh's place and part among those of the outermost actor, without a rank.
DrawOrder outermost_order(const DrawnMesh& drawn);

// Fills in the slots, all but their vertices and indices. Returns how many at the start are just as
// they were, with those too.
std::uint32_t arrange_meshes(DrawBuffers& buffers, Scratch scratch);

std::size_t scratch_for_arranging(std::size_t meshes);

}  // namespace pliant
