// Colour models and an edge-aware cut improve each other in turn: Rother, Kolmogorov and Blake,
// "GrabCut", 2004. The first guess is from Zhang and others, "Minimum Barrier Salient Object
// Detection at 80 FPS", 2015.
#include "rigger/background/guess.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "pixels/colour.hpp"
#include "pixels/mask.hpp"
#include "pixels/quantile.hpp"
#include "pixels/resize.hpp"
#include "pixels/smooth.hpp"
#include "rigger/background/coverage.hpp"
#include "rigger/background/min_cut.hpp"

namespace pliant {
namespace {

constexpr int coarse_side = 220;
constexpr int fine_side = 640;
constexpr int rounds = 5;

// Pulls on a pixel, where a pixel of boundary in flat colour costs 1.
constexpr float colour_pull = 0.3F;
constexpr float salience_pull = 0.3F;
constexpr float rim_pull = 1;
constexpr float certain = 4;

// Below 1, since scenery left on the figure is a smaller fault than a missing limb.
constexpr float scene_odds = 0.6F;

// From 0 on the upright centre line to 1 at the sides.
float off_centre(const Image& picture, int x) {
  return std::abs((2 * x + 1.0F) / picture.width - 1);
}

// The top corners and most of the sides are taken to be background; a figure may touch the rest.
bool is_on_rim(const Image& picture, int x, int y) {
  const bool on_side = x == 0 || x == picture.width - 1;
  const bool above_head = off_centre(picture, x) < 0.5F;
  return (y == 0 && !above_head) || (on_side && y < 0.8F * picture.height);
}

// For each pixel, the least range of `channel` on any path from the rim.
Plane<float> barriers(const Image& picture, std::uint8_t Rgba::* channel) {
  struct Range {
    int low = 0;
    int high = 256;
  };
  Plane<Range> ranges(picture.width, picture.height);
  const auto count = static_cast<int>(picture.values.size());
  for (const int step : {1, -1, 1, -1}) {
    for (int i = step > 0 ? 0 : count - 1; i >= 0 && i < count; i += step) {
      const int x = i % picture.width;
      const int y = i / picture.width;
      const int value = picture.values[i].*channel;
      Range& best = ranges.values[i];
      best = is_on_rim(picture, x, y) ? Range{value, value} : best;
      for (const Range from : {ranges.at_or(x - step, y), ranges.at_or(x, y - step)}) {
        const Range through = {std::min(from.low, value), std::max(from.high, value)};
        best = through.high - through.low < best.high - best.low ? through : best;
      }
    }
  }
  return converted(ranges, [](Range range) { return static_cast<float>(range.high - range.low); });
}

// From 0 to 1: high behind strong edges and near the upright centre line.
Plane<float> salience_of(const Image& picture) {
  Plane<float> salience(picture.width, picture.height);
  for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
    std::ranges::transform(salience.values, barriers(picture, channel).values,
                           salience.values.begin(), std::plus());
  }
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const float aside = off_centre(picture, x);
      salience.at(x, y) *= 1 - 0.8F * aside * aside;
    }
  }
  const float high = std::max(quantile(salience.values, 0.75F), 1.0F);
  return converted(salience, [=](float value) { return std::min(value / high, 1.0F); });
}

// How often each colour occurs, by weight, as a blurred histogram that sums to 1.
class Palette {
 public:
  Palette(const Image& picture, const Plane<float>& weights) {
    float total = 1e-3F;
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
      shares_[bin_of(picture.values[i])] += weights.values[i];
      total += weights.values[i];
    }
    for (const int stride : {1, levels, levels * levels}) {
      blur(stride);
    }
    for (float& share : shares_) {
      share /= total;
    }
  }

  float share(Rgba colour) const { return shares_[bin_of(colour)]; }

 private:
  static constexpr int levels = 32;

  static int bin_of(Rgba colour) {
    const auto level = [](int value) { return value * levels / 256; };
    return (level(colour.r) * levels + level(colour.g)) * levels + level(colour.b);
  }

  void blur(int stride) {
    const std::vector<float> sharp = shares_;
    for (int bin = 0; bin < levels * levels * levels; ++bin) {
      const int level = bin / stride % levels;
      const float below = sharp[level > 0 ? bin - stride : bin];
      const float above = sharp[level < levels - 1 ? bin + stride : bin];
      shares_[bin] = (below + 2 * sharp[bin] + above) / 4;
    }
  }

  std::vector<float> shares_ = std::vector<float>(levels * levels * levels);
};

// From -1 to 1: whether each colour is commoner in the background or in the figure.
Plane<float> colour_votes(const Image& picture, const Plane<float>& coverage) {
  const Palette figure(picture, coverage);
  // What was left out near the middle may well be figure, and must not speak for the scene.
  const Plane<float> scenery = plane_of(picture.width, picture.height, [&](int x, int y) {
    const float aside = off_centre(picture, x);
    return (1 - coverage.at(x, y)) * (0.1F + aside * aside) * (1.3F - 1.0F * y / picture.height);
  });
  const Palette scene(picture, scenery);
  return converted(picture, [&](Rgba colour) {
    const float ours = figure.share(colour);
    const float theirs = scene_odds * scene.share(colour);
    return (ours - theirs) / (ours + theirs + 1e-6F);
  });
}

Mask coarse_guess(const Image& picture) {
  const Plane<float> salience = salience_of(picture);
  Plane<float> coverage =
      converted(salience, [](float value) { return std::clamp(4 * value - 2, 0.0F, 1.0F); });
  Mask figure;
  for (int round = 0; round < rounds; ++round) {
    Plane<float> pull = colour_votes(picture, coverage);
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        const float vote = colour_pull * pull.at(x, y) + salience_pull * (salience.at(x, y) - 0.5F);
        pull.at(x, y) = is_on_rim(picture, x, y) ? -rim_pull : vote;
      }
    }
    const Mask largest = largest_island(covered(min_cut(picture, pull, coverage, 80)));
    figure = with_holes_filled(largest, area(largest) / 30);
    coverage = as_coverage(figure);
  }
  return figure;
}

// Cuts again on a larger copy, but only near the edge that is already known.
Plane<float> refined(const Image& picture, const Mask& coarse) {
  const Plane<float> known = as_coverage(coarse);
  const Plane<float> blurred = softened(softened(known));
  const Plane<float> coverage = plane_of(picture.width, picture.height, [&](int x, int y) {
    return stretched_at(blurred, picture, x, y);
  });
  Plane<float> pull = colour_votes(picture, as_coverage(covered(coverage)));
  for (std::size_t i = 0; i < pull.values.size(); ++i) {
    const float lean = 2 * coverage.values[i] - 1;
    pull.values[i] =
        std::abs(lean) > 0.97F ? certain * lean : colour_pull * pull.values[i] + 0.1F * lean;
  }
  return softened(as_coverage(covered(min_cut(picture, pull, coverage, 40))));
}

// A real figure is bounded by edges that are stronger than the picture's at large.
bool is_convincing(const Image& picture, const Mask& figure) {
  const float share = static_cast<float>(area(figure)) / figure.values.size();
  std::vector<float> across;
  std::vector<float> everywhere;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 1; x + 2 < picture.width; ++x) {
      everywhere.push_back(channel_difference(picture.at(x - 1, y), picture.at(x + 2, y)));
      if (figure.at(x, y) != figure.at(x + 1, y)) {
        across.push_back(everywhere.back());
      }
    }
  }
  return share > 0.05F && share < 0.85F &&
         quantile(across, 0.5F) > 12 + 1.3F * quantile(everywhere, 0.5F);
}

}  // namespace

std::optional<Plane<float>> guess_figure(const Image& picture) {
  const Image small = shrunk_to_fit(picture, coarse_side);
  const Mask figure = coarse_guess(small);
  if (!is_convincing(small, figure)) {
    return std::nullopt;
  }
  return refined(shrunk_to_fit(picture, fine_side), figure);
}

}  // namespace pliant
