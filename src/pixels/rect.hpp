// Rectangles of pixels, and copying them between planes.
#pragma once

#include <algorithm>
#include <cmath>

#include <pliant/image.hpp>
#include <pliant/math.hpp>

namespace pliant {

template <typename Value>
Rect whole(const Plane<Value>& plane) {
  return {0, 0, plane.width, plane.height};
}

constexpr Rect grown(Rect rect, int margin) {
  return {rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

constexpr Rect intersection(Rect a, Rect b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const Rect shared = {x, y, std::min(a.right(), b.right()) - x,
                       std::min(a.bottom(), b.bottom()) - y};
  return shared.empty() ? Rect{} : shared;
}

constexpr Rect united(Rect a, Rect b) {
  if (a.empty() || b.empty()) {
    return a.empty() ? b : a;
  }
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

// The whole pixels that hold a box.
inline Rect enclosing(const Bounds& bounds) {
  if (bounds.empty() || std::isnan(bounds.size().x + bounds.size().y)) {
    return {};
  }
  const auto limited = [](float value) {
    constexpr float far = 1e8F;  // beyond any picture, and far from overflowing an int
    return static_cast<int>(std::clamp(value, -far, far));
  };
  const int x = limited(std::floor(bounds.min.x));
  const int y = limited(std::floor(bounds.min.y));
  return {x, y, limited(std::ceil(bounds.max.x)) - x, limited(std::ceil(bounds.max.y)) - y};
}

constexpr Vec2 top_left(Rect rect) {
  return {static_cast<float>(rect.x), static_cast<float>(rect.y)};
}

constexpr Vec2 bottom_right(Rect rect) { return top_left({rect.right(), rect.bottom()}); }
constexpr Vec2 size_of(Rect rect) { return top_left({rect.width, rect.height}); }
constexpr Vec2 middle_of(Rect rect) { return top_left(rect) + size_of(rect) / 2; }
constexpr Bounds bounds_of(Rect rect) { return {top_left(rect), bottom_right(rect)}; }

constexpr Vec2 pixel_centre(int x, int y) {
  return {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
}

// The value of the pixel that holds `point`, or `outside` beyond the edges.
template <typename Value>
Value value_at(const Plane<Value>& plane, Vec2 point, Value outside = {}) {
  const bool inside = point.x >= 0 && point.y >= 0 && point.x < static_cast<float>(plane.width) &&
                      point.y < static_cast<float>(plane.height);
  return inside ? plane.at(static_cast<int>(point.x), static_cast<int>(point.y)) : outside;
}

// Copies `source` onto `target` with its top left corner at (x, y). What overhangs is dropped.
template <typename Value>
void paste(const Plane<Value>& source, Plane<Value>& target, int x, int y) {
  const Rect shared = intersection({x, y, source.width, source.height}, whole(target));
  for (int row = shared.y; row < shared.bottom(); ++row) {
    std::copy_n(&source.at(shared.x - x, row - y), shared.width, &target.at(shared.x, row));
  }
}

// The rectangle may overhang the plane; `outside` fills that part.
template <typename Value>
Plane<Value> cropped(const Plane<Value>& plane, Rect rect, Value outside = {}) {
  Plane<Value> result(rect.width, rect.height, outside);
  paste(plane, result, -rect.x, -rect.y);
  return result;
}

}  // namespace pliant
