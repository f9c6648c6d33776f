// Skyline packing: Jylanki, "A Thousand Ways to Pack the Bin", 2010.
#include "character/packing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "pixels/rect.hpp"

namespace pliant {
namespace {

// Puts the item as high up as it goes, under the skyline of what is there.
bool place(PackedItem& item, std::vector<int>& skyline, int max_rows) {
  std::optional<Rect> best;
  for (int x = 0; x + item.cells.width <= std::ssize(skyline); ++x) {
    if (x > 0 && skyline[x - 1] <= skyline[x]) {
      continue;  // a step to the left would be no worse
    }
    const int y = std::ranges::max(std::span(skyline).subspan(x, item.cells.width));
    if (y + item.cells.height <= max_rows && (!best || y < best->y)) {
      best = {x, y, item.cells.width, item.cells.height};
    }
  }
  if (best) {
    item.cells = *best;
    std::fill_n(skyline.begin() + best->x, best->width, best->bottom());
  }
  return best.has_value();
}

PageLayout lay_out(std::span<const PackedItem> items, int columns, int max_rows) {
  PageLayout layout;
  std::vector<int> skyline(columns);
  for (PackedItem item : items) {
    if (place(item, skyline, max_rows)) {
      layout.placed.push_back(item);
      layout.cells = united(layout.cells, item.cells);
    } else {
      layout.left_over.push_back(item);
    }
  }
  return layout;
}

}  // namespace

// Tries a few widths around that of a square.
PageLayout pack_page(std::vector<PackedItem> items, int max_cells) {
  std::ranges::stable_sort(items, std::greater(),
                           [](const PackedItem& item) { return item.cells.height; });
  int widest = 0;
  double total_area = 0;
  for (const PackedItem& item : items) {
    widest = std::max(widest, item.cells.width);
    total_area += item.cells.width * item.cells.height;
  }
  const auto cost = [](const PageLayout& layout) {
    return std::pair(layout.left_over.size(), layout.cells.width * layout.cells.height);
  };
  PageLayout best = lay_out(items, max_cells, max_cells);
  for (const double stretch : {0.8, 1.0, 1.2, 1.5}) {
    const int columns =
        std::clamp(static_cast<int>(std::sqrt(total_area) * stretch), widest, max_cells);
    PageLayout layout = lay_out(items, columns, max_cells);
    if (cost(layout) <= cost(best)) {
      best = std::move(layout);
    }
  }
  return best;
}

}  // namespace pliant
