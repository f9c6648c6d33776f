#include "pixels/mask.hpp"

#include <algorithm>

namespace pliant {
namespace {

template <typename Rule>
Mask combine(const Mask& a, const Mask& b, Rule rule) {
  Mask result(a.width, a.height);
  for (std::size_t i = 0; i < a.values.size(); ++i) {
    result.values[i] = rule(a.values[i] != 0, b.values[i] != 0) ? 255 : 0;
  }
  return result;
}

}  // namespace

Mask alpha_mask(const Image& image, int least_alpha) {
  return mask_where(image, [=](Rgba pixel) { return pixel.a >= least_alpha; });
}

Mask inverted(const Mask& mask) {
  return mask_where(mask, [](std::uint8_t value) { return value == 0; });
}

Mask intersection(const Mask& a, const Mask& b) {
  return combine(a, b, [](bool in_a, bool in_b) { return in_a && in_b; });
}

Mask united(const Mask& a, const Mask& b) {
  return combine(a, b, [](bool in_a, bool in_b) { return in_a || in_b; });
}

Mask difference(const Mask& a, const Mask& b) {
  return combine(a, b, [](bool in_a, bool in_b) { return in_a && !in_b; });
}

int area(const Mask& mask) {
  return static_cast<int>(mask.values.size() - std::ranges::count(mask.values, 0));
}

Rect extent(const Mask& mask) {
  int left = mask.width;
  int top = mask.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask.at(x, y) != 0) {
        left = std::min(left, x);
        top = std::min(top, y);
        right = std::max(right, x + 1);
        bottom = y + 1;
      }
    }
  }
  return right == 0 ? Rect{} : Rect{left, top, right - left, bottom - top};
}

Mask dilated(const Mask& mask, float radius) {
  if (area(mask) == 0) {
    return mask;
  }
  return mask_where(distance_to(mask), [=](float away) { return away <= radius; });
}

Mask eroded(const Mask& mask, float radius) { return inverted(dilated(inverted(mask), radius)); }

}  // namespace pliant
