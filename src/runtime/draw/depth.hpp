// How a depth moves a part in the drawing order. Writers that keep that order use it too.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "runtime/channels.hpp"

namespace pliant {

// From the value of a part's depth channel.
inline std::int32_t whole_depth(float depth) {
  constexpr float deepest = 1 << 20;
  depth = confine(depth, -deepest, deepest);
  return depth == 0 ? 0 : static_cast<std::int32_t>(std::floor(depth + 0.5F));
}

// Each part has an even place. One that is moved lands on the odd place just past its new
// neighbour.
constexpr std::int32_t place_in_order(std::int32_t part, std::int32_t moved) {
  return 2 * (part + moved) + std::clamp(moved, -1, 1);
}

}  // namespace pliant
