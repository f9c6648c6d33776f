// What cutting to a mask works with, and how much room that takes.
#pragma once

#include "runtime/draw/clipping.hpp"

namespace pliant {

struct CutLine {
  Vec2 from;
  Vec2 along;
  float length = 0;
};

struct ClipCorner {
  Vec2 position;
  Vec2 uv;
};

// Half of a split piece, which waits for its turn.
struct WaitingPiece {
  std::uint32_t corner_count = 0;
  std::uint32_t line = 0;  // that it was cut off along
};

// A corner this near an edge's line is on it, so that edges in line don't shave off slivers.
inline constexpr float on_line = 1e-4F;

// By the even-odd rule.
bool mask_holds(const Mask& mask, Vec2 point);

// Lists the edges that may run through a triangle, whose box is given, and returns how many.
std::uint32_t find_lines(const Mask& mask, const ClipCorner* triangle, const Bounds& box,
                         CutLine* lines);

// A split gives a piece at most one more corner, and two pieces four more together. It asks for
// room for twice the piece's corners, in case rounding has made it concave.
constexpr std::size_t most_corners(std::size_t edges) { return 2 * (edges + 3); }
constexpr std::size_t most_waiting_corners(std::size_t edges) {
  return 4 * edges + most_corners(edges);
}

}  // namespace pliant
