#include "raster/palette.hpp"

#include <gtest/gtest.h>

#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "raster/dither.hpp"
#include "scene.hpp"

namespace pliant {
namespace {

Palette palette_for(const Image& image) {
  ColorCounts counts;
  counts.add(image);
  return counts.palette();
}

Image redrawn(const Image& image, const Palette& palette) {
  const IndexedImage indexed = Ditherer(palette).indexed(image);
  Image result(image.width, image.height);
  std::ranges::transform(indexed.values, result.values.begin(), [&](std::uint8_t index) {
    return index == clear_index ? Rgba{} : palette.at(index);
  });
  return result;
}

TEST(Palette, ColoursThatFitAreAllKept) {
  Image image(255, 2);
  for (int x = 0; x < image.width; ++x) {
    image.at(x, 0) = {static_cast<std::uint8_t>(x), 7, static_cast<std::uint8_t>(x % 2), 255};
  }
  EXPECT_TRUE(redrawn(image, palette_for(image)) == image);
}

TEST(Palette, APixelShowsFromHalfAlphaUp) {
  Image image(2, 1, {9, 8, 7, 127});
  EXPECT_TRUE(redrawn(image, palette_for(image)) == Image(2, 1));
  image.at(1, 0).a = 128;
  EXPECT_EQ(redrawn(image, palette_for(image)).at(1, 0), (Rgba{9, 8, 7, 255}));
}

TEST(Palette, FlatFillsStayExactAmongThousandsOfColours) {
  Image image = noise(300, 200, 255);
  const std::array<Rgba, 4> fills = {
      {{255, 224, 200, 255}, {253, 222, 201, 255}, {40, 30, 60, 255}, white}};
  for (int i = 0; i < 4; ++i) {
    paste(Image(20, 20, fills[i]), image, 20 * i, 0);
  }
  const Rect filled = {0, 0, 80, 20};
  EXPECT_TRUE(cropped(redrawn(image, palette_for(image)), filled) == cropped(image, filled));
}

// Far more shades than a palette holds.
Image gradient() {
  Image image(512, 512);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) = {static_cast<std::uint8_t>(x / 3), static_cast<std::uint8_t>(y / 4), 90,
                        255};
    }
  }
  return image;
}

TEST(Dither, AGradientKeepsItsShadesOnAverage) {
  const Image image = gradient();
  const Image wanted = resized(image, 128, 128);
  const Image found = resized(redrawn(image, palette_for(image)), 128, 128);
  double error = 0;
  for (std::size_t i = 0; i < wanted.values.size(); ++i) {
    error += std::abs(wanted.values[i].g - found.values[i].g);
  }
  // The palette's greens are about 8 apart, so bands of the nearest one would be off by about 2.
  EXPECT_LT(error / wanted.values.size(), 1);
}

TEST(Dither, AChangeInOnePlaceMovesNoOtherPixel) {
  Image image = gradient();
  const Palette palette = palette_for(image);
  const Image before = redrawn(image, palette);
  paste(noise(512, 100, 0), image, 0, 0);
  const Rect rest = {0, 100, 512, 412};
  EXPECT_TRUE(cropped(redrawn(image, palette), rest) == cropped(before, rest));
}

}  // namespace
}  // namespace pliant
