#include <pliant/math.hpp>

#include <numbers>

namespace pliant {
namespace {

constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

// Taylor series, good to a float's precision within 45 degrees of zero.
Vec2 direction_near_zero(float degrees) {
  const float x = degrees * radians_per_degree;
  const float x2 = x * x;
  const float cosine_tail = 1.0F / 24 + x2 * (-1.0F / 720 + x2 * (1.0F / 40320));
  const float sine_tail = 1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880));
  return {1 + x2 * (-0.5F + x2 * cosine_tail), x + x * x2 * (-1.0F / 6 + x2 * sine_tail)};
}

// The arc tangent of a slope from 0 to 1, in degrees.
double angle_of_slope(double slope) {
  // Past tan(22.5 degrees) the series is slow, so measure from 45 degrees instead.
  const bool steep = slope > std::numbers::sqrt2 - 1;
  const double x = steep ? (slope - 1) / (slope + 1) : slope;
  double series = 0;
  for (int power = 19; power >= 1; power -= 2) {
    series = 1.0 / power - x * x * series;
  }
  return (steep ? 45 : 0) + x * series * (180 / std::numbers::pi);
}

}  // namespace

Vec2 direction(float degrees) {
  const float quarters = std::floor(degrees * (1.0F / 90) + 0.5F);
  // The clamp only matters for angles so large that a float can't tell their quarter.
  const Vec2 near = direction_near_zero(std::clamp(degrees - quarters * 90, -46.0F, 46.0F));
  const float quarter = quarters - 4 * std::floor(quarters * 0.25F);
  const Vec2 turned = quarter == 1 || quarter == 3 ? perpendicular(near) : near;
  return quarter >= 2 ? -turned : turned;
}

float angle_of(Vec2 v) {
  const double across = std::abs(v.x);
  const double down = std::abs(v.y);
  if (across == 0 && down == 0) {
    return 0;
  }
  double angle =
      down <= across ? angle_of_slope(down / across) : 90 - angle_of_slope(across / down);
  if (v.x < 0) {
    angle = 180 - angle;
  }
  return static_cast<float>(v.y < 0 ? -angle : angle);
}

float wrap_degrees(float degrees) { return degrees - 360 * std::floor(degrees / 360 + 0.5F); }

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
