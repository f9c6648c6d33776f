#include "rigger/overlay.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "geometry/bounds.hpp"
#include "pixels/colour.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "pixels/smooth.hpp"
#include "rigger/learned/network.hpp"

namespace pliant {
namespace {

constexpr int longest_overlay_side = 1600;
constexpr Rgb overlay_ground = {90, 90, 96};
constexpr Rgb overlay_ink = {20, 20, 30};

// With round ends, so that a line of no length is a dot.
void draw_line(Image& image, const Segment& line, float radius, Rgb colour) {
  const Bounds bounds = bounds_of(std::array{line.from, line.to});
  const Rect area =
      intersection(grown(enclosing(bounds), static_cast<int>(radius) + 2), whole(image));
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      const float cover =
          std::clamp(radius + 0.5F - distance(line, pixel_centre(x, y)), 0.0F, 1.0F);
      image.at(x, y) = to_rgba(mix(to_rgb(image.at(x, y)), colour, cover));
    }
  }
}

std::vector<Segment> limb_lines(const Plan& plan) {
  std::vector<Segment> lines;
  const auto join = [&](const std::string& from, const std::string& to) {
    if (plan.landmarks.contains(from) && plan.landmarks.contains(to)) {
      lines.push_back({plan.landmarks.at(from).at, plan.landmarks.at(to).at});
    }
  };
  for (const std::string side : {"_left", "_right"}) {
    join("neck", "shoulder" + side);
    for (const auto& [from, to] : skeleton_links) {
      join(from + side, to + side);
    }
  }
  join("hip_left", "hip_right");
  for (const AxisJoint& joint : plan.axis) {
    join(joint.landmark, joint.parent < 0 ? "" : plan.axis[joint.parent].landmark);
  }
  return lines;
}

}  // namespace

Image paint_parts(const Plane<Shown>& parts) { return converted(parts, colour_of); }

Image draw_overlay(const Image& figure, const Plan& plan) {
  Image image = shrunk_to_fit(figure, longest_overlay_side);
  const float scale = static_cast<float>(image.width) / static_cast<float>(figure.width);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Rgba pixel = image.at(x, y);
      const Rgba tint = colour_of(value_at(plan.parts.pixels, pixel_centre(x, y) / scale));
      const Rgb tinted = mix(to_rgb(pixel), to_rgb(tint), tint.a > 0 ? 0.45F : 0);
      image.at(x, y) = to_rgba(mix(overlay_ground, tinted, pixel.a / 255.0F));
    }
  }
  const float pen = std::max(static_cast<float>(std::max(image.width, image.height)) / 700, 0.7F);
  for (const Segment& line : limb_lines(plan)) {
    draw_line(image, {line.from * scale, line.to * scale}, pen * 0.7F, overlay_ink);
  }
  for (const Segment& cut : plan.cuts) {
    draw_line(image, {cut.from * scale, cut.to * scale}, 3 * pen, {255, 140, 0});
  }
  for (const auto& [name, landmark] : plan.landmarks) {
    const Segment dot = {landmark.at * scale, landmark.at * scale};
    const bool is_of_face =
        std::ranges::count(head_points, name) > std::ranges::count(figure_points, name);
    const float radius = pen * (is_of_face ? 1.3F : 3.5F);
    const bool is_doubtful = landmark.confidence < doubtful_confidence;
    draw_line(image, dot, radius + pen * 0.7F, overlay_ink);
    draw_line(image, dot, radius, is_doubtful ? Rgb{255, 40, 40} : Rgb{255, 255, 255});
    if (landmark.is_hidden) {
      draw_line(image, dot, radius * 0.6F, overlay_ink);
    }
  }
  return image;
}

}  // namespace pliant
