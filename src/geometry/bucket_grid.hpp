// Finding the things near a place without looking at them all.
#pragma once

#include <algorithm>
#include <vector>

#include <pliant/image.hpp>
#include <pliant/math.hpp>

#include "pixels/rect.hpp"

namespace pliant {

// Numbered items, each listed in every square cell that its bounds overlap.
class BucketGrid {
 public:
  // All bounds must overlap the frame, which must lie at no negative coordinate.
  explicit BucketGrid(Rect frame)
      : cells_(frame.right() / cell_size + 1, frame.bottom() / cell_size + 1) {}

  void add(int item, const Bounds& bounds) {
    for_cells(bounds, [&](int x, int y) { cells_.at(x, y).push_back(item); });
  }

  void remove(int item, const Bounds& bounds) {
    for_cells(bounds, [&](int x, int y) { std::erase(cells_.at(x, y), item); });
  }

  // Whether `holds(item)` for any item in the cells that the bounds overlap.
  template <typename Predicate>
  bool any_near(const Bounds& bounds, Predicate holds) const {
    bool found = false;
    for_cells(bounds,
              [&](int x, int y) { found = found || std::ranges::any_of(cells_.at(x, y), holds); });
    return found;
  }

 private:
  static constexpr int cell_size = 16;

  template <typename Visitor>
  void for_cells(const Bounds& bounds, Visitor visit) const {
    const auto cell_of = [](Vec2 point) {
      return Rect{static_cast<int>(point.x) / cell_size, static_cast<int>(point.y) / cell_size, 1,
                  1};
    };
    const Rect cells =
        intersection(united(cell_of(bounds.min), cell_of(bounds.max)), whole(cells_));
    for (int y = cells.y; y < cells.bottom(); ++y) {
      for (int x = cells.x; x < cells.right(); ++x) {
        visit(x, y);
      }
    }
  }

  Plane<std::vector<int>> cells_;
};

}  // namespace pliant
