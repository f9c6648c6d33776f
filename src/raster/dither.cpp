// Ordered dithering: B. Bayer, "An optimum method for two-level rendition of continuous-tone
// pictures", 1973.
#include "raster/dither.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace pliant {
namespace {

constexpr int pattern_side = 4;
constexpr int pattern_cells = pattern_side * pattern_side;
constexpr std::array<std::uint8_t, pattern_cells> pattern = {0, 8,  2, 10, 12, 4, 14, 6,
                                                             3, 11, 1, 9,  15, 7, 13, 5};

// In the units of ColorPoint. A smaller error can't be seen, and a pattern would only cost bytes.
constexpr float least_dithered_error = 1.5F;

// A pattern of colours further apart than this reads as specks, not as a shade between them.
constexpr float max_pattern_contrast = 16;

// Two colours make a line that seldom passes right through a third. Their pattern is used only if
// it leaves at most this share of the squared error.
constexpr float max_error_left = 0.5F;

constexpr int cache_bits = 18;

// Fibonacci hashing: similar colours land far apart.
std::uint32_t cache_slot(Rgba color) { return rgb_key(color) * 0x9E3779B1U >> (32 - cache_bits); }

ColorPoint between(const ColorPoint& from, const ColorPoint& to, float share) {
  return {from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share,
          from[2] + (to[2] - from[2]) * share};
}

}  // namespace

Ditherer::Ditherer(Palette palette) : palette_(std::move(palette)), cache_(1 << cache_bits) {
  for (const Rgba color : palette_) {
    std::vector<Partner>& partners = partners_.emplace_back();
    for (std::size_t index = 0; index < palette_.size(); ++index) {
      const ColorPoint other = point_of(palette_[index]);
      const float gap = squared_distance(point_of(color), other);
      if (gap > 0 && gap <= max_pattern_contrast * max_pattern_contrast) {
        partners.push_back({other, gap, static_cast<std::uint8_t>(index)});
      }
    }
  }
}

IndexedImage Ditherer::indexed(const Image& image) {
  IndexedImage result(image.width, image.height, clear_index);
  if (palette_.empty()) {
    return result;
  }
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Rgba color = image.at(x, y);
      if (color.a < least_shown_alpha) {
        continue;
      }
      color.a = 255;
      Mix& mix = cache_[cache_slot(color)];
      if (mix.color != color) {
        mix = mix_for(color);
      }
      const int cell = pattern[y % pattern_side * pattern_side + x % pattern_side];
      result.at(x, y) = cell < mix.other_cells ? mix.other : mix.nearest;
    }
  }
  return result;
}

Ditherer::Mix Ditherer::mix_for(Rgba color) const {
  const ColorPoint wanted = point_of(color);
  Mix mix = {color, static_cast<std::uint8_t>(nearest_color(palette_, wanted))};
  const ColorPoint nearest = point_of(palette_[mix.nearest]);
  const float plain_error = squared_distance(wanted, nearest);
  if (plain_error < least_dithered_error * least_dithered_error) {
    return mix;
  }
  float best_error = plain_error * max_error_left;
  for (const auto& [other, gap, index] : partners_[mix.nearest]) {
    // Where the wanted colour falls on the line between the two, by the law of cosines.
    const float share = (plain_error + gap - squared_distance(wanted, other)) / (2 * gap);
    const float cells = std::round(std::max(share, 0.0F) * pattern_cells);
    const float error = squared_distance(wanted, between(nearest, other, cells / pattern_cells));
    if (error < best_error) {
      best_error = error;
      mix.other = index;
      mix.other_cells = static_cast<std::uint8_t>(cells);
    }
  }
  return mix;
}

}  // namespace pliant
