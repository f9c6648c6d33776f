#include "pixels/mask.hpp"

#include <gtest/gtest.h>

#include <random>

#include "pixels/rect.hpp"
#include "pixels/resize.hpp"

namespace pliant {
namespace {

Mask drawn(const std::vector<std::string>& rows) {
  Mask mask(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      mask.at(x, y) = rows[y][x] == '#' ? 255 : 0;
    }
  }
  return mask;
}

TEST(Mask, DistancesEqualThoseOfAFullSearch) {
  std::mt19937 random(1);
  Mask mask(41, 29);
  std::vector<Vec2> inside;
  for (int i = 0; i < 12; ++i) {
    const auto x = static_cast<int>(random() % mask.width);
    const auto y = static_cast<int>(random() % mask.height);
    mask.at(x, y) = 255;
    inside.push_back(pixel_centre(x, y));
  }
  const Plane<float> found = distance_to(mask);
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      float nearest = 1e9F;
      for (const Vec2 point : inside) {
        nearest = std::min(nearest, distance(point, pixel_centre(x, y)));
      }
      ASSERT_FLOAT_EQ(found.at(x, y), nearest) << x << ", " << y;
    }
  }
}

TEST(Mask, CornersJoinIslandsOnlyWhenAsked) {
  const Mask mask = drawn({"##..", "..#.", "..##"});
  EXPECT_EQ(find_islands(mask).list.size(), 1U);
  const Islands apart = find_islands(mask, Touching::by_sides);
  ASSERT_EQ(apart.list.size(), 2U);
  EXPECT_EQ(apart.list[1].area, 3);
  EXPECT_EQ(apart.list[1].extent, (Rect{2, 1, 2, 2}));
}

TEST(Mask, OnlySmallEnclosedHolesAreFilled) {
  const Mask mask = drawn({"#######.", "#.#..###", "########"});
  EXPECT_EQ(with_holes_filled(mask, 1), drawn({"#######.", "###..###", "########"}));
}

TEST(Mask, TheEdgeOfThePictureDoesNotErode) {
  EXPECT_EQ(eroded(drawn({"###.", "###."}), 1), drawn({"##..", "##.."}));
}

TEST(Mask, AnEmptyMaskStaysEmpty) {
  const Mask empty(3, 2);
  EXPECT_TRUE(extent(empty).empty());
  EXPECT_EQ(dilated(empty, 100), empty);
  EXPECT_EQ(largest_island(empty), empty);
}

TEST(Resize, HiddenColourDoesNotShow) {
  Image image(2, 1, {0, 255, 0, 0});
  image.at(0, 0) = {200, 0, 0, 255};
  EXPECT_EQ(resized(image, 1, 1).at(0, 0), (Rgba{200, 0, 0, 128}));
}

TEST(Resize, CoarseningLosesNoPixel) {
  EXPECT_EQ(coarsened(drawn({".....", ".#...", "....#"}), 2), drawn({"#..", "..#"}));
}

}  // namespace
}  // namespace pliant
