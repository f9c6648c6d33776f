#include "raster/flatten.hpp"

#include <algorithm>
#include <cmath>

#include "pixels/rect.hpp"
#include "raster/screen_triangle.hpp"
#include "raster/silhouette.hpp"

namespace pliant {
namespace {

// A wider outline is measured on a coarser grid, of this many cells to its width.
constexpr float max_outline_cells = 128;

Bounds bounds_of(const DrawList& list) {
  Bounds bounds;
  for (const DrawCommand& command : list.commands) {
    for (const std::uint32_t vertex : indices_of(list, command)) {
      if (vertex < list.positions.size() &&
          std::isfinite(list.positions[vertex].x + list.positions[vertex].y)) {
        bounds.include(list.positions[vertex]);
      }
    }
  }
  return bounds;
}

// The pixels that hold a box of the canvas, in the view or beyond it.
Rect pixels_holding(const Bounds& box, const View& view) {
  return enclosing({in_view(view, box.min), in_view(view, box.max)});
}

// Some of a view's pixels, on a clear background.
View window_on(const View& view, Rect area) {
  return {area.width, area.height, on_canvas(view, top_left(area)), view.scale};
}

Rgba with_behind(Rgba front, Rgba behind, float coverage) {
  const float shown = behind.a * coverage * (1 - front.a / 255.0F);
  const float alpha = front.a + shown;
  if (alpha < 0.5F) {
    return {};
  }
  const auto mixed = [&](std::uint8_t Rgba::* channel) {
    const float sum = front.*channel * front.a + behind.*channel * shown;
    return static_cast<std::uint8_t>(std::lround(sum / alpha));
  };
  return {mixed(&Rgba::r), mixed(&Rgba::g), mixed(&Rgba::b),
          static_cast<std::uint8_t>(std::lround(alpha))};
}

// The silhouette is drawn on a grid of its own, which reaches the outline's width beyond the view.
void put_outline_behind(Image& picture, const View& view, const DrawList& members,
                        const Outline& outline, const DrawFunction& draw) {
  const float scale = std::max(view.scale.x, view.scale.y);
  // A line thinner than a pixel is drawn a pixel wide, and fainter.
  const float strength = std::min(outline.width * scale, 1.0F);
  const float width = std::max(outline.width, 1 / scale);
  const float grid_scale = std::min(scale, max_outline_cells / width);
  const float radius = width * grid_scale;

  const View grid = {.origin = view.origin, .scale = {grid_scale, grid_scale}};
  const Vec2 far_corner = on_canvas(view, top_left({view.width, view.height}));
  const Rect shown = pixels_holding({view.origin, far_corner}, grid);
  const Rect in_reach = intersection(grown(shown, static_cast<int>(radius) + 3),
                                     pixels_holding(bounds_of(members), grid));
  const Rect cells = grown(united(shown, in_reach), 1);
  const Silhouette silhouette(draw(members, window_on(grid, cells)));

  const Vec2 cells_a_pixel = {grid_scale / view.scale.x, grid_scale / view.scale.y};
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      Rgba& pixel = picture.at(x, y);
      if (pixel.a == 255) {
        continue;
      }
      const Vec2 centre = pixel_centre(x, y);
      const Vec2 point = Vec2{centre.x * cells_a_pixel.x, centre.y * cells_a_pixel.y};
      const float depth = radius - silhouette.distance_from(point - top_left(cells));
      const float coverage = std::min(depth * scale / grid_scale + 0.5F, 1.0F);
      if (coverage > 0) {
        pixel = with_behind(pixel, outline.color, coverage * strength);
      }
    }
  }
}

}  // namespace

Flattened flatten(const DrawList& members, const DrawGroup& group, const View& view,
                  const DrawFunction& draw) {
  const Bounds art = bounds_of(members);
  if (art.empty() || std::isnan(group.opacity) || group.opacity <= 0) {
    return {};
  }
  const Outline& outline = group.outline;
  const bool outlined = std::isfinite(outline.width) && outline.width > 0 && outline.color.a > 0;
  const Vec2 margin = outlined ? Vec2{outline.width, outline.width} : Vec2{};
  const Rect reach = grown(pixels_holding({art.min - margin, art.max + margin}, view), 2);
  const Rect area = intersection(reach, {0, 0, view.width, view.height});
  if (area.empty()) {
    return {};
  }

  const View window = window_on(view, area);
  Image picture = draw(members, window);
  if (outlined) {
    put_outline_behind(picture, window, members, outline, draw);
  }
  if (group.opacity < 1) {
    for (Rgba& pixel : picture.values) {
      pixel.a = static_cast<std::uint8_t>(std::lround(pixel.a * group.opacity));
    }
  }
  return {area, std::move(picture)};
}

}  // namespace pliant
