#include "character/atlas.hpp"

#include <algorithm>

#include <pliant/draw_list.hpp>

#include "character/packing.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"

namespace pliant {
namespace {

// Packing is in cells, each one texel of the smallest mipmap. A bilinear sample on a region's edge
// reaches half a texel beyond it, and a GPU shades a multisampled edge from up to as far again.
constexpr int cell = 1 << max_mip_level;
constexpr int gutter = cell;

int cells_for(int pixels) { return (pixels + 2 * gutter + cell - 1) / cell; }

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
  std::vector<PackedItem> items;
  for (std::size_t i = 0; i < art.size(); ++i) {
    const Rect cells = {0, 0, cells_for(art[i]->image.width), cells_for(art[i]->image.height)};
    if (std::max(cells.width, cells.height) <= max_cells) {
      items.push_back({i, cells});
    } else {
      atlas.regions[i] = add_page_of_its_own(*art[i], max_page_size, atlas);
    }
  }

  while (!items.empty()) {
    PageLayout layout = pack_page(items, max_cells);
    const auto index = static_cast<int>(atlas.pages.size());
    Image& page = atlas.pages.emplace_back(layout.cells.width * cell, layout.cells.height * cell);
    for (const PackedItem& item : layout.placed) {
      atlas.regions[item.index] = {index,
                                   draw_with_gutter(art[item.index]->image, item.cells, page)};
    }
    items = std::move(layout.left_over);
  }
  return atlas;
}

}  // namespace pliant
