#include "formats/renpy/fitting.hpp"

#include <cmath>

#include "geometry/bounds.hpp"

namespace pliant::renpy {
namespace {

// Points that spread less than about this many pixels say little about the matrix.
constexpr float least_spread = 2;
constexpr float least_area_ratio = 0.02F;

// The mean of (a - its middle) (b - its middle)^T.
Affine covariance(std::span<const Vec2> a, std::span<const Vec2> b) {
  const Vec2 a_middle = mean_of(a);
  const Vec2 b_middle = mean_of(b);
  Affine sum = {{}, {}, {}};
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Vec2 weight = (b[i] - b_middle) / static_cast<float>(a.size());
    sum.x_axis += (a[i] - a_middle) * weight.x;
    sum.y_axis += (a[i] - a_middle) * weight.y;
  }
  return sum;
}

Vec2 in_steps(Vec2 v, float steps) {
  return {std::round(v.x * steps) / steps, std::round(v.y * steps) / steps};
}

}  // namespace

Affine fitted_matrix(std::span<const Vec2> from, std::span<const Vec2> to) {
  constexpr float pull = least_spread * least_spread;
  constexpr float tiny = 1e-3F;
  const Affine own = covariance(from, from);
  const Affine both = covariance(to, from);
  // The best turn and even scale, towards which the fit is pulled.
  const Vec2 turn = Vec2{both.x_axis.x + both.y_axis.y + tiny, both.x_axis.y - both.y_axis.x} /
                    (own.x_axis.x + own.y_axis.y + tiny);
  Affine fit = Affine{both.x_axis + turn * pull, both.y_axis + perpendicular(turn) * pull, {}} *
               inverse({own.x_axis + Vec2{pull, 0}, own.y_axis + Vec2{0, pull}, {}});
  fit = {in_steps(fit.x_axis, 4096), in_steps(fit.y_axis, 4096), {}};
  const float area_ratio = std::abs(cross(fit.x_axis, fit.y_axis));
  if (!std::isfinite(area_ratio) || area_ratio < least_area_ratio) {
    fit = {};
  }
  fit.origin = in_steps(mean_of(to) - transform_vector(fit, mean_of(from)), 32);
  return fit;
}

}  // namespace pliant::renpy
