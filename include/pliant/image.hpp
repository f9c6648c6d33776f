// Pixels in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pliant {

struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend constexpr bool operator==(Rgba, Rgba) = default;
};

// A grid of values, row by row from the top.
template <typename Value>
struct Plane {
  int width = 0;
  int height = 0;
  std::vector<Value> values;

  Plane() = default;
  Plane(int columns, int rows, const Value& fill = {})
      : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows, fill) {}

  bool empty() const { return values.empty(); }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }

  Value& at(int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }
  const Value& at(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }

  // The value at (x, y), or `outside` beyond the edges.
  Value at_or(int x, int y, Value outside = {}) const {
    return contains(x, y) ? at(x, y) : outside;
  }

  std::span<Value> row(int y) { return {&at(0, y), static_cast<std::size_t>(width)}; }
  std::span<const Value> row(int y) const { return {&at(0, y), static_cast<std::size_t>(width)}; }

  friend bool operator==(const Plane&, const Plane&) = default;
};

// sRGB colour with straight (not premultiplied) alpha.
using Image = Plane<Rgba>;

}  // namespace pliant
