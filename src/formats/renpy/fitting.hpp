// The matrix that best says how some points have moved.
#pragma once

#include <span>

#include <pliant/math.hpp>

namespace pliant::renpy {

// By least squares, rounded to numbers that deflate well. It always has an inverse. Points that lie
// along a line, as a shut mouth's do, give a matrix that only turns and scales what lies beside it.
Affine fitted_matrix(std::span<const Vec2> from, std::span<const Vec2> to);

}  // namespace pliant::renpy
