// Upright boxes around points.
#pragma once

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

}  // namespace pliant
