// All that a renderer sees of a character.
#pragma once

#include <cstdint>
#include <span>

#include <pliant/image.hpp>
#include <pliant/math.hpp>

namespace pliant {

// A run of triangles that share an atlas page.
struct DrawCommand {
  std::uint32_t page = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
};

// Draw the commands in order, with no culling. Premultiply the pages before filtering them,
// multiply by the vertex colour, and blend with (ONE, ONE_MINUS_SRC_ALPHA).
//
// The spans point into the actor, and hold until its next update.
struct DrawList {
  // One of each for every vertex. A few vertices are padding, which no index refers to; their
  // positions repeat a real vertex.
  std::span<const Vec2> positions;
  std::span<const Vec2> uvs;     // 0 to 1 across the page, from its top left corner
  std::span<const Rgba> colors;  // premultiplied

  std::span<const std::uint32_t> indices;
  std::span<const DrawCommand> commands;

  // Changes whenever anything but the positions does, so that a renderer can skip those uploads.
  std::uint32_t revision = 0;
};

// Atlas regions have gutters wide enough for mipmaps down to this level (1/16 scale).
inline constexpr int max_mip_level = 4;

}  // namespace pliant
