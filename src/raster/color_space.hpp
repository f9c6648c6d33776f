// Colours as points, placed so that distance follows how different they look.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <pliant/image.hpp>

namespace pliant {

using ColorPoint = std::array<float, 3>;

// The eye is keenest in green and dullest in blue. A step of one in grey is about one long.
inline constexpr ColorPoint channel_weights = {0.55F, 0.72F, 0.42F};

constexpr ColorPoint point_of(Rgba color) {
  return {color.r * channel_weights[0], color.g * channel_weights[1], color.b * channel_weights[2]};
}

constexpr float squared_distance(const ColorPoint& a, const ColorPoint& b) {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
         (a[2] - b[2]) * (a[2] - b[2]);
}

// The colour without its alpha, as a 24-bit number.
constexpr std::uint32_t rgb_key(Rgba color) { return color.r << 16 | color.g << 8 | color.b; }

// The index of the colour nearest to a point. The colours must be in order of green, and not none.
int nearest_color(std::span<const Rgba> colors, const ColorPoint& point);

}  // namespace pliant
