// Points on a grid much finer than a pixel, on which geometric tests are exact.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include <pliant/math.hpp>

namespace pliant {

// A float holds every grid point exactly up to 65,536 pixels, and no test below overflows there.
constexpr int grid_steps_per_pixel = 256;

struct GridPoint {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend constexpr bool operator==(GridPoint, GridPoint) = default;
};

// A closed polygon. The inside is on its right, so islands run clockwise and holes the other way.
using Loop = std::vector<GridPoint>;

constexpr GridPoint pixel_corner(int x, int y) {
  return {std::int64_t{x} * grid_steps_per_pixel, std::int64_t{y} * grid_steps_per_pixel};
}

constexpr Vec2 in_pixels(GridPoint point) {
  return Vec2{static_cast<float>(point.x), static_cast<float>(point.y)} / grid_steps_per_pixel;
}

// The corners of the grid cell that holds the point `fraction` of the way along a line. A whole
// coordinate stays as it is, so a point on an upright or level line never leaves it.
inline std::array<GridPoint, 4> grid_points_around(GridPoint from, GridPoint to, double fraction) {
  const double x = static_cast<double>(from.x) + static_cast<double>(to.x - from.x) * fraction;
  const double y = static_cast<double>(from.y) + static_cast<double>(to.y - from.y) * fraction;
  const auto left = static_cast<std::int64_t>(std::floor(x));
  const auto right = static_cast<std::int64_t>(std::ceil(x));
  const auto top = static_cast<std::int64_t>(std::floor(y));
  const auto bottom = static_cast<std::int64_t>(std::ceil(y));
  return {{{left, top}, {right, top}, {left, bottom}, {right, bottom}}};
}

// Twice the area of a triangle: positive if it runs clockwise, with `c` on the right of a to b.
constexpr std::int64_t turn(GridPoint a, GridPoint b, GridPoint c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// The dot product of the vectors from `corner` to `a` and to `b`.
constexpr std::int64_t dot_at(GridPoint corner, GridPoint a, GridPoint b) {
  return (a.x - corner.x) * (b.x - corner.x) + (a.y - corner.y) * (b.y - corner.y);
}

// Whether the segments a-b and c-d cross at a point inside both.
constexpr bool segments_cross(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
  const auto opposite = [](std::int64_t u, std::int64_t v) {
    return (u < 0 && v > 0) || (u > 0 && v < 0);
  };
  return opposite(turn(a, b, c), turn(a, b, d)) && opposite(turn(c, d, a), turn(c, d, b));
}

// Whether `point` is strictly inside a clockwise triangle.
constexpr bool in_triangle(GridPoint a, GridPoint b, GridPoint c, GridPoint point) {
  return turn(a, b, point) > 0 && turn(b, c, point) > 0 && turn(c, a, point) > 0;
}

// Whether `point` is strictly inside the circle through a clockwise triangle.
constexpr bool in_circle(GridPoint a, GridPoint b, GridPoint c, GridPoint point) {
  using Wide = __int128_t;
  const Wide determinant = Wide{dot_at(point, a, a)} * turn(point, b, c) +
                           Wide{dot_at(point, b, b)} * turn(point, c, a) +
                           Wide{dot_at(point, c, c)} * turn(point, a, b);
  return determinant > 0;
}

}  // namespace pliant
