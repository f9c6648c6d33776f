// Upright boxes around points, and their middles.
#pragma once

#include <algorithm>
#include <span>

#include <pliant/math.hpp>

namespace pliant {

constexpr Bounds bounds_of(std::span<const Vec2> points) {
  Bounds bounds;
  for (const Vec2 point : points) {
    bounds.include(point);
  }
  return bounds;
}

constexpr Vec2 middle_of(const Bounds& bounds) { return mix(bounds.min, bounds.max, 0.5F); }

// Zero if there are none.
constexpr Vec2 mean_of(std::span<const Vec2> points) {
  Vec2 sum;
  for (const Vec2 point : points) {
    sum += point;
  }
  return sum / static_cast<float>(std::max<std::size_t>(points.size(), 1));
}

}  // namespace pliant
