#include "raster/color_space.hpp"

#include <algorithm>
#include <limits>

namespace pliant {

// Searches outwards from the point's green, until green alone is further off than the best so far.
int nearest_color(std::span<const Rgba> colors, const ColorPoint& point) {
  const auto green_of = [](Rgba color) { return point_of(color)[1]; };
  const auto start =
      static_cast<int>(std::ranges::lower_bound(colors, point[1], {}, green_of) - colors.begin());
  int best = 0;
  float best_distance = std::numeric_limits<float>::infinity();
  const auto search = [&](int from, int end, int step) {
    for (int i = from; i != end; i += step) {
      const float green_gap = green_of(colors[i]) - point[1];
      if (green_gap * green_gap >= best_distance) {
        return;
      }
      const float distance = squared_distance(point_of(colors[i]), point);
      if (distance < best_distance) {
        best = i;
        best_distance = distance;
      }
    }
  };
  search(start, static_cast<int>(colors.size()), 1);
  search(start - 1, -1, -1);
  return best;
}

}  // namespace pliant
