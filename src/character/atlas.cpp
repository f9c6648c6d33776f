// Skyline packing: Jylanki, "A Thousand Ways to Pack the Bin", 2010.
#include "character/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <pliant/draw_list.hpp>

#include "pixels/rect.hpp"
#include "pixels/resize.hpp"

namespace pliant {
namespace {

// Packing is in cells, each one texel of the smallest mipmap. A bilinear sample on a region's edge
// reaches half a texel beyond it, and a GPU shades a multisampled edge from up to as far again.
constexpr int cell = 1 << max_mip_level;
constexpr int gutter = cell;

struct Item {
  std::size_t art = 0;
  Rect cells;
};

int cells_for(int pixels) { return (pixels + 2 * gutter + cell - 1) / cell; }

// Puts the item as high up as it goes, under the skyline of what is there.
bool place(Item& item, std::vector<int>& skyline, int max_rows) {
  std::optional<Rect> best;
  for (int x = 0; x + item.cells.width <= std::ssize(skyline); ++x) {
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

struct PageLayout {
  std::vector<Item> placed;
  std::vector<Item> left_over;
  Rect cells;
};

PageLayout lay_out(std::span<const Item> items, int columns, int max_rows) {
  PageLayout layout;
  std::vector<int> skyline(columns);
  for (Item item : items) {
    if (place(item, skyline, max_rows)) {
      layout.placed.push_back(item);
      layout.cells = united(layout.cells, item.cells);
    } else {
      layout.left_over.push_back(item);
    }
  }
  return layout;
}

// Tries a few widths around that of a square, for the smallest page that takes the most.
PageLayout best_layout(std::span<const Item> items, int max_cells) {
  int widest = 0;
  double total_area = 0;
  for (const Item& item : items) {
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

Rect draw_with_gutter(const Image& image, Rect cells, Image& page) {
  const Rect region = {cells.x * cell + gutter, cells.y * cell + gutter, image.width, image.height};
  for (int y = cells.y * cell; y < cells.bottom() * cell; ++y) {
    const std::span<const Rgba> source = image.row(std::clamp(y - region.y, 0, image.height - 1));
    const auto target = page.row(y).begin();
    std::fill(target + cells.x * cell, target + region.x, source.front());
    std::ranges::copy(source, target + region.x);
    std::fill(target + region.right(), target + cells.right() * cell, source.back());
  }
  return region;
}

std::string size_text(const Image& image) {
  return std::to_string(image.width) + "x" + std::to_string(image.height);
}

AtlasRegion add_page_of_its_own(const Art& art, int max_page_size, Atlas& atlas) {
  const Image& page = atlas.pages.emplace_back(shrunk_to_fit(art.image, max_page_size));
  if (whole(page) != whole(art.image)) {
    atlas.notices.push_back("art \"" + art.id + "\" is " + size_text(art.image) +
                            ", and was scaled to " + size_text(page) + " to fit an atlas page");
  }
  return {static_cast<int>(atlas.pages.size()) - 1, whole(page)};
}

}  // namespace

Atlas pack_atlas(std::span<const Art* const> art, int max_page_size) {
  Atlas atlas = {.regions = std::vector<AtlasRegion>(art.size())};
  const int max_cells = max_page_size / cell;
  std::vector<Item> items;
  for (std::size_t i = 0; i < art.size(); ++i) {
    const Rect cells = {0, 0, cells_for(art[i]->image.width), cells_for(art[i]->image.height)};
    if (std::max(cells.width, cells.height) <= max_cells) {
      items.push_back({i, cells});
    } else {
      atlas.regions[i] = add_page_of_its_own(*art[i], max_page_size, atlas);
    }
  }

  std::ranges::stable_sort(items, std::greater(),
                           [](const Item& item) { return item.cells.height; });
  while (!items.empty()) {
    PageLayout layout = best_layout(items, max_cells);
    const auto index = static_cast<int>(atlas.pages.size());
    Image& page = atlas.pages.emplace_back(layout.cells.width * cell, layout.cells.height * cell);
    for (const Item& item : layout.placed) {
      atlas.regions[item.art] = {index, draw_with_gutter(art[item.art]->image, item.cells, page)};
    }
    items = std::move(layout.left_over);
  }
  return atlas;
}

}  // namespace pliant
