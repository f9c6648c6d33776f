// One row of a picture while it is being drawn, and the two implementations that draw it.
//
// Most pixels lie wholly inside or outside each triangle, and need just one colour. Only a pixel
// that an edge crosses is split into samples. What covers the whole of it afterwards gathers in the
// one colour again, in front of the samples, so filling a triangle never asks which pixels are
// split.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/screen_triangle.hpp"

namespace pliant {

// Premultiplied red, green and blue from 0 to 255, then alpha from 0 to 1.
using Premultiplied = std::array<float, 4>;
inline constexpr int alpha_channel = 3;

// A number for each of a pixel's samples.
using PerSample = std::array<float, sample_count>;

// Where the samples lie in a pixel: no two share a row or a column. It is the standard pattern of
// GPUs, moved half a step so that none lies on the pixel's border.
inline constexpr PerSample sample_x = [] {
  PerSample columns = {1, 8, 4, 11, 15, 7, 3, 12, 0, 9, 5, 13, 2, 10, 6, 14};
  for (float& column : columns) {
    column = (column + 0.5F) / sample_count;
  }
  return columns;
}();
inline constexpr PerSample sample_y = [] {
  PerSample rows;
  for (int i = 0; i < sample_count; ++i) {
    rows[i] = (static_cast<float>(i) + 0.5F) / sample_count;
  }
  return rows;
}();

// Places on a page are rounded to 1/128 texel. That absorbs the error in a float uv, even on the
// largest page, so that a picture drawn at its own size comes back exact.
inline constexpr int subtexel_bits = 7;
inline constexpr int subtexels = 1 << subtexel_bits;

// From the corner of a page to the centre of its first texel, less the half step that makes
// truncation round to nearest.
inline constexpr float first_texel_centre = subtexels / 2.0F - 0.5F;

// Takes the lack of light in a texel, which is in 255ths of 255ths, to a share of a dark colour.
inline float dark_gain(int dark) { return static_cast<float>(dark) / (255 * 255); }

// Anything fainter rounds to nothing.
inline constexpr float least_alpha = 0.5F / 255;

struct alignas(64) Samples {
  std::array<PerSample, 4> channels;
};

// A row of each channel, with room for a whole vector past the end.
using Channels = std::array<std::vector<float>, 4>;

inline Premultiplied pixel_of(const Channels& channels, int x) {
  return {channels[0][x], channels[1][x], channels[2][x], channels[3][x]};
}

inline void set_pixel(Channels& channels, int x, const Premultiplied& color) {
  for (int channel = 0; channel < 4; ++channel) {
    channels[channel][x] = color[channel];
  }
}

struct Scanline {
  explicit Scanline(int columns);

  void clear(Rgba background);
  void load(std::span<const Rgba> pixels);

  // Marks a pixel as split. True if it was whole until now.
  bool split(int x) {
    if (is_split[x] != 0) {
      return false;
    }
    is_split[x] = 1;
    split_pixels.push_back(x);
    return true;
  }

  // Blends the average of each split pixel's samples in behind its colour, which is then final.
  void merge_samples();

  int width = 0;
  Channels colors;
  Channels shaded;  // scratch: the triangle being drawn
  std::vector<std::uint8_t> is_split;
  std::vector<int> split_pixels;
  std::vector<Samples> samples;  // meaningful where is_split
};

// On each line of samples, the first pixel whose sample is in a triangle, and the first after it
// whose sample is not.
struct Crossings {
  PerSample in;
  PerSample out;
};

// The pixels of a row that a triangle touches, and among them those that it covers wholly.
struct Reach {
  int begin = 0;
  int whole_begin = 0;
  int whole_end = 0;
  int end = 0;
};

// From where the lines of samples enter a triangle (first and last) and leave it (first and last).
inline Reach reach_of(float first_in, float last_in, float first_out, float last_out) {
  const auto end = static_cast<int>(last_out);
  if (last_in >= first_out) {
    return {static_cast<int>(first_in), end, end, end};
  }
  return {static_cast<int>(first_in), static_cast<int>(last_in), static_cast<int>(first_out), end};
}

// Blends line.shaded over the reach, in any mode but the normal one.
void blend_shaded(BlendMode mode, const Crossings& crossings, Reach reach, Scanline& line);

// Both painters do the same arithmetic in the same order, and so give the same bytes.
struct Painter {
  // Blends row y of a triangle over the line.
  void (*paint)(const ScreenTriangle& triangle, int y, Scanline& line);
  // Rounds a line, whose samples are merged, to straight alpha.
  void (*write)(const Scanline& line, std::span<Rgba> pixels);
};

Painter reference_painter();
Painter vector_painter();

}  // namespace pliant
