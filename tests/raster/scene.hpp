// Draw lists made by hand.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "raster/rasterizer.hpp"

namespace pliant {

inline constexpr Rgba black = {0, 0, 0, 255};
inline constexpr Rgba white = {255, 255, 255, 255};

inline Affine turned(float degrees, float scale = 1) {
  return to_affine(
      {.x = 0.3F, .y = -0.2F, .rotation = degrees, .scale_x = scale, .scale_y = scale});
}

inline Rect around_origin(int width, int height) {
  return {-width / 2, -height / 2, width, height};
}

struct TestScene {
  std::vector<Image> pages;
  std::vector<Vec2> positions;
  std::vector<Vec2> uvs;
  std::vector<Rgba> colors;
  std::vector<std::uint32_t> indices;
  std::vector<DrawCommand> commands;
  std::vector<DrawGroup> groups;

  // Adds a page, and a mesh of `cells` x `cells` quads that shows all of it, centred on the origin
  // before `place` moves it. Inner vertices are scattered, and windings alternate.
  void add(Image page, const Affine& place = {}, std::uint32_t cells = 1, Rgba color = white) {
    std::mt19937 random(cells);
    const auto scattered = [&](std::uint32_t i) {
      const float shift = i == 0 || i == cells ? 0 : static_cast<float>(random() % 9) / 20 - 0.2F;
      return (static_cast<float>(i) + shift) / static_cast<float>(cells);
    };
    commands.push_back({static_cast<std::uint32_t>(pages.size()),
                        static_cast<std::uint32_t>(indices.size()), 6 * cells * cells});
    for (std::uint32_t row = 0; row <= cells; ++row) {
      for (std::uint32_t column = 0; column <= cells; ++column) {
        const auto here = static_cast<std::uint32_t>(positions.size());
        const std::uint32_t below = here + cells + 1;
        if (row < cells && column < cells) {
          indices.insert(indices.end(), {here, here + 1, below, here + 1, below, below + 1});
        }
        const Vec2 uv = {scattered(column), scattered(row)};
        uvs.push_back(uv);
        positions.push_back(place * Vec2{(uv.x - 0.5F) * page.width, (uv.y - 0.5F) * page.height});
        colors.push_back(color);
      }
    }
    pages.push_back(std::move(page));
  }

  DrawList list() const { return {positions, uvs, colors, indices, commands, groups}; }

  Image draw(const View& view, RasterOptions options = {}) const {
    return Rasterizer(pages, options).draw(list(), view);
  }
};

// Random colours, with alpha from `least_alpha` up.
inline Image noise(int width, int height, unsigned least_alpha) {
  std::mt19937 random(width);
  const auto byte = [&](unsigned least) {
    return static_cast<std::uint8_t>(least + random() % (256 - least));
  };
  Image image(width, height);
  for (Rgba& pixel : image.values) {
    pixel = {byte(0), byte(0), byte(0), byte(least_alpha)};
  }
  return image;
}

}  // namespace pliant
