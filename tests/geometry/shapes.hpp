// Masks to try geometry on.
#pragma once

#include <initializer_list>
#include <random>

#include "geometry/mesher.hpp"
#include "geometry/segment.hpp"
#include "pixels/rect.hpp"

namespace pliant {

inline Mask boxes(int width, int height, std::initializer_list<Rect> rects) {
  Mask mask(width, height);
  for (const Rect rect : rects) {
    paste(Mask(rect.width, rect.height, 255), mask, rect.x, rect.y);
  }
  return mask;
}

inline void stroke(Mask& mask, const Segment& line, float radius, std::uint8_t value) {
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (distance(line, pixel_centre(x, y)) <= radius) {
        mask.at(x, y) = value;
      }
    }
  }
}

// A line that may start or end a little outside the mask.
inline Segment random_line(const Mask& mask, std::mt19937& random) {
  const auto coordinate = [&](int size) { return static_cast<float>(random() % (size + 20)) - 10; };
  return {{coordinate(mask.width), coordinate(mask.height)},
          {coordinate(mask.width), coordinate(mask.height)}};
}

// Strokes, cuts through them and specks: islands, holes, slits and sharp corners of all sizes.
inline Mask random_mask(std::mt19937& random) {
  const auto width = static_cast<int>(40 + random() % 120);
  const auto height = static_cast<int>(40 + random() % 120);
  Mask mask(width, height);
  for (int i = 0; i < 8; ++i) {
    const bool cuts = i >= 5;
    const auto radius = static_cast<float>(1 + random() % (cuts ? 6 : 18));
    stroke(mask, random_line(mask, random), radius, cuts ? 0 : 255);
  }
  for (auto specks = random() % 40; specks > 0; --specks) {
    mask.values[random() % mask.values.size()] ^= 255;
  }
  return mask;
}

inline MeshOptions with_edge_length(float length) {
  return {.edge_length = [=](Vec2) { return length; }};
}

}  // namespace pliant
