#include "rigger/sheet/chart.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/segment.hpp"
#include "pixels/paint.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "rigger/review/lettering.hpp"

namespace pliant::sheets {
namespace {

constexpr Rgba chart_paper = {244, 244, 244, 255};
constexpr Rgba chart_ink = {20, 20, 20, 255};

// Steps of the golden angle keep neighbours' hues far apart.
Rgb tint_for(std::size_t index) {
  const float hue = 137.5F * static_cast<float>(index);
  const auto channel = [&](float peak) { return 150 + 105 * direction(hue - peak).x; };
  return {channel(0), channel(120), channel(240)};
}

void draw_tinted(const Cutting& cutting, Rgb tint, Image& chart) {
  const Rect shown = intersection(cutting.place, whole(chart));
  for (int y = shown.y; y < shown.bottom(); ++y) {
    for (int x = shown.x; x < shown.right(); ++x) {
      const Rgba pixel = cutting.art.at(x - cutting.place.x, y - cutting.place.y);
      chart.at(x, y) = over(to_rgba(mix(to_rgb(pixel), tint, 0.6F), pixel.a), chart.at(x, y));
    }
  }
}

void draw_stroke(const Segment& line, float radius, Rgba colour, Image& chart) {
  const Rect ends = united(enclosing({line.from, line.from + Vec2{1, 1}}),
                           enclosing({line.to, line.to + Vec2{1, 1}}));
  const Rect near = intersection(grown(ends, static_cast<int>(radius) + 1), whole(chart));
  for (int y = near.y; y < near.bottom(); ++y) {
    for (int x = near.x; x < near.right(); ++x) {
      const float cover = radius + 0.5F - distance(line, pixel_centre(x, y));
      chart.at(x, y) = over(to_rgba(to_rgb(colour), to_byte(255 * cover)), chart.at(x, y));
    }
  }
}

void draw_number(const std::string& id, Vec2 pivot, Image& chart) {
  const std::string number = id.substr(id.rfind('_') + 1);
  const Image label =
      lettered(number, 12 * static_cast<int>(number.size()) + 4, 16, chart_paper, chart_ink);
  const int x = std::min(static_cast<int>(pivot.x) + 8, chart.width - label.width);
  const int y = std::max(static_cast<int>(pivot.y) - label.height - 2, 0);
  paste(label, chart, x, y);
}

}  // namespace

Image draw_chart(Rect canvas, const std::vector<KitLimb>& limbs) {
  Image chart(canvas.width, canvas.height, chart_paper);
  for (std::size_t i = 0; i < limbs.size(); ++i) {
    draw_tinted(limbs[i].cutting, tint_for(i), chart);
  }
  const auto side = static_cast<float>(std::max(canvas.width, canvas.height));
  const float scale = std::clamp(side, 800.0F, 2048.0F) / side;
  const auto scaled = [&](int size) {
    return std::max(static_cast<int>(std::lround(static_cast<float>(size) * scale)), 1);
  };
  chart = resized(chart, scaled(canvas.width), scaled(canvas.height));
  for (const KitLimb& limb : limbs) {
    const Vec2 pivot = limb.pivot * scale;
    const Segment bone = {pivot, pivot + direction(limb.rotation) * (limb.length * scale)};
    draw_stroke(bone, 2, chart_paper, chart);
    draw_stroke({pivot, pivot}, 5, chart_paper, chart);
    draw_stroke(bone, 1, chart_ink, chart);
    draw_stroke({pivot, pivot}, 4, chart_ink, chart);
  }
  for (const KitLimb& limb : limbs) {
    draw_number(limb.id, limb.pivot * scale, chart);
  }
  return chart;
}

}  // namespace pliant::sheets
