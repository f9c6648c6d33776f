#include "rigger/background/ground.hpp"

#include <vector>

#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "pixels/smooth.hpp"

namespace pliant {
namespace {

// At this size grain and JPEG noise have averaged out, and edges have not.
constexpr int model_side = 256;

// Distances between colours.
constexpr float steepest_shading = 6;  // from one pixel to the next
constexpr float patch_tolerance = 6;   // of a patch inside the picture; twice that at its border
constexpr float border_tolerance = 20;
constexpr float flat_tolerance = 3;

// How much a pixel says about the ground. Figures often run off the bottom and seldom off the top.
float border_weight(const Plane<Rgb>& colours, int x, int y) {
  const int depth = std::min({x, y, colours.width - 1 - x, colours.height - 1 - y});
  return depth > 1 ? 0 : 1 - 0.85F * y / colours.height;
}

// The pixels that are close in colour to all four neighbours.
Mask calm_pixels(const Plane<Rgb>& colours) {
  Plane<float> steps(colours.width, colours.height);
  for (int y = 0; y < colours.height; ++y) {
    for (int x = 0; x < colours.width; ++x) {
      const auto step = [&](int dx, int dy) {
        return distance(colours.at(x, y), clamped_at(colours, x + dx, y + dy));
      };
      steps.at(x, y) = std::max({step(-1, 0), step(1, 0), step(0, -1), step(0, 1)});
    }
  }
  // The cleaner the picture, the fainter the edge that can be trusted.
  const float limit = std::clamp(2 + 2.5F * quantile(steps.values, 0.25F), steepest_shading / 2,
                                 2 * steepest_shading);
  return mask_where(steps, [=](float step) { return step <= limit; });
}

// Starts with the calm patch that has most of the border. Limbs and ruled lines divide the ground,
// so further patches join while they fit what is known so far.
Mask ground_pixels(const Plane<Rgb>& colours) {
  const Islands patches = find_islands(calm_pixels(colours), Touching::by_sides);
  const auto sum_by_patch = [&](auto value_at) {
    std::vector<float> sums(patches.list.size());
    for (int y = 0; y < colours.height; ++y) {
      for (int x = 0; x < colours.width; ++x) {
        if (const int label = patches.labels.at(x, y); label >= 0) {
          sums[label] += value_at(x, y);
        }
      }
    }
    return sums;
  };
  const std::vector<float> borders =
      sum_by_patch([&](int x, int y) { return border_weight(colours, x, y); });
  const auto first = std::ranges::max_element(borders) - borders.begin();
  Mask known = mask_where(patches.labels, [=](int label) { return label == first; });
  for (int round = 0; round < 8; ++round) {
    const Plane<Rgb> expected = filled_in(colours, known);
    const std::vector<float> errors =
        sum_by_patch([&](int x, int y) { return distance(colours.at(x, y), expected.at(x, y)); });
    Mask grown = mask_where(patches.labels, [&](int label) {
      return label >= 0 && errors[label] <= patches.list[label].area * patch_tolerance *
                                                (borders[label] > 0 ? 2.5F : 1.0F);
    });
    if (grown == known) {
      break;
    }
    known = std::move(grown);
  }
  return known;
}

// `measure(x, y)` at each known pixel.
template <typename Measure>
std::vector<float> samples(const Mask& known, Measure measure) {
  std::vector<float> values;
  for (int y = 0; y < known.height; ++y) {
    for (int x = 0; x < known.width; ++x) {
      if (known.at(x, y) != 0) {
        values.push_back(measure(x, y));
      }
    }
  }
  return values;
}

Rgb median_colour(const Plane<Rgb>& colours, const Mask& known) {
  const auto median = [&](float Rgb::* channel) {
    return quantile(samples(known, [&](int x, int y) { return colours.at(x, y).*channel; }), 0.5F);
  };
  return {median(&Rgb::r), median(&Rgb::g), median(&Rgb::b)};
}

float support_of(const Plane<Rgb>& model, const Plane<Rgb>& colours) {
  float explained = 0;
  float total = 0;
  for (int y = 0; y < colours.height; ++y) {
    for (int x = 0; x < colours.width; ++x) {
      const float weight = border_weight(colours, x, y);
      if (weight > 0) {
        const float error = distance(colours.at(x, y), stretched_at(model, colours, x, y));
        explained += error <= border_tolerance ? weight : 0;
        total += weight;
      }
    }
  }
  return explained / total;
}

GroundKind kind_of(Rgb colour, float grain) {
  const float green = colour.g - std::max(colour.r, colour.b);
  const float blue = colour.b - std::max(colour.r, colour.g);
  if (std::max(green, blue) > 70) {
    return GroundKind::key;
  }
  if (grain > 0.45F && chroma(colour) < 70) {
    return GroundKind::paper;
  }
  const bool is_extreme = luma(colour) > 244 || luma(colour) < 16;
  return is_extreme && chroma(colour) < 12 ? GroundKind::blank : GroundKind::tint;
}

}  // namespace

Ground find_ground(const Image& picture) {
  const Plane<Rgb> colours = converted(shrunk_to_fit(picture, model_side), to_rgb);
  const Mask known = ground_pixels(colours);
  const Plane<Rgb> smooth = softened(softened(filled_in(colours, known)));
  const Rgb typical = median_colour(colours, known);
  const auto unevenness =
      samples(known, [&](int x, int y) { return distance(colours.at(x, y), typical); });
  const auto grain =
      samples(known, [&](int x, int y) { return distance(colours.at(x, y), smooth.at(x, y)); });

  Ground ground = {.typical = typical, .kind = kind_of(typical, quantile(grain, 0.5F))};
  // A flat colour is known exactly, even where the figure's own shading blends into it.
  const bool is_flat = quantile(unevenness, 0.8F) <= flat_tolerance;
  ground.colours = is_flat ? Plane<Rgb>(1, 1, typical) : smooth;
  ground.support = area(known) > 0 ? support_of(ground.colours, colours) : 0;
  return ground;
}

}  // namespace pliant
