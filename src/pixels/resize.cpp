#include "pixels/resize.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "pixels/colour.hpp"

namespace pliant {
namespace {

// The source pixels that one target pixel covers along an axis, and its share of each.
struct Footprint {
  int first = 0;
  std::vector<float> shares;
};

std::vector<Footprint> footprints(int source_size, int target_size) {
  const double step = static_cast<double>(source_size) / target_size;
  std::vector<Footprint> result(target_size);
  for (int i = 0; i < target_size; ++i) {
    const double from = i * step;
    const double to = std::min<double>(from + step, source_size);
    result[i].first = static_cast<int>(from);
    for (int pixel = result[i].first; pixel < to; ++pixel) {
      const double covered = std::min<double>(to, pixel + 1) - std::max<double>(from, pixel);
      result[i].shares.push_back(static_cast<float>(covered / step));
    }
  }
  return result;
}

// Red, green and blue times alpha, then alpha.
using Sum = std::array<float, 4>;

void add_row(std::span<const Rgba> row, float row_share, std::span<const Footprint> columns,
             std::span<Sum> sums) {
  for (std::size_t x = 0; x < columns.size(); ++x) {
    const Rgba* pixel = &row[columns[x].first];
    for (const float share : columns[x].shares) {
      const float weight = share * row_share * pixel->a;
      sums[x][0] += weight * pixel->r;
      sums[x][1] += weight * pixel->g;
      sums[x][2] += weight * pixel->b;
      sums[x][3] += weight;
      ++pixel;
    }
  }
}

Rgba mean_pixel(const Sum& sum) {
  if (sum[3] < 0.5F) {
    return {};
  }
  return {to_byte(sum[0] / sum[3]), to_byte(sum[1] / sum[3]), to_byte(sum[2] / sum[3]),
          to_byte(sum[3])};
}

}  // namespace

Image resized(const Image& image, int width, int height) {
  const std::vector<Footprint> columns = footprints(image.width, width);
  const std::vector<Footprint> rows = footprints(image.height, height);
  Image result(width, height);
  std::vector<Sum> sums(width);
  for (int y = 0; y < height; ++y) {
    std::ranges::fill(sums, Sum{});
    int source_y = rows[y].first;
    for (const float share : rows[y].shares) {
      add_row(image.row(source_y++), share, columns, sums);
    }
    std::ranges::transform(sums, result.row(y).begin(), mean_pixel);
  }
  return result;
}

Image shrunk_to_fit(const Image& image, int max_side) {
  const int longest = std::max(image.width, image.height);
  if (longest <= max_side) {
    return image;
  }
  const auto shrink = [&](int side) {
    return std::max(1, static_cast<int>(std::lround(1.0 * side * max_side / longest)));
  };
  return resized(image, shrink(image.width), shrink(image.height));
}

Mask coarsened(const Mask& mask, int factor) {
  Mask result((mask.width + factor - 1) / factor, (mask.height + factor - 1) / factor);
  for_each_inside(mask, [&](int x, int y) { result.at(x / factor, y / factor) = 255; });
  return result;
}

}  // namespace pliant
