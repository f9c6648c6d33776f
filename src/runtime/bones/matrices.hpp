// How a bone's matrix follows from its transform, and the other way round.
#pragma once

#include <cmath>
#include <limits>

#include <pliant/math.hpp>
#include <pliant/rig.hpp>

namespace pliant {

// -1 for a matrix that mirrors, and otherwise 1.
constexpr float handedness(const Affine& m) { return cross(m.x_axis, m.y_axis) < 0 ? -1 : 1; }

// The one scale that changes areas as the matrix does.
inline float size_of(const Affine& m) { return std::sqrt(std::abs(cross(m.x_axis, m.y_axis))); }

// It has no inverse.
inline bool is_flat(const Affine& m) {
  return !(std::abs(cross(m.x_axis, m.y_axis)) >= std::numeric_limits<float>::min());
}

// The vector that the matrix takes to `v`; zero if the matrix is flat.
inline Vec2 untransform_vector(const Affine& m, Vec2 v) {
  return is_flat(m) ? Vec2{}
                    : Vec2{cross(v, m.y_axis), cross(m.x_axis, v)} / cross(m.x_axis, m.y_axis);
}

// The turn, from -180 to 180, that takes the direction of one vector to that of another.
inline float angle_between(Vec2 from, Vec2 to) {
  return angle_of({dot(from, to), cross(from, to)});
}

// direction(angle_between(from, to)), without the trigonometry.
inline Vec2 turn_between(Vec2 from, Vec2 to) {
  const Vec2 turn = {dot(from, to), cross(from, to)};
  const float size = length(turn);
  return size > 0 ? turn / size : Vec2{1, 0};
}

// `turn` is a direction().
constexpr Vec2 rotated(Vec2 v, Vec2 turn) {
  return {v.x * turn.x - v.y * turn.y, v.y * turn.x + v.x * turn.y};
}

// The axes that a bone's local transform counts in: its parent's, less what it doesn't inherit.
Affine inherited_axes(const Affine& parent, Inherit inherit, float rotation);

// The axes in which a bone's rotation gives the direction of its x axis.
Affine turning_axes(const Affine& parent, Inherit inherit);

Affine bone_matrix(const Affine& parent, const Transform& local, Inherit inherit);

// A transform for which bone_matrix() gives `matrix`. Of the several that do, it has the sign of
// scale_x and the rotation's whole turns from `near`. Under a flat parent none does; it is `near`.
Transform transform_for(const Affine& parent, const Affine& matrix, Inherit inherit,
                        Transform near);

}  // namespace pliant
