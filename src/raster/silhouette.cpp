// Danielsson, "Euclidean Distance Mapping", 1980: each pixel learns of its nearest point from its
// neighbours. Here the points lie between the pixels, so that a slanted edge has no steps.
#include "raster/silhouette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "pixels/rect.hpp"

namespace pliant {
namespace {

constexpr float edge_alpha = 127.5F;
constexpr Vec2 nowhere = {1e9F, 1e9F};

float squared_distance(Vec2 a, Vec2 b) { return dot(a - b, a - b); }

// A pixel's centre if that is inside, or else where the edge passes between it and a neighbour.
Vec2 seed_of(const Image& picture, int x, int y) {
  const float alpha = picture.at(x, y).a;
  if (alpha > edge_alpha) {
    return pixel_centre(x, y);
  }
  constexpr std::array<std::array<int, 2>, 4> sides = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  Vec2 seed = nowhere;
  float strongest = edge_alpha;
  for (const auto& [across, down] : sides) {
    const float other = picture.at_or(x + across, y + down).a;
    if (other > strongest) {
      strongest = other;
      const Vec2 step = pixel_centre(x + across, y + down) - pixel_centre(x, y);
      seed = pixel_centre(x, y) + step * ((edge_alpha - alpha) / (other - alpha));
    }
  }
  return seed;
}

void keep_nearer(Vec2 centre, Vec2 candidate, Vec2& nearest) {
  if (squared_distance(centre, candidate) < squared_distance(centre, nearest)) {
    nearest = candidate;
  }
}

// Passes points to row y from a row beside it, and then both ways along it.
void sweep_row(Plane<Vec2>& nearest, int y, int from_y) {
  const std::span<Vec2> row = nearest.row(y);
  const std::span<const Vec2> from = nearest.row(std::clamp(from_y, 0, nearest.height - 1));
  const int last = nearest.width - 1;
  for (int x = 0; x <= last; ++x) {
    const Vec2 centre = pixel_centre(x, y);
    if (row[x] != centre) {
      const int left = std::max(x - 1, 0);
      for (const Vec2 candidate : {from[left], from[x], from[std::min(x + 1, last)], row[left]}) {
        keep_nearer(centre, candidate, row[x]);
      }
    }
  }
  for (int x = last - 1; x >= 0; --x) {
    keep_nearer(pixel_centre(x, y), row[x + 1], row[x]);
  }
}

}  // namespace

Silhouette::Silhouette(const Image& picture) : nearest_(picture.width, picture.height) {
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      nearest_.at(x, y) = seed_of(picture, x, y);
    }
    sweep_row(nearest_, y, y - 1);
  }
  for (int y = picture.height - 2; y >= 0; --y) {
    sweep_row(nearest_, y, y + 1);
  }
}

float Silhouette::distance_from(Vec2 point) const {
  const auto pixels_around = [](float place, int size) {
    const auto first = static_cast<int>(std::clamp<float>(place - 0.5F, 0, size - 1));
    return std::array{first, std::min(first + 1, size - 1)};
  };
  float least = squared_distance({}, nowhere);
  for (const int y : pixels_around(point.y, nearest_.height)) {
    for (const int x : pixels_around(point.x, nearest_.width)) {
      least = std::min(least, squared_distance(point, nearest_.at(x, y)));
    }
  }
  return std::sqrt(least);
}

}  // namespace pliant
