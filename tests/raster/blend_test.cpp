#include <gtest/gtest.h>

#include <array>

#include "scene.hpp"

namespace pliant {
namespace {

using Fractions = std::array<double, 4>;

Fractions premultiplied(Rgba color) {
  const double alpha = color.a / 255.0;
  return {color.r / 255.0 * alpha, color.g / 255.0 * alpha, color.b / 255.0 * alpha, alpha};
}

Fractions by_formula(BlendMode mode, const Fractions& s, const Fractions& d) {
  Fractions result;
  for (int i = 0; i < 4; ++i) {
    const std::array in_each_mode = {s[i] + d[i] * (1 - s[3]), std::min(1.0, s[i] + d[i]),
                                     s[i] * d[i] + s[i] * (1 - d[3]) + d[i] * (1 - s[3]),
                                     s[i] + d[i] - s[i] * d[i]};
    result[i] = in_each_mode[static_cast<int>(mode)];
  }
  return result;
}

double largest_error(Rgba pixel, const Fractions& expected) {
  double error = 0;
  for (int i = 0; i < 4; ++i) {
    error = std::max(error, 255 * std::abs(premultiplied(pixel)[i] - expected[i]));
  }
  return error;
}

using Blend = testing::TestWithParam<BlendMode>;

TEST_P(Blend, FollowsItsFormulaOverAnyAlphaAndUnderMoreLayers) {
  const Image layers = noise(4, 200, 0);
  for (int round = 0; round < layers.height; ++round) {
    TestScene scene;
    Fractions expected = {};
    for (int i = 0; i < layers.width; ++i) {
      const BlendMode mode = i == 1 || i == 2 ? GetParam() : BlendMode::normal;
      Rgba color = layers.at(i, round);
      color.a = i == 0 ? std::array<std::uint8_t, 3>{0, 255, color.a}[round % 3] : color.a;
      scene.add(Image(30, 30, color), turned(static_cast<float>(round * i)), 3);
      scene.commands.back().blend = mode;
      expected = by_formula(mode, premultiplied(color), expected);
    }
    // Some of these pixels are whole, and some are split by the edges of one layer or several.
    for (const Rgba pixel : scene.draw(view_of(around_origin(16, 16))).values) {
      ASSERT_LE(largest_error(pixel, expected), 1) << round;
    }
  }
}

TEST_P(Blend, LeavesNoSeamAndNoDoubledPixel) {
  for (const float scale : {0.25F, 0.37F, 1.0F, 2.0F}) {
    for (const float degrees : {0.0F, 17.0F, 45.0F}) {
      TestScene scene;
      scene.add(Image(120, 120, {30, 170, 220, 200}), turned(-8), 5);
      scene.add(Image(120, 120, {200, 90, 30, 128}), turned(degrees), 12);
      scene.commands.back().blend = GetParam();
      const Image picture = scene.draw(view_of(around_origin(80, 80), scale));
      EXPECT_TRUE(picture == Image(picture.width, picture.height, picture.at(0, 0)))
          << scale << " " << degrees;
    }
  }
}

TEST_P(Blend, OverNothingIsTheArtItself) {
  TestScene scene;
  scene.add(noise(20, 20, 0), turned(30), 3);
  const Image normal = scene.draw(view_of(around_origin(32, 32)));
  scene.commands[0].blend = GetParam();
  EXPECT_TRUE(scene.draw(view_of(around_origin(32, 32))) == normal);
}

TEST_P(Blend, MeetsOnlyTheSamplesThatItCovers) {
  const Rgba left = {200, 40, 40, 255};
  const Rgba right = {40, 90, 200, 255};
  TestScene scene;
  scene.add(Image(8, 8, left), to_affine({.x = -3.5F}));
  scene.add(Image(8, 8, right), to_affine({.x = 4.5F}));
  scene.commands.back().blend = GetParam();
  EXPECT_EQ(scene.draw(view_of({0, 0, 1, 1})).at(0, 0), (Rgba{120, 65, 120, 255}));
}

INSTANTIATE_TEST_SUITE_P(EachMode, Blend,
                         testing::Values(BlendMode::normal, BlendMode::additive,
                                         BlendMode::multiply, BlendMode::screen));

}  // namespace
}  // namespace pliant
