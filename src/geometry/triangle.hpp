// Measurements on one triangle.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include <pliant/character.hpp>

#include "geometry/segment.hpp"

namespace pliant {

using Corners = std::array<Vec2, 3>;

inline Corners corners_of(std::span<const Vec2> vertices, const Triangle& triangle) {
  return {vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]};
}

// Positive if the corners run clockwise on the screen.
constexpr float signed_area(const Corners& corners) {
  return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2;
}

constexpr Vec2 centroid_of(const Corners& corners) {
  return (corners[0] + corners[1] + corners[2]) / 3;
}

inline float longest_side(const Corners& corners) {
  const auto [a, b, c] = corners;
  return std::max({distance(a, b), distance(b, c), distance(c, a)});
}

// The point that has these shares of the corners.
constexpr Vec2 point_in(const Corners& corners, const std::array<float, 3>& shares) {
  return corners[0] * shares[0] + corners[1] * shares[1] + corners[2] * shares[2];
}

// The shares of the corners that add up to `point`. One is negative if the point is outside.
constexpr std::array<float, 3> barycentric(const Corners& corners, Vec2 point) {
  const auto [a, b, c] = corners;
  const float whole = signed_area(corners);
  return {signed_area({point, b, c}) / whole, signed_area({a, point, c}) / whole,
          signed_area({a, b, point}) / whole};
}

struct TrianglePoint {
  std::array<float, 3> shares = {};  // barycentric
  float distance = 0;
};

// The triangle's nearest point to `point`.
inline TrianglePoint nearest_on(const Corners& corners, Vec2 point) {
  if (signed_area(corners) != 0) {
    const std::array<float, 3> shares = barycentric(corners, point);
    if (std::ranges::min(shares) >= 0) {
      return {shares};
    }
  }
  std::array<TrianglePoint, 3> on_edges;
  for (std::size_t from = 0; from < 3; ++from) {
    const std::size_t to = (from + 1) % 3;
    const float along = std::clamp(fraction_along({corners[from], corners[to]}, point), 0.0F, 1.0F);
    on_edges[from].shares[from] = 1 - along;
    on_edges[from].shares[to] = along;
    on_edges[from].distance = distance(mix(corners[from], corners[to], along), point);
  }
  return std::ranges::min(on_edges, {}, &TrianglePoint::distance);
}

}  // namespace pliant
