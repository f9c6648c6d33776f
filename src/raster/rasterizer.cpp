#include "raster/rasterizer.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <future>
#include <string>

#include <pliant/error.hpp>

#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "raster/flatten.hpp"
#include "raster/scanline.hpp"
#include "raster/screen_triangle.hpp"

namespace pliant {
namespace {

// Room for the largest picture that Pliant reads, and for its limbs to swing out.
constexpr int max_view_side = 32768;
constexpr int max_view_megapixels = 400;

// Threads take this many rows at a time.
constexpr int band_height = 16;

// A view that is drawn larger for shrinking grows to no more than this.
constexpr int max_supersampled_side = 4096;

// The triangles that touch a band of rows, in drawing order.
using Band = std::vector<const ScreenTriangle*>;

std::vector<Band> sorted_into_bands(std::span<const ScreenTriangle> triangles, int height) {
  std::vector<Band> bands((height + band_height - 1) / band_height);
  for (const ScreenTriangle& triangle : triangles) {
    const int last = triangle.last_row() / band_height;
    for (int band = triangle.first_row() / band_height; band <= last; ++band) {
      bands[band].push_back(&triangle);
    }
  }
  return bands;
}

void draw_row(const Band& band, int y, const Painter& painter, Scanline& line) {
  for (const ScreenTriangle* triangle : band) {
    if (y >= triangle->first_row() && y <= triangle->last_row()) {
      painter.paint(*triangle, y, line);
    }
  }
  line.merge_samples();
}

// Calls `work` on that many threads, this one among them.
template <typename Work>
void run_on_threads(int threads, const Work& work) {
  std::vector<std::future<void>> others;
  for (int i = 1; i < threads; ++i) {
    others.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& other : others) {
    other.get();
  }
}

Image painted(std::span<const ScreenTriangle> triangles, const View& view, RasterOptions options,
              const Image* backdrop) {
  const std::vector<Band> bands = sorted_into_bands(triangles, view.height);
  const auto band_count = static_cast<int>(bands.size());
  const Painter painter = options.reference ? reference_painter() : vector_painter();

  Image picture(view.width, view.height);
  std::atomic<int> next_band = 0;
  run_on_threads(std::min(options.threads, band_count), [&] {
    Scanline line(view.width);
    for (int band = next_band++; band < band_count; band = next_band++) {
      const int end = std::min((band + 1) * band_height, view.height);
      for (int y = band * band_height; y < end; ++y) {
        if (backdrop != nullptr) {
          line.load(backdrop->row(y));
        } else {
          line.clear(view.background);
        }
        draw_row(bands[band], y, painter, line);
        painter.write(line, picture.row(y));
      }
    }
  });
  return picture;
}

// Moves up to `count` commands from the front of a list to a list of their own.
DrawList take_commands(DrawList& list, std::size_t count) {
  DrawList taken = list;
  taken.commands = list.commands.first(std::min(count, list.commands.size()));
  list.commands = list.commands.subspan(taken.commands.size());
  return taken;
}

// A quad at the picture's own size, which gives its pixels back exactly.
std::vector<ScreenTriangle> triangles_showing(const Flattened& group, const View& view) {
  const auto [min, max] = bounds_of(group.area);
  const std::array<Vec2, 4> positions = {{min, {max.x, min.y}, {min.x, max.y}, max}};
  const std::array<Vec2, 4> uvs = {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
  std::array<Rgba, 4> colors;
  colors.fill({255, 255, 255, 255});
  const std::array<std::uint32_t, 6> indices = {0, 1, 2, 1, 2, 3};
  const DrawCommand command = {.index_count = indices.size()};

  std::vector<ScreenTriangle> triangles =
      screen_triangles({positions, uvs, colors, indices, {&command, 1}}, {&group.picture, 1},
                       {view.width, view.height});
  for (ScreenTriangle& triangle : triangles) {
    triangle.fine = &group.picture;
  }
  return triangles;
}

// How many times larger to draw a view for the last mipmap to be coarse enough.
int supersampling(const View& view) {
  const double wanted =
      std::ceil(1.0 / (1 << max_mip_level) / std::min(view.scale.x, view.scale.y));
  const int most = max_supersampled_side / std::max({view.width, view.height, 1});
  return wanted > 1 && most > 1 ? static_cast<int>(std::min<double>(wanted, most)) : 1;
}

}  // namespace

void require_drawable_size(double width, double height) {
  if (std::max(width, height) > max_view_side || width * height > max_view_megapixels * 1e6) {
    throw Error("the picture would be over the limit of " + std::to_string(max_view_side) +
                    " pixels a side or " + std::to_string(max_view_megapixels) + " megapixels",
                "use a smaller scale");
  }
}

View view_of(Rect area, float scale, Rgba background) {
  if (!std::isfinite(scale) || scale <= 0) {
    throw Error("the scale is not a positive number", "use one such as 0.5 or 2");
  }
  const Vec2 size = {static_cast<float>(std::max(area.width, 1)),
                     static_cast<float>(std::max(area.height, 1))};
  const double width = std::max(1.0, std::round(static_cast<double>(size.x) * scale));
  const double height = std::max(1.0, std::round(static_cast<double>(size.y) * scale));
  require_drawable_size(width, height);
  return {.width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .origin = top_left(area),
          .scale = {static_cast<float>(width / size.x), static_cast<float>(height / size.y)},
          .background = background};
}

Rasterizer::Rasterizer(std::span<const Image> pages, RasterOptions options)
    : pages_(pages), mipmaps_(pages.size(), std::vector<Image>(max_mip_level)), options_(options) {}

Image Rasterizer::draw(const DrawList& list, const View& view, const Image* backdrop) {
  if (view.width <= 0 || view.height <= 0) {
    return {};
  }
  const int factor = supersampling(view);
  if (factor == 1) {
    return draw_directly(list, view, backdrop);
  }
  View larger = view;
  larger.width *= factor;
  larger.height *= factor;
  larger.scale = view.scale * static_cast<float>(factor);
  const Image behind =
      backdrop != nullptr ? resized(*backdrop, larger.width, larger.height) : Image();
  return resized(draw_directly(list, larger, behind.empty() ? nullptr : &behind), view.width,
                 view.height);
}

Image Rasterizer::draw_directly(const DrawList& list, const View& view, const Image* backdrop) {
  std::vector<ScreenTriangle> triangles;
  const auto append = [&](const std::vector<ScreenTriangle>& more) {
    triangles.insert(triangles.end(), more.begin(), more.end());
  };
  const auto draw_members = [&](const DrawList& members, const View& window) {
    return painted(textured_triangles(members, window), window, options_, nullptr);
  };
  if (list.groups.empty()) {
    return painted(textured_triangles(list, view), view, options_, backdrop);
  }

  std::vector<Flattened> flattened;
  flattened.reserve(list.groups.size());  // triangles point at their pictures
  DrawList rest = list;
  for (const DrawGroup& group : list.groups) {
    const std::size_t done = list.commands.size() - rest.commands.size();
    const std::size_t before = std::max<std::size_t>(group.first_command, done) - done;
    append(textured_triangles(take_commands(rest, before), view));
    flattened.push_back(
        flatten(take_commands(rest, group.command_count), group, view, draw_members));
    append(triangles_showing(flattened.back(), view));
  }
  append(textured_triangles(rest, view));
  return painted(triangles, view, options_, backdrop);
}

std::vector<ScreenTriangle> Rasterizer::textured_triangles(const DrawList& list, const View& view) {
  std::vector<ScreenTriangle> triangles = screen_triangles(list, pages_, view);
  for (ScreenTriangle& triangle : triangles) {
    triangle.fine = &mipmap(triangle.page, triangle.level);
    if (triangle.coarse_share > 0) {
      triangle.coarse = &mipmap(triangle.page, triangle.level + 1);
    }
  }
  return triangles;
}

const Image& Rasterizer::mipmap(std::size_t page, int level) {
  if (level == 0) {
    return pages_[page];
  }
  Image& image = mipmaps_[page][level - 1];
  if (image.empty()) {
    const Image& finer = mipmap(page, level - 1);
    image = resized(finer, std::max(finer.width / 2, 1), std::max(finer.height / 2, 1));
  }
  return image;
}

}  // namespace pliant
