// Where one frame differs from another.
#pragma once

#include <algorithm>
#include <functional>

#include "pixels/rect.hpp"

namespace pliant {

// The smallest rectangle that holds every place where `differs(before, after)`. The planes have
// one size.
template <typename Value, typename Predicate = std::not_equal_to<>>
Rect changed_area(const Plane<Value>& before, const Plane<Value>& after, Predicate differs = {}) {
  const auto agree = std::not_fn(differs);
  Rect area;
  for (int y = 0; y < before.height; ++y) {
    const std::span<const Value> old_row = before.row(y);
    const std::span<const Value> new_row = after.row(y);
    const auto first = std::ranges::mismatch(old_row, new_row, agree).in1;
    if (first != old_row.end()) {
      const auto last = std::mismatch(old_row.rbegin(), old_row.rend(), new_row.rbegin(), agree);
      area = united(area, {static_cast<int>(first - old_row.begin()), y,
                           static_cast<int>(last.first.base() - first), 1});
    }
  }
  return area;
}

}  // namespace pliant
