#include "rigger/builder/silhouette.hpp"

#include <algorithm>

#include "pixels/resize.hpp"

namespace pliant {
namespace {

constexpr int max_cells_across = 1100;

// Room for the meshes to stand off the outline.
constexpr int padding_cells = 8;

// A cut can lie this far inside the last faint pixels.
constexpr float cut_fade_pixels = 6;

Rect field_around(Rect drawn, int padding, std::span<const Segment> cuts) {
  const auto padding_at = [&](float Vec2::* axis, int edge) {
    const bool is_cut = std::ranges::any_of(cuts, [&](const Segment& cut) {
      return cut.from.*axis == cut.to.*axis && std::abs(cut.from.*axis - edge) <= cut_fade_pixels;
    });
    return is_cut ? 0 : padding;
  };
  const int left = drawn.x - padding_at(&Vec2::x, drawn.x);
  const int top = drawn.y - padding_at(&Vec2::y, drawn.y);
  return {left, top, drawn.right() + padding_at(&Vec2::x, drawn.right()) - left,
          drawn.bottom() + padding_at(&Vec2::y, drawn.bottom()) - top};
}

}  // namespace

Silhouette make_silhouette(const Image& figure, std::span<const Segment> cuts) {
  const Mask visible = alpha_mask(figure, 1);
  const Rect drawn = extent(visible);

  Silhouette silhouette;
  silhouette.cell = (std::max(drawn.width, drawn.height) - 1) / max_cells_across + 1;
  silhouette.field =
      intersection(field_around(drawn, padding_cells * silhouette.cell, cuts), whole(figure));
  silhouette.visible = coarsened(cropped(visible, silhouette.field), silhouette.cell);

  // Relative to the densest pixel, so that a ghost has a body too.
  const int densest = std::ranges::max(figure.values, {}, &Rgba::a).a;
  const Mask solid = alpha_mask(figure, (densest + 1) / 2);
  silhouette.solid = coarsened(cropped(solid, silhouette.field), silhouette.cell);

  const Mask bordered = cropped(silhouette.solid, grown(whole(silhouette.solid), 1));
  silhouette.depth = cropped(distance_to(inverted(bordered)), grown(whole(bordered), -1));
  silhouette.size = std::sqrt(static_cast<float>(area(silhouette.solid))) * silhouette.cell;
  return silhouette;
}

Segment chord_through(const Silhouette& silhouette, const Mask& cells, Vec2 point, Vec2 across) {
  const auto end_towards = [&](Vec2 way) {
    Vec2 end = point;
    while (way != Vec2{} && silhouette.holds(cells, end)) {
      end += way * (0.5F * silhouette.cell);
    }
    return end;
  };
  return {end_towards(-across), end_towards(across)};
}

Mask cells_near(const Silhouette& silhouette, const Segment& segment, float radius) {
  const auto cell_at = [&](Vec2 point) {
    const Vec2 at = silhouette.to_cells(point);
    return Rect{static_cast<int>(at.x), static_cast<int>(at.y), 1, 1};
  };
  const int reach = static_cast<int>(radius / silhouette.cell) + 2;
  const Rect around = grown(united(cell_at(segment.from), cell_at(segment.to)), reach);

  Mask near(silhouette.solid.width, silhouette.solid.height);
  const Rect window = intersection(around, whole(near));
  for (int y = window.y; y < window.bottom(); ++y) {
    for (int x = window.x; x < window.right(); ++x) {
      near.at(x, y) = distance(segment, silhouette.centre_of(x, y)) <= radius ? 255 : 0;
    }
  }
  return near;
}

Mask cells_far_from(const Silhouette& silhouette, Mask cells, std::span<const Vec2> joints,
                    float reach) {
  for (std::size_t i = 1; i < joints.size(); ++i) {
    cells = difference(cells, cells_near(silhouette, {joints[i - 1], joints[i]}, reach));
  }
  return cells;
}

}  // namespace pliant
