// What preparing a mask and cutting with it share.
#pragma once

#include <array>

#include "runtime/draw/clipping.hpp"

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

// A split gives a piece at most one more corner, and two pieces four more together. It asks for
// room for twice the piece's corners, in case rounding has made it concave.
constexpr std::size_t most_corners(std::size_t edges) { return 2 * (edges + 3); }
constexpr std::size_t most_waiting_corners(std::size_t edges) {
  return 4 * edges + most_corners(edges);
}

}  // namespace pliant
