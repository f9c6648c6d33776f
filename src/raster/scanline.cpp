#include "raster/scanline.hpp"

#include <algorithm>

namespace pliant {
namespace {

Premultiplied premultiplied(Rgba pixel) {
  const float alpha = pixel.a / 255.0F;
  return {pixel.r * alpha, pixel.g * alpha, pixel.b * alpha, alpha};
}

// Adds by halves, which is exact when the values are equal.
float average(const PerSample& values) {
  std::array<float, 4> sums;
  for (int i = 0; i < 4; ++i) {
    sums[i] = (values[i] + values[i + 4]) + (values[i + 8] + values[i + 12]);
  }
  return ((sums[0] + sums[2]) + (sums[1] + sums[3])) / sample_count;
}

}  // namespace

Scanline::Scanline(int columns) : width(columns), is_split(columns), samples(columns) {
  colors.fill(std::vector<float>(columns + sample_count));
  shaded = colors;
  split_pixels.reserve(columns);
}

void Scanline::clear(Rgba background) {
  const Premultiplied color = premultiplied(background);
  for (int channel = 0; channel < 4; ++channel) {
    std::ranges::fill(colors[channel], color[channel]);
  }
}

void Scanline::load(std::span<const Rgba> pixels) {
  for (std::size_t x = 0; x < pixels.size(); ++x) {
    set_pixel(colors, static_cast<int>(x), premultiplied(pixels[x]));
  }
}

void Scanline::merge_samples() {
  for (const int x : split_pixels) {
    const float through = 1 - colors[alpha_channel][x];
    for (int channel = 0; channel < 4; ++channel) {
      colors[channel][x] += average(samples[x].channels[channel]) * through;
    }
    is_split[x] = 0;
  }
  split_pixels.clear();
}

}  // namespace pliant
