#include "geometry/outline.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "pixels/rect.hpp"

namespace pliant {
namespace {

// A hole this small, once the margin is taken off, costs more vertices than it saves pixels.
constexpr int largest_filled_hole = 24;

// Far beyond any drawing: a figure with wild hair has some 30,000 steps and 600 corners.
constexpr std::size_t most_traced_steps = 200'000;
constexpr std::size_t most_corners = 4'000;

// With less slack than this, a slanted edge would keep every step of its staircase.
constexpr float least_slack = 1;

// The distance from each pixel's square to the nearest square of the mask.
Plane<float> clearances(const Mask& mask) {
  Mask touching(mask.width, mask.height);
  for_each_inside(mask, [&](int x, int y) {
    const Rect around = intersection(grown({x, y, 1, 1}, 1), whole(mask));
    for (int row = around.y; row < around.bottom(); ++row) {
      std::fill_n(&touching.at(around.x, row), around.width, 255);
    }
  });
  return distance_to(touching);
}

// Joins pixels that meet only at a corner, where two loops would otherwise touch.
void fill_pinches(Mask& mask) {
  for (int y = 0; y + 1 < mask.height; ++y) {
    for (int x = 0; x + 1 < mask.width; ++x) {
      // Filling the lower row leaves the rows above alone, but may pinch the block on the left.
      for (int column = x; column >= 0; --column) {
        const bool left = mask.at(column, y) != 0;
        const bool right = mask.at(column + 1, y) != 0;
        if (left == right || (mask.at(column, y + 1) != 0) != right ||
            (mask.at(column + 1, y + 1) != 0) != left) {
          break;
        }
        mask.at(left ? column : column + 1, y + 1) = 255;
      }
    }
  }
}

// Walks along pixel sides with the mask on the right, starting east along the top of (x, y).
Loop trace_loop(const Mask& mask, int x, int y, Mask& top_traced) {
  // For east, south, west and north: the step, and the pixel ahead on the right of a corner.
  constexpr std::array<std::pair<int, int>, 4> steps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  constexpr std::array<std::pair<int, int>, 4> ahead = {{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
  const auto inside_ahead = [&](int heading) {
    return mask.at_or(x + ahead[heading].first, y + ahead[heading].second) != 0;
  };
  Loop loop;
  int heading = 0;
  do {
    loop.push_back(pixel_corner(x, y));
    if (heading == 0) {
      top_traced.at(x, y) = 255;
    }
    x += steps[heading].first;
    y += steps[heading].second;
    const int leftwards = (heading + 3) % 4;
    if (inside_ahead(leftwards)) {
      heading = leftwards;
    } else if (!inside_ahead(heading)) {
      heading = (heading + 1) % 4;
    }
  } while (pixel_corner(x, y) != loop.front());
  return loop;
}

// The loops of a mask without pinches, whose top left corner lies at `origin`.
std::vector<Loop> trace(const Mask& mask, GridPoint origin) {
  std::vector<Loop> loops;
  Mask top_traced(mask.width, mask.height);
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (mask.at(x, y) != 0 && mask.at_or(x, y - 1) == 0 && top_traced.at(x, y) == 0) {
        loops.push_back(trace_loop(mask, x, y, top_traced));
      }
    }
  }
  for (Loop& loop : loops) {
    for (GridPoint& point : loop) {
      point = {point.x + origin.x, point.y + origin.y};
    }
  }
  return loops;
}

std::size_t count_points(const std::vector<Loop>& loops) {
  std::size_t count = 0;
  for (const Loop& loop : loops) {
    count += loop.size();
  }
  return count;
}

// The outline of all within `margin` of the mask, which lies wholly inside `used`.
std::vector<Loop> trace_with_margin(const Mask& mask, Rect used, float margin) {
  const Rect window = intersection(grown(used, static_cast<int>(margin) + 1), whole(mask));
  Mask covered = cropped(mask, window);
  if (margin > 0) {
    covered = mask_where(clearances(covered), [&](float gap) { return gap < margin; });
  }
  fill_pinches(covered);
  return trace(with_holes_filled(covered, largest_filled_hole), pixel_corner(window.x, window.y));
}

}  // namespace

std::vector<Loop> outline(const Mask& mask, float margin, float slack) {
  const Rect used = extent(mask);
  if (used.empty()) {
    return {};
  }
  margin = std::min(margin, static_cast<float>(mask.width + mask.height));
  slack = std::max(slack, least_slack);
  // The rectangle itself, at which a growing margin ends up, always fits.
  const std::size_t most_steps =
      most_traced_steps + 2 * static_cast<std::size_t>(mask.width + mask.height);
  for (;; margin = std::max(margin * 1.5F, margin + 2)) {
    const std::vector<Loop> traced = trace_with_margin(mask, used, margin);
    if (count_points(traced) > most_steps || 3 * traced.size() > most_corners) {
      continue;
    }
    std::vector<Loop> loops = simplified_outwards(traced, slack, whole(mask));
    if (count_points(loops) <= most_corners) {
      return loops;
    }
  }
}

}  // namespace pliant
