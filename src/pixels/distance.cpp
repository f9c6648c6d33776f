// Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions", 2012.
#include <algorithm>
#include <cmath>

#include "pixels/mask.hpp"

namespace pliant {
namespace {

// Distances to the nearest inside pixel of the same column.
Plane<float> vertical_distances(const Mask& mask) {
  const auto far = static_cast<float>(mask.width + mask.height);
  Plane<float> result(mask.width, mask.height);
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      const float from_above = y > 0 ? result.at(x, y - 1) + 1 : far;
      result.at(x, y) = mask.at(x, y) != 0 ? 0 : from_above;
    }
  }
  for (int y = mask.height - 2; y >= 0; --y) {
    for (int x = 0; x < mask.width; ++x) {
      result.at(x, y) = std::min(result.at(x, y), result.at(x, y + 1) + 1);
    }
  }
  return result;
}

// The squared distance to one column's nearest pixel, as a function of x.
struct Parabola {
  double column = 0;
  double height = 0;
  double lowest_from = 0;
};

double crossing(const Parabola& a, const Parabola& b) {
  const double rise = (b.height + b.column * b.column) - (a.height + a.column * a.column);
  return rise / (2 * (b.column - a.column));
}

// Replaces a row of vertical distances with the lower envelope of their parabolas.
void spread_along_row(std::span<float> row, std::vector<Parabola>& envelope) {
  envelope.clear();
  for (std::size_t x = 0; x < row.size(); ++x) {
    Parabola next = {static_cast<double>(x), static_cast<double>(row[x]) * row[x]};
    while (!envelope.empty() && crossing(envelope.back(), next) <= envelope.back().lowest_from) {
      envelope.pop_back();
    }
    next.lowest_from = envelope.empty() ? 0 : crossing(envelope.back(), next);
    envelope.push_back(next);
  }
  std::size_t lowest = 0;
  for (std::size_t x = 0; x < row.size(); ++x) {
    while (lowest + 1 < envelope.size() && envelope[lowest + 1].lowest_from < x) {
      ++lowest;
    }
    const double across = x - envelope[lowest].column;
    row[x] = std::sqrt(static_cast<float>(across * across + envelope[lowest].height));
  }
}

}  // namespace

Plane<float> distance_to(const Mask& mask) {
  Plane<float> result = vertical_distances(mask);
  std::vector<Parabola> envelope;
  for (int y = 0; y < mask.height && mask.width > 0; ++y) {
    spread_along_row(result.row(y), envelope);
  }
  return result;
}

}  // namespace pliant
