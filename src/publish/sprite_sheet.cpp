#include "publish/sprite_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <utility>

#include <pliant/error.hpp>

#include "character/packing.hpp"
#include "io/checksum.hpp"
#include "io/picture.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"
#include "publish/encoding_queue.hpp"
#include "publish/sheet_index.hpp"

namespace pliant {
namespace {

// Engines load a sheet whole, and make an object of each frame.
constexpr int max_sheet_frames = 10'000;

// Clear pixels between sprites, so that filtering takes nothing from a neighbour.
constexpr int sprite_gap = 2;

using PageSink = std::function<void(Image)>;

double area_of_all(std::span<const PackedItem> items) {
  double cells = 0;
  for (const PackedItem& item : items) {
    cells += static_cast<double>(item.cells.width) * item.cells.height;
  }
  return cells;
}

// A strip may have the least area, but engines limit a texture by its longest side.
PageLayout squarish_page(const std::vector<PackedItem>& items, int max_cells) {
  auto side = static_cast<int>(std::sqrt(area_of_all(items)));
  for (const PackedItem& item : items) {
    side = std::max({side, item.cells.width, item.cells.height});
  }
  for (; side < max_cells; side += side / 8 + 1) {
    if (PageLayout layout = pack_page(items, side); layout.left_over.empty()) {
      return layout;
    }
  }
  return pack_page(items, max_cells);
}

// Holds sprites only until they fill a page.
class SpritePacker {
 public:
  SpritePacker(int page_size, PageSink sink)
      : max_cells_(page_size + sprite_gap), sink_(std::move(sink)) {}

  void add(const Image& frame) {
    const Rect shown = extent(alpha_mask(frame, 1));
    const Rect trimmed = shown.empty() ? Rect{0, 0, 1, 1} : shown;
    Image pixels = cropped(frame, trimmed);
    const auto [known, is_new] = sprites_.try_emplace(checksum_of(pixels), index_.sprites.size());
    index_.frames.push_back({known->second, trimmed});
    if (!is_new) {
      return;
    }
    index_.sprites.emplace_back();
    waiting_.push_back(
        {known->second, {0, 0, trimmed.width + sprite_gap, trimmed.height + sprite_gap}});
    pixels_[known->second] = std::move(pixels);
    if (area_of_all(waiting_) > static_cast<double>(max_cells_) * max_cells_) {
      fill_page();
    }
  }

  SheetIndex finish() {
    while (!waiting_.empty()) {
      fill_page();
    }
    return std::move(index_);
  }

 private:
  void fill_page() {
    PageLayout layout = squarish_page(waiting_, max_cells_);
    Image page(layout.cells.width - sprite_gap, layout.cells.height - sprite_gap);
    for (const auto& [sprite, cells] : layout.placed) {
      const Image pixels = std::move(pixels_.extract(sprite).mapped());
      paste(pixels, page, cells.x, cells.y);
      index_.sprites[sprite] = {index_.pages.size(),
                                {cells.x, cells.y, pixels.width, pixels.height}};
    }
    waiting_ = std::move(layout.left_over);
    index_.pages.push_back(whole(page));
    sink_(std::move(page));
  }

  int max_cells_;
  PageSink sink_;
  SheetIndex index_;
  std::map<std::string, std::size_t> sprites_;  // by their checksums
  std::vector<PackedItem> waiting_;
  std::map<std::size_t, Image> pixels_;  // of those that wait
};

SheetIndex packed_sheet(const Film& film, int page_size, const PageSink& sink) {
  SpritePacker packer(page_size, sink);
  shoot(film, {}, [&](const Image& frame) { packer.add(frame); });
  return packer.finish();
}

SheetIndex grid_sheet(const Film& film, int page_size, const PageSink& sink) {
  const Rect cell = {0, 0, film.view.width, film.view.height};
  const auto count = static_cast<int>(film.frame_count());
  const int max_rows = page_size / cell.height;
  const auto for_square =
      static_cast<int>(std::ceil(std::sqrt(1.0 * count * cell.height / cell.width)));
  const int for_one_page = (count + max_rows - 1) / max_rows;
  const int columns = std::min({std::max(for_square, for_one_page), count, page_size / cell.width});
  const int per_page = columns * max_rows;

  SheetIndex index;
  Image page;
  shoot(film, {}, [&](const Image& frame) {
    const auto done = static_cast<int>(index.frames.size());
    const int slot = done % per_page;
    if (slot == 0) {
      const int rows = std::min(max_rows, (count - done + columns - 1) / columns);
      page = Image(columns * cell.width, rows * cell.height);
      index.pages.push_back(whole(page));
    }
    const Rect place = {slot % columns * cell.width, slot / columns * cell.height, cell.width,
                        cell.height};
    paste(frame, page, place.x, place.y);
    index.frames.push_back({index.sprites.size(), cell});
    index.sprites.push_back({index.pages.size() - 1, place});
    if (slot + 1 == per_page || done + 1 == count) {
      sink(std::move(page));
    }
  });
  return index;
}

}  // namespace

void render_sprite_sheet(const Subject& subject, const RenderOptions& options,
                         const SheetOptions& sheet, const std::string& name, const FileSink& sink) {
  const Film film =
      plan_film(subject, options, {.takes_every_clip = true, .max_frames = max_sheet_frames});
  if (std::max(film.view.width, film.view.height) > sheet.page_size) {
    throw Error(std::format("a frame of {} x {} pixels doesn't fit a page of {}", film.view.width,
                            film.view.height, sheet.page_size),
                "use a smaller scale or a larger page size");
  }
  std::size_t written = 0;
  // Pages are large, so few are held at once.
  EncodingQueue queue(std::min(options.threads, 2), [&](const Bytes& png) {
    sink(sheet_page_name(name, written++) + ".png", png);
  });
  const auto lay_out = sheet.is_grid ? grid_sheet : packed_sheet;
  const SheetIndex index = lay_out(film, sheet.page_size, [&](Image page) {
    queue.add([full = std::move(page)] { return encode_png(full); });
  });
  queue.finish();

  const std::vector<std::string> texts = sheet_json(film, index, name);
  for (std::size_t page = texts.size(); page-- > 0;) {
    sink(sheet_page_name(name, page) + ".json", std::as_bytes(std::span(texts[page])));
  }
}

}  // namespace pliant
