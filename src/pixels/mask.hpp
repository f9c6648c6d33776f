// Binary masks, and what can be measured on them.
#pragma once

#include <cstdint>
#include <vector>

#include <pliant/image.hpp>
#include <pliant/math.hpp>

namespace pliant {

// Zero is outside; anything else is inside. The functions here write 255.
using Mask = Plane<std::uint8_t>;

// The pixels of `plane` for which `is_inside(value)` holds.
template <typename Value, typename Predicate>
Mask mask_where(const Plane<Value>& plane, Predicate is_inside) {
  Mask mask(plane.width, plane.height);
  for (std::size_t i = 0; i < plane.values.size(); ++i) {
    mask.values[i] = is_inside(plane.values[i]) ? 255 : 0;
  }
  return mask;
}

// A plane of `value(x, y)`.
template <typename Function>
auto plane_of(int width, int height, Function value) {
  Plane<decltype(value(0, 0))> plane(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      plane.at(x, y) = value(x, y);
    }
  }
  return plane;
}

// The pixels of a plane of the same size as `like` for which `is_inside(x, y)` holds.
template <typename Value, typename Predicate>
Mask mask_like(const Plane<Value>& like, Predicate is_inside) {
  return plane_of(like.width, like.height,
                  [&](int x, int y) -> std::uint8_t { return is_inside(x, y) ? 255 : 0; });
}

// Calls `visit(x, y)` for each pixel inside the mask.
template <typename Visit>
void for_each_inside(const Mask& mask, Visit visit) {
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask.at(x, y) != 0) {
        visit(x, y);
      }
    }
  }
}

// `measure(x, y)` for each pixel inside the mask, row by row.
template <typename Measure>
auto values_inside(const Mask& mask, Measure measure) {
  std::vector<decltype(measure(0, 0))> values;
  for_each_inside(mask, [&](int x, int y) { values.push_back(measure(x, y)); });
  return values;
}

// The pixels with at least this much alpha.
Mask alpha_mask(const Image& image, int least_alpha);

Mask inverted(const Mask& mask);

// Masks that are combined must be of one size.
Mask intersection(const Mask& a, const Mask& b);
Mask united(const Mask& a, const Mask& b);
Mask difference(const Mask& a, const Mask& b);

int area(const Mask& mask);

// The smallest rectangle that holds the mask; empty if the mask is.
Rect extent(const Mask& mask);

// The exact distance from each pixel to the nearest one inside the mask, centre to centre: zero
// inside, and more than the mask's diagonal everywhere if it is empty.
Plane<float> distance_to(const Mask& mask);

// Growing and shrinking by a disc. Beyond the edges is neither inside nor outside.
Mask dilated(const Mask& mask, float radius);
Mask eroded(const Mask& mask, float radius);

struct Island {
  int area = 0;
  Rect extent;
};

// The connected pieces of a mask.
struct Islands {
  Plane<std::int32_t> labels;  // an index into `list`, or -1 outside the mask
  std::vector<Island> list;
};

enum class Touching { by_sides, by_sides_or_corners };

Islands find_islands(const Mask& mask, Touching touching = Touching::by_sides_or_corners);

// The largest connected piece.
Mask largest_island(const Mask& mask);

// The connected pieces that have a pixel in `seeds`.
Mask islands_meeting(const Mask& mask, const Mask& seeds);

// The mask with every enclosed hole of at most `max_area` pixels filled.
Mask with_holes_filled(const Mask& mask, int max_area);

}  // namespace pliant
