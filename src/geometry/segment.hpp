// Line segments.
#pragma once

#include <algorithm>

#include <pliant/math.hpp>

namespace pliant {

struct Segment {
  Vec2 from;
  Vec2 to;
};

// How far along the segment `point` lies: 0 level with its start, 1 level with its end.
constexpr float fraction_along(const Segment& segment, Vec2 point) {
  const Vec2 run = segment.to - segment.from;
  const float squared_length = dot(run, run);
  return squared_length > 0 ? dot(point - segment.from, run) / squared_length : 0;
}

constexpr Vec2 nearest_point(const Segment& segment, Vec2 point) {
  return mix(segment.from, segment.to, std::clamp(fraction_along(segment, point), 0.0F, 1.0F));
}

inline float distance(const Segment& segment, Vec2 point) {
  return distance(nearest_point(segment, point), point);
}

}  // namespace pliant
