// The painter in plain scalar code: what vector_painter.cpp must equal.
#include <algorithm>
#include <cmath>

#include "pixels/colour.hpp"
#include "raster/scanline.hpp"

namespace pliant {
namespace {

float crossing(const Edge& edge, int y, int sample) {
  const float x = edge.x_at(y) + sample_y[sample] * narrowed(edge.slope);
  return std::ceil(std::clamp(x, edge.min_x, edge.max_x) - sample_x[sample]);
}

Crossings crossings_of(const ScreenTriangle& triangle, int y, int width) {
  Crossings crossings;
  for (int sample = 0; sample < sample_count; ++sample) {
    const int line = y * sample_count + sample;
    const Edge& short_edge = line < triangle.middle_line ? triangle.upper : triangle.lower;
    const float a = crossing(triangle.tall, y, sample);
    const float b = crossing(short_edge, y, sample);
    const bool crosses = line >= triangle.top_line && line < triangle.bottom_line;
    crossings.in[sample] = crosses ? std::min(a, b) : static_cast<float>(width);
    crossings.out[sample] = crosses ? std::max(a, b) : 0;
  }
  return crossings;
}

// The two texels around a place along one axis.
struct Neighbours {
  int first = 0;
  int second = 0;
  float second_share = 0;
};

Neighbours neighbours(float place, int size) {
  const float exact = place * static_cast<float>(size * subtexels) - first_texel_centre;
  const auto fixed = static_cast<int>(std::clamp<float>(exact, 0, (size - 1) * subtexels));
  const int first = fixed / subtexels;
  return {first, std::min(first + 1, size - 1), static_cast<float>(fixed % subtexels) / subtexels};
}

void add_texel(Rgba texel, float share, Premultiplied& sum) {
  const float weight = share * texel.a;
  sum[0] += weight * texel.r;
  sum[1] += weight * texel.g;
  sum[2] += weight * texel.b;
  sum[3] += weight;
}

void add_bilinear(const Image& image, float u, float v, float share, Premultiplied& sum) {
  const Neighbours x = neighbours(u, image.width);
  const Neighbours y = neighbours(v, image.height);
  const float upper = (1 - y.second_share) * share;
  const float lower = y.second_share * share;
  add_texel(image.at(x.first, y.first), (1 - x.second_share) * upper, sum);
  add_texel(image.at(x.second, y.first), x.second_share * upper, sum);
  add_texel(image.at(x.first, y.second), (1 - x.second_share) * lower, sum);
  add_texel(image.at(x.second, y.second), x.second_share * lower, sum);
}

float after(const Ramp& ramp, int steps) {
  return std::clamp(ramp.start + steps * ramp.step, ramp.min, ramp.max);
}

Premultiplied shade(const ScreenTriangle& triangle, const Ramps& ramps, int steps) {
  const float u = after(ramps.u, steps);
  const float v = after(ramps.v, steps);
  Premultiplied color = {};
  add_bilinear(*triangle.fine, u, v, 1 - triangle.coarse_share, color);
  if (triangle.coarse != nullptr) {
    add_bilinear(*triangle.coarse, u, v, triangle.coarse_share, color);
  }
  const std::array<int, 4> dark = {triangle.dark.r, triangle.dark.g, triangle.dark.b, 0};
  Premultiplied tinted = {};
  for (int channel = 0; channel < 4; ++channel) {
    tinted[channel] = color[channel] * after(ramps.tint[channel], steps);
    if (dark[channel] != 0) {
      tinted[channel] += (color[alpha_channel] * 255 - color[channel]) * dark_gain(dark[channel]);
    }
  }
  return tinted;
}

void blend_whole(const Premultiplied& color, int x, Scanline& line) {
  for (int channel = 0; channel < 4; ++channel) {
    float& behind = line.colors[channel][x];
    behind = color[channel] + behind * (1 - color[alpha_channel]);
  }
}

void blend_samples(const Premultiplied& color, const Crossings& crossings, int x, Scanline& line) {
  if (color == Premultiplied{}) {
    return;
  }
  if (line.split(x)) {
    line.samples[x] = {};
  }
  const float through = 1 - line.colors[alpha_channel][x];
  for (int channel = 0; channel < 4; ++channel) {
    for (int sample = 0; sample < sample_count; ++sample) {
      float& value = line.samples[x].channels[channel][sample];
      value = line.colors[channel][x] + value * through;
      if (x >= crossings.in[sample] && x < crossings.out[sample]) {
        value = color[channel] + value * (1 - color[alpha_channel]);
      }
    }
    line.colors[channel][x] = 0;
  }
}

void paint(const ScreenTriangle& triangle, int y, Scanline& line) {
  const Crossings crossings = crossings_of(triangle, y, line.width);
  const auto [first_in, last_in] = std::ranges::minmax(crossings.in);
  const auto [first_out, last_out] = std::ranges::minmax(crossings.out);
  const Reach reach = reach_of(first_in, last_in, first_out, last_out);

  const Ramps ramps = ramps_from(triangle, reach.begin, y);
  for (int x = reach.begin; x < reach.end; ++x) {
    set_pixel(line.shaded, x, shade(triangle, ramps, x - reach.begin));
  }
  if (triangle.blend != BlendMode::normal) {
    blend_shaded(triangle.blend, crossings, reach, line);
    return;
  }
  for (int x = reach.begin; x < reach.end; ++x) {
    const Premultiplied color = pixel_of(line.shaded, x);
    if (x >= reach.whole_begin && x < reach.whole_end) {
      blend_whole(color, x, line);
    } else {
      blend_samples(color, crossings, x, line);
    }
  }
}

void write(const Scanline& line, std::span<Rgba> pixels) {
  const auto& [red, green, blue, alpha] = line.colors;
  for (int x = 0; x < line.width; ++x) {
    if (alpha[x] < least_alpha) {
      pixels[x] = {};
      continue;
    }
    const float gain = 1 / alpha[x];
    pixels[x] = {to_byte(red[x] * gain), to_byte(green[x] * gain), to_byte(blue[x] * gain),
                 to_byte(alpha[x] * 255)};
  }
}

}  // namespace

Painter reference_painter() { return {paint, write}; }

}  // namespace pliant
