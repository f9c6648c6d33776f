#include <pliant/math.hpp>

#include <bit>
#include <cstdint>

#include "runtime/trigonometry.hpp"

namespace pliant {
namespace {

Vec2 direction_near_zero(float degrees) {
  const float x = degrees * trigonometry::radians_per_degree;
  const float x2 = x * x;
  const auto sum = [x2](const std::array<float, 4>& series) {
    return series[0] + x2 * (series[1] + x2 * (series[2] + x2 * series[3]));
  };
  return {1 + x2 * sum(trigonometry::cosine_series), x + x * x2 * sum(trigonometry::sine_series)};
}

// In degrees, from 0 to 45.
double angle_of_slope(double rise, double run) {
  // Past 22.5 degrees, measure from 45 instead.
  const bool steep = rise > (std::numbers::sqrt2 - 1) * run;
  const double x = steep ? (rise - run) / (rise + run) : rise / run;
  const double x2 = x * x;
  // Fitted to the arc tangent over that stretch by least squares, to within 3e-11 of its value.
  constexpr std::array series = {0.0473830498543,
                                 -0.0847326491223,
                                 0.1104409949843,
                                 -0.1428195372688,
                                 0.1999990168380,
                                 -0.3333333246746,
                                 1.0};
  double sum = series[0];
  for (std::size_t i = 1; i < series.size(); ++i) {
    sum = sum * x2 + series[i];
  }
  const double degrees = x * sum * (180 / std::numbers::pi);
  return steep ? 45 + degrees : degrees;
}

}  // namespace

Vec2 direction(float degrees) {
  const float rounded = degrees * trigonometry::quarters_per_degree + trigonometry::rounder;
  const float left_over = degrees - (rounded - trigonometry::rounder) * 90;
  const Vec2 near =
      direction_near_zero(std::abs(left_over) > trigonometry::most_left_over ? 0 : left_over);
  const auto quarter = std::bit_cast<std::uint32_t>(rounded);
  const Vec2 turned = (quarter & 1) != 0 ? perpendicular(near) : near;
  return (quarter & 2) != 0 ? -turned : turned;
}

float angle_of(Vec2 v) {
  const double across = std::abs(v.x);
  const double down = std::abs(v.y);
  if (across + down == 0) {
    return 0;
  }
  double angle = down <= across ? angle_of_slope(down, across) : 90 - angle_of_slope(across, down);
  if (v.x < 0) {
    angle = 180 - angle;
  }
  return static_cast<float>(v.y < 0 ? -angle : angle);
}

float wrap_degrees(float degrees) {
  return std::abs(degrees) < 179 ? degrees : degrees - 360 * std::floor(degrees / 360 + 0.5F);
}

Affine inverse(const Affine& m) {
  const float determinant = cross(m.x_axis, m.y_axis);
  if (!std::isnormal(determinant)) {
    return {{}, {}, {}};
  }
  Affine result = {Vec2{m.y_axis.y, -m.x_axis.y} / determinant,
                   Vec2{-m.y_axis.x, m.x_axis.x} / determinant};
  result.origin = -transform_vector(result, m.origin);
  return result;
}

Affine to_affine(const Transform& transform) {
  const Vec2 along = direction(transform.rotation + transform.shear_x);
  const Vec2 before_quarter_turn = transform.shear_x == transform.shear_y
                                       ? along
                                       : direction(transform.rotation + transform.shear_y);
  return {along * transform.scale_x,
          perpendicular(before_quarter_turn) * transform.scale_y,
          {transform.x, transform.y}};
}

}  // namespace pliant
