#include "rigger/background/ground.hpp"

#include <array>
#include <functional>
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
constexpr float patch_tolerance = 7;
constexpr float border_tolerance = 20;
constexpr float flat_tolerance = 3;

constexpr int most_rounds = 6;

// How much a pixel says about the ground. Figures often run off the bottom and seldom off the top.
float border_weight(const Plane<Rgb>& colours, int x, int y) {
  const int depth = std::min({x, y, colours.width - 1 - x, colours.height - 1 - y});
  return depth > 1 ? 0 : 1 - 0.85F * y / colours.height;
}

// The pixels that are close in colour to all four neighbours.
Mask calm_pixels(const Plane<Rgb>& colours) {
  const Plane<float> steps = plane_of(colours.width, colours.height, [&](int x, int y) {
    const auto step = [&](int dx, int dy) {
      return distance(colours.at(x, y), clamped_at(colours, x + dx, y + dy));
    };
    return std::max({step(-1, 0), step(1, 0), step(0, -1), step(0, 1)});
  });
  // The cleaner the picture, the fainter the edge that can be trusted.
  const float limit = std::clamp(2 + 2.5F * quantile(steps.values, 0.25F), steepest_shading / 2,
                                 2 * steepest_shading);
  return mask_where(steps, [=](float step) { return step <= limit; });
}

// The sum of `measure(x, y)` over each patch.
template <typename Measure>
auto sum_by_patch(const Islands& patches, Measure measure) {
  std::vector<decltype(measure(0, 0))> sums(patches.list.size());
  for (int y = 0; y < patches.labels.height; ++y) {
    for (int x = 0; x < patches.labels.width; ++x) {
      if (const int label = patches.labels.at(x, y); label >= 0) {
        sums[label] += measure(x, y);
      }
    }
  }
  return sums;
}

// The plane through the known colours, by least squares.
Plane<Rgb> linear_trend(const Plane<Rgb>& colours, const Mask& known) {
  const auto for_known = [&](auto visit) {
    for_each_inside(known, [&](int x, int y) { visit(pixel_centre(x, y), colours.at(x, y)); });
  };
  const float count = std::max(area(known), 1);
  Vec2 centre;
  Rgb mean;
  for_known([&](Vec2 point, Rgb colour) {
    centre += point / count;
    mean += colour / count;
  });
  constexpr float least_variance = 30;  // so that a narrow strip implies no slope across itself
  Affine variance = {{least_variance, 0}, {0, least_variance}};
  Rgb with_x;
  Rgb with_y;
  for_known([&](Vec2 point, Rgb colour) {
    const Vec2 offset = point - centre;
    variance.x_axis += offset * (offset.x / count);
    variance.y_axis += offset * (offset.y / count);
    with_x += (colour - mean) * (offset.x / count);
    with_y += (colour - mean) * (offset.y / count);
  });
  const Affine solve = inverse(variance);
  return plane_of(colours.width, colours.height, [&](int x, int y) {
    const Vec2 offset = solve * (pixel_centre(x, y) - centre);
    return mean + with_x * offset.x + with_y * offset.y;
  });
}

// The known colours continued over the whole picture, keeping up their slope.
Plane<Rgb> continued(Plane<Rgb> colours, const Mask& known) {
  const Plane<Rgb> trend = linear_trend(colours, known);
  std::ranges::transform(colours.values, trend.values, colours.values.begin(), std::minus());
  colours = filled_in(std::move(colours), known);
  std::ranges::transform(colours.values, trend.values, colours.values.begin(), std::plus());
  return colours;
}

// How far `colour` is from `expected` in more or less light.
float distance_in_shade(Rgb colour, Rgb expected) {
  const float light = std::clamp(luma(colour) / std::max(luma(expected), 1.0F), 0.6F, 1.5F);
  return distance(colour, expected * light);
}

// Limbs, ruled lines and the edges of shadows divide the ground, so further patches join while they
// fit what is known, allowing for the light: a little, or much for one on the top or a side.
Mask with_fitting_patches(Mask known, const Islands& patches, const Plane<Rgb>& colours) {
  const std::vector<int> openings = sum_by_patch(
      patches, [&](int x, int y) { return y == 0 || x == 0 || x == colours.width - 1 ? 1 : 0; });
  for (int round = 0; round < most_rounds; ++round) {
    const Plane<Rgb> expected = continued(colours, known);
    const std::vector<float> misfits = sum_by_patch(patches, [&](int x, int y) {
      const bool is_open = openings[patches.labels.at(x, y)] > 0;
      const float error = distance(colours.at(x, y), expected.at(x, y));
      const float shaded = distance_in_shade(colours.at(x, y), expected.at(x, y));
      return is_open ? std::min(error / 3, shaded)
                     : std::max(error / 3, std::min(error, 2 * shaded));
    });
    Mask grown =
        united(known, mask_where(patches.labels, [&](int label) {
                 return label >= 0 && misfits[label] <= patch_tolerance * patches.list[label].area;
               }));
    if (grown == known) {
      break;
    }
    known = std::move(grown);
  }
  return known;
}

Rgb median_colour(const Plane<Rgb>& colours, const Mask& known) {
  const auto median = [&](float Rgb::* channel) {
    return quantile(values_inside(known, [&](int x, int y) { return colours.at(x, y).*channel; }),
                    0.5F);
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

// `model` is what the known pixels would be without grain.
Ground describe(const Plane<Rgb>& colours, Mask known, const Plane<Rgb>& model) {
  const Rgb typical = median_colour(colours, known);
  const auto spread_around = [&](const Plane<Rgb>& plane, float share) {
    const auto error = [&](int x, int y) {
      return distance(colours.at(x, y), clamped_at(plane, x, y));
    };
    return quantile(values_inside(known, error), share);
  };
  // A flat colour is known exactly, even where the figure's own shading blends into it.
  const Plane<Rgb> flat(1, 1, typical);
  const bool is_flat = spread_around(flat, 0.8F) <= flat_tolerance;
  Ground ground = {.colours = is_flat ? flat : model,
                   .typical = typical,
                   .kind = kind_of(typical, spread_around(model, 0.5F))};
  ground.support = area(known) > 0 ? support_of(ground.colours, colours) : 0;
  ground.seen = std::move(known);
  return ground;
}

Ground model_ground(const Plane<Rgb>& colours) {
  const auto ground_from = [&](const Mask& known) {
    return describe(colours, known, softened(softened(continued(colours, known))));
  };
  const Islands patches = find_islands(calm_pixels(colours), Touching::by_sides);
  const std::vector<float> borders =
      sum_by_patch(patches, [&](int x, int y) { return border_weight(colours, x, y); });
  const auto widest = std::ranges::max_element(borders) - borders.begin();
  Ground first =
      ground_from(mask_where(patches.labels, [=](int label) { return label == widest; }));
  if (patches.list.empty() || (first.colours.values.size() == 1 && first.support > 0.8F)) {
    return first;
  }
  return ground_from(with_fitting_patches(first.seen, patches, colours));
}

// A median of five along each axis, by brightness.
Plane<Rgb> without_fine_lines(Plane<Rgb> colours) {
  for (const int dx : {0, 1}) {
    const Plane<Rgb> source = colours;
    for (int y = 0; y < colours.height; ++y) {
      for (int x = 0; x < colours.width; ++x) {
        std::array<Rgb, 5> near;
        for (int i = -2; i <= 2; ++i) {
          near[i + 2] = clamped_at(source, x + i * dx, y + i * (1 - dx));
        }
        std::ranges::sort(near, {}, [](Rgb colour) { return luma(colour); });
        colours.at(x, y) = near[2];
      }
    }
  }
  return colours;
}

}  // namespace

Ground find_ground(const Image& picture) {
  const Plane<Rgb> colours = converted(shrunk_to_fit(picture, model_side), to_rgb);
  Ground ground = model_ground(colours);
  if (ground.support < 0.9F && ground.is_pale()) {
    // Squared paper has hardly a calm patch until its lines are gone.
    Ground unlined = model_ground(without_fine_lines(colours));
    if (unlined.support > std::max(ground.support + 0.05F, 0.8F)) {
      unlined.kind = ground.kind;
      return unlined;
    }
  }
  return ground;
}

}  // namespace pliant
