// The memory behind a DrawList.
#pragma once

#include <cstdint>
#include <span>

#include <pliant/draw_list.hpp>

#include "runtime/buffer.hpp"

namespace pliant {

struct ListBuffers {
  LaneBuffer<Vec2> positions;
  LaneBuffer<Vec2> uvs;
  LaneBuffer<Rgba> colors;
  LaneBuffer<std::uint32_t> indices;
  Buffer<DrawCommand> commands;
  Buffer<DrawGroup> groups;
  std::uint32_t revision = 0;

  DrawList list() const { return {positions, uvs, colors, indices, commands, groups, revision}; }

  void resize_vertices(std::size_t count) {
    positions.resize(count);
    uvs.resize(count);
    colors.resize(count);
  }
};

// Whether two commands can be one.
inline bool are_drawn_alike(const DrawCommand& one, const DrawCommand& other) {
  return one.page == other.page && one.blend == other.blend && one.dark == other.dark;
}

// Writes each index plus `base`, eight at a time. So both must lie in LaneBuffers, which have room
// for that past their ends.
inline void copy_indices(std::span<const std::uint32_t> from, std::uint32_t base,
                         std::uint32_t* __restrict to) {
  const std::uint32_t* const indices = from.data();
  for (std::size_t first = 0; first < from.size(); first += 8) {
    for (std::size_t i = 0; i < 8; ++i) {
      to[first + i] = indices[first + i] + base;
    }
  }
}

}  // namespace pliant
