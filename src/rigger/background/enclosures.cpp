#include "rigger/background/enclosures.hpp"

#include <algorithm>
#include <cmath>

#include <vector>

#include "pixels/rect.hpp"
#include "rigger/background/basins.hpp"

namespace pliant {
namespace {

// Shares of the figure's longer side.
constexpr float widest_gap_on_paper = 0.05F;
constexpr float widest_gap = 0.02F;
constexpr float thickest_outline = 0.011F;
constexpr float thickest_marker = 0.03F;
constexpr float thickest_limb = 0.13F;

// A figure is a line drawing if this share of it has the ground's colour.
constexpr float line_drawing_share = 0.3F;

// One area of the ground's colour.
struct Area {
  Island island;
  int on_top_or_sides = 0;  // pixels on the picture's border
  int on_bottom = 0;
  bool is_outside = false;
  float mean_contrast = 0;
  std::vector<float> walls;  // for each pixel of its rim, the distance to the outside

  float thinnest_wall() const { return walls.empty() ? 0 : std::ranges::min(walls); }

  // The length of its rim that has nothing between it and the outside.
  float mouth() const {
    return static_cast<float>(std::ranges::count_if(walls, [](float wall) { return wall <= 1; }));
  }

  // The share of its rim that has only a line between it and the outside.
  float outlined_share(float line_width) const {
    const auto thin =
        std::ranges::count_if(walls, [=](float wall) { return wall > 1 && wall <= line_width; });
    return static_cast<float>(thin) / std::max<std::size_t>(walls.size(), 1);
  }
};

struct Figure {
  Rect box;
  float size = 0;
  float line = 0;  // the thickest wall that is a single line
  bool is_line_drawing = false;
  bool wears_ground_colour = false;  // outlined areas of it, like sleeves or socks
  Mask filled;
};

std::vector<Area> measure_areas(const Islands& basins, const Plane<float>& contrast,
                                GroundKind kind) {
  std::vector<Area> areas;
  areas.reserve(basins.list.size());
  for (const Island& island : basins.list) {
    areas.push_back({island});
  }
  for (int y = 0; y < contrast.height; ++y) {
    for (int x = 0; x < contrast.width; ++x) {
      if (const int label = basins.labels.at(x, y); label >= 0) {
        Area& area = areas[label];
        area.mean_contrast += contrast.at(x, y) / area.island.area;
        area.on_top_or_sides += x == 0 || y == 0 || x == contrast.width - 1 ? 1 : 0;
        area.on_bottom += y == contrast.height - 1 ? 1 : 0;
      }
    }
  }
  // Where the border only clips an ear or a hand, the opening is small for the area behind it.
  for (Area& area : areas) {
    const int opening = area.on_top_or_sides + area.on_bottom;
    const bool may_be_cropped_body = area.on_top_or_sides == 0 && kind != GroundKind::paper;
    area.is_outside = !may_be_cropped_body && opening >= 0.5 * std::sqrt(area.island.area);
  }
  return areas;
}

void measure_walls(std::vector<Area>& areas, const Islands& basins, const Mask& outside) {
  const Plane<float> away = distance_to(outside);
  const Plane<std::int32_t>& labels = basins.labels;
  for (int y = 0; y < labels.height; ++y) {
    for (int x = 0; x < labels.width; ++x) {
      const int label = labels.at(x, y);
      const auto differs = [&](int dx, int dy) {
        return labels.at_or(x + dx, y + dy, label) != label;
      };
      if (label >= 0 && (differs(-1, 0) || differs(1, 0) || differs(0, -1) || differs(0, 1))) {
        areas[label].walls.push_back(away.at(x, y));
      }
    }
  }
}

// A stroke has two sides, so this is twice the ink's area over the length of its edge.
float stroke_width(const Mask& ink) {
  return 2.0F * area(ink) / std::max(area(ink) - area(eroded(ink, 1)), 1);
}

// Where the middle of a box lies across the figure at that height: 0 at its centre, 1 at its edge.
float off_centre(Rect box, const Mask& filled) {
  const Rect row = extent(cropped(filled, {0, box.y + box.height / 2, filled.width, 1}));
  return std::abs((2.0F * box.x + box.width) - (2.0F * row.x + row.width)) / std::max(row.width, 1);
}

// Gaps are upright slivers or wedges behind a limb: beside the body, or low between the legs. Eyes
// and teeth are too high, shirts too central, cuffs too near the outside, and dots too round.
bool is_shaped_like_a_gap(const Area& area, const Figure& figure) {
  const Rect box = area.island.extent;
  const float top = static_cast<float>(box.y - figure.box.y) / figure.box.height;
  const float fullness = static_cast<float>(area.island.area) / (box.width * box.height);
  const bool is_behind_limb = area.thinnest_wall() < thickest_limb * figure.size &&
                              area.outlined_share(figure.line) < 0.15F;
  const bool is_sliver =
      box.height > 0.045F * figure.size && box.height > 1.15F * box.width && fullness < 0.7F;
  if (!is_behind_limb || !is_sliver) {
    return false;
  }
  return top > 0.45F || (top > 0.2F && off_centre(box, figure.filled) > 0.25F);
}

// A white shirt that runs off the bottom: broader and squarer than the space between two legs.
bool is_shaped_like_a_torso(const Area& area, const Figure& figure) {
  const Rect box = area.island.extent;
  const bool narrows_downwards = area.on_bottom < 0.7F * box.width;
  return area.on_bottom > 0 && box.width > 0.2F * figure.size && box.height > 0.2F * figure.size &&
         off_centre(box, figure.filled) < 0.35F &&
         (area.island.area > 0.68F * box.width * box.height || narrows_downwards);
}

bool belongs_to_figure(const Area& area, const Figure& figure, float tolerance, GroundKind kind) {
  if (area.is_outside) {
    return false;
  }
  const bool opens_outwards = area.mouth() > 0;
  const bool is_open = opens_outwards || area.on_bottom + area.on_top_or_sides > 0;

  if (kind == GroundKind::tint && !figure.is_line_drawing) {
    const bool is_speck = area.island.area < 4 + figure.size * figure.size / 40000;
    return area.mean_contrast > (opens_outwards ? 0.75F : 0.55F) * tolerance ||
           (is_speck && !is_open);
  }
  if (is_open) {
    // Nobody draws an outline with background on both sides.
    const bool is_notch =
        !figure.is_line_drawing && area.island.area < 4 * figure.line * figure.line;
    const bool is_wide_open = area.mouth() > std::max(widest_gap * figure.size,
                                                      0.25F * std::sqrt(1.0F * area.island.area));
    const bool is_outlined = area.outlined_share(figure.line) > 0.2F && !is_wide_open;
    return (is_outlined && !is_notch) || is_shaped_like_a_torso(area, figure);
  }
  const bool matches_ground = area.mean_contrast < 0.5F * tolerance;
  return figure.is_line_drawing || figure.wears_ground_colour || !matches_ground ||
         !is_shaped_like_a_gap(area, figure);
}

bool wears_ground_colour(const std::vector<Area>& areas, const Figure& figure) {
  int outlined = 0;
  for (const Area& each : areas) {
    if (!each.is_outside && each.outlined_share(figure.line) > 0.2F) {
      outlined += each.island.area;
    }
  }
  return outlined > area(figure.filled) / 25;
}

}  // namespace

bool is_line_drawing(const Mask& ink, const Mask& figure) {
  return area(ink) < (1 - line_drawing_share) * area(figure);
}

Mask with_enclosures(const Mask& ink, const Plane<float>& contrast, float tolerance,
                     GroundKind kind) {
  Figure figure = {extent(ink)};
  if (kind == GroundKind::key || figure.box.empty()) {
    return ink;
  }
  figure.size = std::max(figure.box.width, figure.box.height);
  const float gap = kind == GroundKind::paper ? widest_gap_on_paper : widest_gap;
  const Islands basins = find_basins(ink, gap * figure.size);
  std::vector<Area> areas = measure_areas(basins, contrast, kind);
  figure.filled =
      mask_where(basins.labels, [&](int label) { return label < 0 || !areas[label].is_outside; });
  figure.is_line_drawing = is_line_drawing(ink, figure.filled);
  figure.line = 2 + (figure.is_line_drawing
                         ? std::min(1.3F * stroke_width(ink), thickest_marker * figure.size)
                         : thickest_outline * figure.size);
  measure_walls(areas, basins, inverted(figure.filled));

  figure.wears_ground_colour = wears_ground_colour(areas, figure);

  std::vector<bool> kept;
  kept.reserve(areas.size());
  for (const Area& area : areas) {
    kept.push_back(belongs_to_figure(area, figure, tolerance, kind));
  }
  return mask_where(basins.labels, [&](int label) { return label < 0 || kept[label]; });
}

}  // namespace pliant
