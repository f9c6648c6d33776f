// Fitting a matrix to pairs of points.
#pragma once

#include <span>

#include <pliant/math.hpp>

namespace pliant {

// The map that takes the points nearest to their counterparts, by least squares. If they lie on one
// line, it is only a shift.
Affine fitted_affine(std::span<const Vec2> from, std::span<const Vec2> to);

}  // namespace pliant
