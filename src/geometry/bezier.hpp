// Cubic Bézier curves.
#pragma once

#include <array>

#include <pliant/math.hpp>

namespace pliant {

// By de Casteljau's steps: the two handles of the first half, the point on the curve at `along`,
// and the two handles of the second half.
constexpr std::array<Vec2, 5> divided_bezier(Vec2 start, Vec2 leave, Vec2 arrive, Vec2 end,
                                             float along) {
  const Vec2 first = mix(start, leave, along);
  const Vec2 across = mix(leave, arrive, along);
  const Vec2 last = mix(arrive, end, along);
  const Vec2 into = mix(first, across, along);
  const Vec2 out_of = mix(across, last, along);
  return {first, into, mix(into, out_of, along), out_of, last};
}

}  // namespace pliant
