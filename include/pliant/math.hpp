// Plane geometry. Units are pixels with y down, and degrees clockwise.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace pliant {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(Vec2 v, float factor) { return {v.x * factor, v.y * factor}; }
constexpr Vec2 operator/(Vec2 v, float divisor) { return {v.x / divisor, v.y / divisor}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

// Positive when `b` is clockwise of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

// `v` turned a quarter clockwise.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }

constexpr Vec2 mix(Vec2 from, Vec2 to, float fraction) { return from + (to - from) * fraction; }

inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline float distance(Vec2 a, Vec2 b) { return length(b - a); }

// `v` at length 1; a zero vector stays zero.
inline Vec2 normalized(Vec2 v) {
  const float size = length(v);
  return size > 0 ? v / size : v;
}

// Pliant's own trigonometry. Unlike the C library's, it gives the same bits on every machine.

// The unit vector at an angle: (cosine, sine). Exact at multiples of 90 degrees.
Vec2 direction(float degrees);

// The angle of a vector, from -180 to 180; 0 for a zero vector.
float angle_of(Vec2 v);

// The same angle, from -180 to 180.
float wrap_degrees(float degrees);

// A 2x3 matrix, by columns.
struct Affine {
  Vec2 x_axis = {1, 0};
  Vec2 y_axis = {0, 1};
  Vec2 origin;
};

// Transforms a difference of points, which the origin does not move.
constexpr Vec2 transform_vector(const Affine& m, Vec2 v) { return m.x_axis * v.x + m.y_axis * v.y; }

constexpr Vec2 operator*(const Affine& m, Vec2 point) {
  return transform_vector(m, point) + m.origin;
}

// Applies `inner` first.
constexpr Affine operator*(const Affine& outer, const Affine& inner) {
  return {transform_vector(outer, inner.x_axis), transform_vector(outer, inner.y_axis),
          outer * inner.origin};
}

// A matrix that flattens the plane has no inverse; the result then maps everything to zero.
Affine inverse(const Affine& m);

// A bone's place in its parent. Shears turn the x and y axes separately, on top of the rotation.
struct Transform {
  float x = 0;
  float y = 0;
  float rotation = 0;
  float scale_x = 1;
  float scale_y = 1;
  float shear_x = 0;
  float shear_y = 0;
};

Affine to_affine(const Transform& transform);

// An upright box. It starts empty, ready to grow.
struct Bounds {
  Vec2 min = {std::numeric_limits<float>::infinity(), std::numeric_limits<float>::infinity()};
  Vec2 max = -min;

  constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
  constexpr Vec2 size() const { return empty() ? Vec2{} : max - min; }

  constexpr void include(Vec2 point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y)};
  }
};

// A rectangle of whole pixels. Pixel (x, y) covers x to x + 1, so its centre is at x + 0.5.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr int right() const { return x + width; }
  constexpr int bottom() const { return y + height; }

  friend constexpr bool operator==(Rect, Rect) = default;
};

}  // namespace pliant
