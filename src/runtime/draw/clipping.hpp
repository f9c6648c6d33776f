// Cuts triangles to a mask of any shape: concave, with holes, or crossing itself.
//
// A triangle is split along each of the mask's edges that runs through it, and so are the pieces.
// What is left is convex, and lies wholly inside or outside. The mask needs no triangulation, so it
// may deform freely, and most triangles are not cut at all.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/draw/list_buffers.hpp"
#include "runtime/scratch.hpp"

namespace pliant {

// Eight edges, one to a lane. A lane without an edge has a box that nothing overlaps.
struct MaskEdges {
  static constexpr std::size_t size = 8;
  using Lanes = std::array<float, size>;

  Lanes left;
  Lanes right;
  Lanes top;
  Lanes bottom;
  Lanes from_x;
  Lanes from_y;
  Lanes along_x;  // with along_y, of length 1
  Lanes along_y;
  Lanes length;
  Lanes run;  // how far right it goes for each pixel down
};

// A mask as it is posed, in scratch memory.
struct Mask {
  std::span<MaskEdges> edges;
  Bounds bounds;
  Scratch scratch{{}};  // what is left, for cutting in
};

// `edges` has two indices of `points` for each edge, in any order.
Mask prepare_mask(const Vec2* points, std::span<const std::uint32_t> edges, Scratch scratch);

std::size_t scratch_for_mask(std::size_t edges);

// Adds what lies inside of each triangle: its own indices, or fans of new vertices.
void append_clipped(const Mask& mask, std::span<const std::uint32_t> triangles,
                    std::uint32_t first_vertex, ListBuffers& buffers);

// By the even-odd rule, and plainly: tests hold the cutting to it.
bool outline_contains(std::span<const Vec2> points, std::span<const std::uint32_t> edges,
                      Vec2 point);

}  // namespace pliant
