// Small arithmetic that the planner, the builder and its clips share.
#pragma once

#include <algorithm>
#include <cmath>

#include <pliant/math.hpp>

namespace pliant {

// 0 at `from`, 1 at `to`, and level beyond them.
inline float ramp(float value, float from, float to) {
  return from == to ? static_cast<float>(value >= to)
                    : std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

// The same, with no corners.
inline float smooth_ramp(float value, float from, float to) {
  const float t = ramp(value, from, to);
  return t * t * (3 - 2 * t);
}

// Generated numbers are rounded so that the saved character is short and readable.
inline float rounded(float value, int decimals) {
  double scale = 1;
  for (int i = 0; i < decimals; ++i) {
    scale *= 10;
  }
  return static_cast<float>(std::round(value * scale) / scale) + 0.0F;  // never -0
}

inline Vec2 rounded(Vec2 point, int decimals) {
  return {rounded(point.x, decimals), rounded(point.y, decimals)};
}

}  // namespace pliant
