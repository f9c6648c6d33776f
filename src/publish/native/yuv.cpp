#include "publish/native/yuv.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "pixels/rect.hpp"

namespace pliant {
namespace {

// BT.709 in 65536ths, scaled to 219 steps of luma and 224 of chroma.
using YuvWeights = std::array<int, 3>;
constexpr YuvWeights luma_weights = {11966, 40254, 4064};
constexpr YuvWeights blue_weights = {-6596, -22188, 28784};
constexpr YuvWeights red_weights = {28784, -26145, -2639};

constexpr int bleed_block = 8;
constexpr int bleed_reach = 2;

Image with_even_sides(Image frame) {
  if (frame.width % 2 == 0 && frame.height % 2 == 0) {
    return frame;
  }
  Image even(frame.width + frame.width % 2, frame.height + frame.height % 2);
  for (int y = 0; y < even.height; ++y) {
    const std::span<const Rgba> row = frame.row(std::min(y, frame.height - 1));
    std::ranges::copy(row, even.row(y).begin());
    even.row(y).back() = row.back();
  }
  return even;
}

// Weighted by alpha. None where nothing shows.
std::optional<Rgba> mean_color(const Image& image, Rect area) {
  std::array<int, 4> sums = {};
  for (int y = area.y; y < area.bottom(); ++y) {
    for (const Rgba pixel : image.row(y).subspan(area.x, area.width)) {
      sums[0] += pixel.r * pixel.a;
      sums[1] += pixel.g * pixel.a;
      sums[2] += pixel.b * pixel.a;
      sums[3] += pixel.a;
    }
  }
  if (sums[3] == 0) {
    return std::nullopt;
  }
  const auto mean = [&](int channel) { return static_cast<std::uint8_t>(sums[channel] / sums[3]); };
  return Rgba{mean(0), mean(1), mean(2), 0};
}

// A codec blurs colour across an edge, so the black of clear pixels would show as a dark fringe.
// Those near an edge take the colour of what is around them.
void bleed_edges(Image& image) {
  for (int top = 0; top < image.height; top += bleed_block) {
    for (int left = 0; left < image.width; left += bleed_block) {
      const Rect block = intersection({left, top, bleed_block, bleed_block}, whole(image));
      const std::optional<Rgba> color =
          mean_color(image, intersection(grown(block, bleed_reach), whole(image)));
      for (int y = top; color && y < block.bottom(); ++y) {
        std::ranges::replace(image.row(y).subspan(left, block.width), 0, *color, &Rgba::a);
      }
    }
  }
}

void put_luma(std::span<const Rgba> row, std::uint8_t* target) {
  constexpr int offset = (16 << 16) + (1 << 15);
  std::ranges::transform(row, target, [](Rgba pixel) {
    const auto [r, g, b] = luma_weights;
    return static_cast<std::uint8_t>((r * pixel.r + g * pixel.g + b * pixel.b + offset) >> 16);
  });
}

void put_chroma(std::span<const Rgba> upper, std::span<const Rgba> lower, std::uint8_t* blue,
                std::uint8_t* red) {
  constexpr int offset = (128 << 18) + (1 << 17);
  for (std::size_t x = 0; x < upper.size() / 2; ++x) {
    const auto sum = [&](std::uint8_t Rgba::* channel) {
      return upper[2 * x].*channel + upper[2 * x + 1].*channel + lower[2 * x].*channel +
             lower[2 * x + 1].*channel;
    };
    const YuvWeights color = {sum(&Rgba::r), sum(&Rgba::g), sum(&Rgba::b)};
    const auto weighted = [&](const YuvWeights& by) {
      return static_cast<std::uint8_t>(
          (by[0] * color[0] + by[1] * color[1] + by[2] * color[2] + offset) >> 18);
    };
    blue[x] = weighted(blue_weights);
    red[x] = weighted(red_weights);
  }
}

// `even` has even sides. Luma and alpha are cut to `size`.
std::vector<std::uint8_t> yuv_planes(const Image& even, Rect size, bool has_alpha) {
  const std::size_t width = size.width;
  const std::size_t full = width * size.height;
  const std::size_t quarter = even.values.size() / 4;
  std::vector<std::uint8_t> planes(full + 2 * quarter + (has_alpha ? full : 0));
  for (int y = 0; y < size.height; ++y) {
    const std::span<const Rgba> row = even.row(y).first(width);
    put_luma(row, &planes[y * width]);
    if (has_alpha) {
      std::ranges::transform(row, &planes[full + 2 * quarter + y * width], &Rgba::a);
    }
    if (y % 2 == 0) {
      const std::size_t start = full + static_cast<std::size_t>(y / 2) * (even.width / 2);
      put_chroma(even.row(y), even.row(y + 1), &planes[start], &planes[start + quarter]);
    }
  }
  return planes;
}

}  // namespace

std::vector<std::uint8_t> video_planes(Image frame, PlaneLayout layout) {
  const Rect size = whole(frame);
  if (layout.has_alpha) {
    bleed_edges(frame);
  }
  const Image even = with_even_sides(std::move(frame));
  return yuv_planes(even, layout.is_even ? whole(even) : size, layout.has_alpha);
}

}  // namespace pliant
