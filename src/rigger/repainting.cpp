#include "rigger/repainting.hpp"

#include <algorithm>
#include <queue>
#include <tuple>
#include <utility>

#include "pixels/colour.hpp"
#include "pixels/smooth.hpp"

namespace pliant {
namespace {

constexpr int painted_alpha = 128;

// What a paint program's rounding may do to a channel.
constexpr int colour_slack = 2;

constexpr auto four_neighbours =
    std::to_array<std::pair<int, int>>({{-1, 0}, {1, 0}, {0, -1}, {0, 1}});

Shown nearest_part(Rgba pixel) {
  if (pixel.a < painted_alpha) {
    return Shown::background;
  }
  const auto* nearest = std::ranges::min_element(
      shown_infos.begin() + 1, shown_infos.end(), {}, [&](const ShownInfo& info) {
        const Rgb difference = to_rgb(info.colour) - to_rgb(pixel);
        return dot(difference, difference);
      });
  return static_cast<Shown>(nearest - shown_infos.begin());
}

// A mix of two parts' colours may be nearest to a third, so it says nothing by itself.
bool is_mixed(const Image& painted, int x, int y, Shown nearest) {
  const Rgba pixel = painted.at(x, y);
  if (nearest == Shown::background ||
      channel_difference(pixel, colour_of(nearest)) <= colour_slack) {
    return false;
  }
  return std::ranges::any_of(four_neighbours, [&](const auto& step) {
    const Rgba beside = clamped_at(painted, x + 2 * step.first, y + 2 * step.second);
    return channel_difference(pixel, beside) > colour_slack;
  });
}

}  // namespace

Plane<Shown> read_parts(const Image& painted) {
  Plane<Shown> parts = converted(painted, nearest_part);
  Mask mixed =
      mask_like(parts, [&](int x, int y) { return is_mixed(painted, x, y, parts.at(x, y)); });

  // The parts grow into the mixed pixels, the best match of colour first.
  using Claim = std::tuple<float, int, int, Shown>;
  std::priority_queue<Claim, std::vector<Claim>, std::greater<>> claims;
  const auto claim_around = [&](int x, int y) {
    const Shown part = parts.at(x, y);
    for (const auto& [dx, dy] : four_neighbours) {
      if (mixed.at_or(x + dx, y + dy) != 0) {
        const Rgb colour = to_rgb(painted.at(x + dx, y + dy));
        claims.emplace(distance(colour, to_rgb(colour_of(part))), x + dx, y + dy, part);
      }
    }
  };
  for (int y = 0; y < parts.height; ++y) {
    for (int x = 0; x < parts.width; ++x) {
      if (mixed.at(x, y) == 0 && parts.at(x, y) != Shown::background) {
        claim_around(x, y);
      }
    }
  }
  while (!claims.empty()) {
    const auto [mismatch, x, y, part] = claims.top();
    claims.pop();
    if (std::exchange(mixed.at(x, y), 0) != 0) {
      parts.at(x, y) = part;
      claim_around(x, y);
    }
  }
  return parts;
}

void repaint_parts(const Image& figure, const Plane<Shown>& painted, PartMap& parts) {
  if (parts.pixels.empty()) {
    parts.pixels = converted(figure, [](Rgba pixel) {
      return pixel.a >= painted_alpha ? Shown::body : Shown::background;
    });
    parts.confidence[static_cast<std::size_t>(Shown::body)] = 0.3F;
  }
  PerShown confidence = {};
  for (std::size_t i = 0; i < figure.values.size(); ++i) {
    const bool is_painted = painted.values[i] != Shown::background && figure.values[i].a > 0;
    if (is_painted) {
      parts.pixels.values[i] = painted.values[i];
    }
    const auto part = static_cast<std::size_t>(parts.pixels.values[i]);
    confidence[part] = std::max(confidence[part], is_painted ? 1 : parts.confidence[part]);
  }
  parts.confidence = confidence;
}

}  // namespace pliant
