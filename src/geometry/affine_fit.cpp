#include "geometry/affine_fit.hpp"

#include <array>

namespace pliant {
namespace {

Vec2 mean_point(std::span<const Vec2> points) {
  double x = 0;
  double y = 0;
  for (const Vec2 point : points) {
    x += point.x;
    y += point.y;
  }
  const auto count = static_cast<double>(points.size());
  return {static_cast<float>(x / count), static_cast<float>(y / count)};
}

}  // namespace

Affine fitted_affine(std::span<const Vec2> from, std::span<const Vec2> to) {
  const Vec2 from_mean = mean_point(from);
  const Vec2 to_mean = mean_point(to);
  std::array<std::array<double, 4>, 2> sums = {};  // of x and y, each times x, y, u and v
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Vec2 point = from[i] - from_mean;
    const Vec2 value = to[i] - to_mean;
    const std::array<double, 4> factors = {point.x, point.y, value.x, value.y};
    for (std::size_t each = 0; each < factors.size(); ++each) {
      sums[0][each] += point.x * factors[each];
      sums[1][each] += point.y * factors[each];
    }
  }
  const auto [xx, xy, xu, xv] = sums[0];
  const auto [yx, yy, yu, yv] = sums[1];
  Affine fit;
  if (const double determinant = xx * yy - xy * yx; determinant > 1e-9 * (xx + yy) * (xx + yy)) {
    const auto solved = [&](double u, double v) {
      return Vec2{static_cast<float>(u / determinant), static_cast<float>(v / determinant)};
    };
    fit.x_axis = solved(xu * yy - yu * xy, xv * yy - yv * xy);
    fit.y_axis = solved(yu * xx - xu * xy, yv * xx - xv * xy);
  }
  fit.origin = to_mean - transform_vector(fit, from_mean);
  return fit;
}

}  // namespace pliant
