// Small arithmetic that the planner, the builder and its clips share.
#pragma once

#include <algorithm>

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

}  // namespace pliant
