#include "rigger/background/foreground.hpp"

#include <vector>

#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"
#include "pixels/smooth.hpp"
#include "rigger/background/enclosures.hpp"
#include "rigger/background/rulings.hpp"

namespace pliant {
namespace {

// Distances from the ground's colour.
constexpr float least_tolerance = 5;
constexpr float least_key_tolerance = 24;
constexpr float certain_contrast = 48;

// What a mark must add up to, in squared tolerances: a bold dot or a faint stroke, but no ripple.
constexpr float least_excess = 25;

// A loose piece belongs to the figure within this share of the figure's size.
constexpr float loose_reach = 0.05F;

Plane<float> contrast_with(const Ground& ground, const Image& picture) {
  return plane_of(picture.width, picture.height, [&](int x, int y) {
    return distance(to_rgb(picture.at(x, y)), stretched_at(ground.colours, picture, x, y));
  });
}

// JPEG rings around edges while it leaves the rest flat, so noise is measured near the figure too.
float noise_of(const Plane<float>& contrast, const Ground& ground) {
  const Plane<float> away =
      distance_to(mask_where(contrast, [](float value) { return value > certain_contrast; }));
  const Mask bare = dilated(ground.seen, 1);
  std::vector<float> near;
  std::vector<float> far;
  for (int y = 0; y < away.height; ++y) {
    for (int x = 0; x < away.width; ++x) {
      if (away.at(x, y) > 2 &&
          bare.at(x * bare.width / away.width, y * bare.height / away.height) != 0) {
        (away.at(x, y) < 5 ? near : far).push_back(contrast.at(x, y));
      }
    }
  }
  return std::max(quantile(near, 0.5F), quantile(far, 0.5F));
}

// What stands out from the ground, less the islands that never do so clearly.
Mask find_ink(const Plane<float>& contrast, float tolerance) {
  const Islands marks =
      find_islands(mask_where(contrast, [=](float value) { return value > tolerance; }));
  std::vector<float> excess(marks.list.size());
  for (std::size_t i = 0; i < contrast.values.size(); ++i) {
    if (const int label = marks.labels.values[i]; label >= 0) {
      const float ratio = contrast.values[i] / tolerance;
      excess[label] += (ratio - 1) * (ratio - 1);
    }
  }
  return mask_where(marks.labels,
                    [&](int label) { return label >= 0 && excess[label] > least_excess; });
}

// Keeps the largest piece, pieces of like size, and what lies near them. Something small that comes
// in from the border is a neighbour on the page or the page's edge, unless it all but touches.
Mask without_strays(const Mask& mask) {
  const Islands pieces = find_islands(mask);
  if (pieces.list.size() < 2) {
    return mask;
  }
  const Rect interior = grown(whole(mask), -1);
  const auto is_inland = [&](const Island& piece) {
    return intersection(piece.extent, interior) == piece.extent;
  };
  const Island& main = *std::ranges::max_element(pieces.list, {}, &Island::area);
  const float reach = loose_reach * std::max(main.extent.width, main.extent.height);
  std::vector<bool> kept;
  kept.reserve(pieces.list.size());
  for (const Island& piece : pieces.list) {
    kept.push_back(piece.area >= main.area / (is_inland(piece) ? 4 : 2));
  }
  const auto kept_mask = [&] {
    return mask_where(pieces.labels, [&](int label) { return label >= 0 && kept[label]; });
  };
  // Twice, for a hand that hangs on a loose arm.
  for (int round = 0; round < 2; ++round) {
    const Plane<float> away = distance_to(kept_mask());
    for (std::size_t i = 0; i < away.values.size(); ++i) {
      const int label = pieces.labels.values[i];
      if (label >= 0 && away.values[i] <= (is_inland(pieces.list[label]) ? reach : reach / 4)) {
        kept[label] = true;
      }
    }
  }
  return kept_mask();
}

// An outline drawing, or a stick figure, which has no area thicker than a marker's stroke.
bool is_sketch(const Mask& ink, const Mask& figure) {
  const Rect box = extent(figure);
  const float half_stroke = 0.02F * std::max(box.width, box.height);
  return is_line_drawing(ink, figure) || area(eroded(ink, half_stroke)) < area(ink) / 20;
}

}  // namespace

Foreground find_foreground(const Image& picture, const Ground& ground) {
  Plane<float> contrast = contrast_with(ground, picture);
  const float noise = noise_of(contrast, ground);
  const float least = ground.kind == GroundKind::key ? least_key_tolerance : least_tolerance;
  const float tolerance = std::min(least + 3 * noise, certain_contrast);
  if (ground.is_pale()) {
    erase_rulings(contrast, tolerance);
  }
  const Mask ink = find_ink(contrast, tolerance);
  const Mask mask = without_strays(with_enclosures(ink, contrast, tolerance, ground.kind));
  const bool on_paper = ground.kind == GroundKind::paper;
  return {mask, noise, tolerance, on_paper && is_sketch(intersection(ink, mask), mask)};
}

}  // namespace pliant
