// Numbers that vary smoothly over a picture, and so can be kept on a coarse grid.
#pragma once

#include "pixels/resize.hpp"
#include "pixels/smooth.hpp"

namespace pliant {

struct Field {
  Plane<float> values;  // without any, it is 0 everywhere
  float cell = 1;
  Vec2 origin;

  float operator()(Vec2 point) const {
    return values.empty() ? 0 : interpolated(values, (point - origin) / cell);
  }
};

// The distance in pixels to a mask whose cells are `cell` pixels wide, on a grid of about `step`.
inline Field distance_field(const Mask& cells, int cell, float step) {
  const int factor = std::max(static_cast<int>(step) / cell, 1);
  const auto size = static_cast<float>(cell * factor);
  return {converted(distance_to(coarsened(cells, factor)), [=](float away) { return away * size; }),
          size};
}

}  // namespace pliant
