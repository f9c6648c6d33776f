#include "rigger/background/enclosures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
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
constexpr float thickest_limb = 0.09F;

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

  // The share of its rim that has only a line between it and the outside.
  float outlined_share(float line_width) const {
    const auto thin = std::ranges::count_if(walls, [=](float wall) { return wall <= line_width; });
    return static_cast<float>(thin) / std::max<std::size_t>(walls.size(), 1);
  }
};

struct Figure {
  Rect box;
  float size = 0;
  bool is_line_drawing = false;
  Mask filled;
};

std::vector<Area> measure_areas(const Islands& basins, const Plane<float>& contrast) {
  std::vector<Area> areas;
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
    const int opening = area.on_top_or_sides;
    area.is_outside = opening > 0 && opening + area.on_bottom >= std::sqrt(area.island.area);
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
                              area.outlined_share(thickest_outline * figure.size + 2) < 0.05F;
  const bool is_sliver =
      box.height > 0.045F * figure.size && box.height > 1.15F * box.width && fullness < 0.7F;
  if (!is_behind_limb || !is_sliver) {
    return false;
  }
  return top > 0.45F || (top > 0.2F && off_centre(box, figure.filled) > 0.25F);
}

bool belongs_to_figure(const Area& area, const Figure& figure, float tolerance, GroundKind kind) {
  if (area.is_outside) {
    return false;
  }
  const bool opens_outwards = area.thinnest_wall() <= 1;
  const bool is_open = opens_outwards || area.on_bottom + area.on_top_or_sides > 0;
  const float line =
      (figure.is_line_drawing ? thickest_marker : thickest_outline) * figure.size + 2;
  if (kind == GroundKind::tint && !figure.is_line_drawing) {
    const bool is_speck = area.island.area < 4 + figure.size * figure.size / 40000;
    return area.mean_contrast > (opens_outwards ? 0.75F : 0.55F) * tolerance ||
           (is_speck && !is_open);
  }
  if (is_open) {
    // Nobody draws an outline with background on both sides.
    return area.outlined_share(line) > 0.2F;
  }
  const bool matches_ground = area.mean_contrast < 0.45F * tolerance;
  return figure.is_line_drawing || kind == GroundKind::paper || !matches_ground ||
         !is_shaped_like_a_gap(area, figure);
}

}  // namespace

Mask with_enclosures(const Mask& ink, const Plane<float>& contrast, float tolerance,
                     GroundKind kind) {
  Figure figure = {extent(ink)};
  if (kind == GroundKind::key || figure.box.empty()) {
    return ink;
  }
  figure.size = std::max(figure.box.width, figure.box.height);
  const float gap = kind == GroundKind::paper ? widest_gap_on_paper : widest_gap;
  const Islands basins = find_basins(ink, gap * figure.size);
  std::vector<Area> areas = measure_areas(basins, contrast);
  figure.filled =
      mask_where(basins.labels, [&](int label) { return label < 0 || !areas[label].is_outside; });
  figure.is_line_drawing = area(ink) < (1 - line_drawing_share) * area(figure.filled);
  measure_walls(areas, basins, inverted(figure.filled));

  std::vector<bool> kept;
  for (const Area& area : areas) {
    kept.push_back(belongs_to_figure(area, figure, tolerance, kind));
  }
  return mask_where(basins.labels, [&](int label) { return label < 0 || kept[label]; });
}

}  // namespace pliant
