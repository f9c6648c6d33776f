// How the rows of a rig's tables refer to each other. An index of -1 means none, and a flag is a
// 32-bit 0 or 1, so that no row has padding or a value that its type can't hold.
#pragma once

#include <cstdint>
#include <span>

namespace pliant {

// A run of rows in another table.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  constexpr std::uint32_t end() const { return first + count; }
};

using Flag = std::uint32_t;

template <typename Row>
std::span<Row> rows(std::span<Row> table, Range range) {
  return table.subspan(range.first, range.count);
}

}  // namespace pliant
