// Packs rectangles onto pages.
#pragma once

#include <cstddef>
#include <vector>

#include <pliant/math.hpp>

namespace pliant {

struct PackedItem {
  std::size_t index = 0;  // the caller's own
  Rect cells;             // packing sets the place
};

struct PageLayout {
  std::vector<PackedItem> placed;
  std::vector<PackedItem> left_over;
  Rect cells;  // holds all that are placed
};

// The smallest page that takes the most. No item may be wider or taller than `max_cells`.
PageLayout pack_page(std::vector<PackedItem> items, int max_cells);

}  // namespace pliant
