// Soft masks: how much of each pixel is figure, from 0 to 1.
#pragma once

#include "pixels/colour.hpp"
#include "pixels/smooth.hpp"

namespace pliant {

inline Mask covered(const Plane<float>& coverage) {
  return mask_where(coverage, [](float value) { return value > 0.5F; });
}

// Stretches a softened mask over an opaque picture as its alpha, with a crisp, antialiased edge.
inline void apply_coverage(Image& picture, const Plane<float>& coverage) {
  const float steepness = std::max(1.5F, 1.2F * picture.width / coverage.width);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const float alpha = 0.5F + (stretched_at(coverage, picture, x, y) - 0.5F) * steepness;
      picture.at(x, y).a = to_byte(255 * alpha);
    }
  }
}

}  // namespace pliant
