#include <gtest/gtest.h>

#include "pixels/rect.hpp"
#include "scene.hpp"

namespace pliant {
namespace {

constexpr Rgba skin = {250, 200, 170, 255};
constexpr Rgba cloth = {20, 60, 200, 255};

TestScene dressed_body() {
  TestScene scene;
  scene.add(Image(20, 40, skin), turned(10), 4);
  scene.add(Image(30, 16, cloth), turned(-15), 3);
  return scene;
}

TEST(Group, AHalfTransparentCharacterIsTheFlattenedOneAtHalfAlpha) {
  for (const float scale : {0.25F, 1.0F, 2.0F}) {
    TestScene scene = dressed_body();
    const View view = view_of(around_origin(64, 64), scale);
    Image expected = scene.draw(view);
    for (Rgba& pixel : expected.values) {
      pixel.a = (pixel.a + 1) / 2;
    }
    scene.groups = {{0, 2, 0.5F}};
    const Image picture = scene.draw(view);
    EXPECT_TRUE(picture == expected) << scale;
    EXPECT_EQ(picture.at(view.width / 2, view.height / 2), (Rgba{20, 60, 200, 128}));
  }
}

TEST(Group, KeepsItsPlaceInTheOrder) {
  TestScene scene;
  scene.add(Image(8, 2, {200, 0, 0, 255}));
  scene.add(Image(6, 2, white), to_affine({.x = 1}));
  scene.add(Image(6, 2, {0, 100, 0, 255}), to_affine({.x = 1}));
  scene.add(Image(4, 2, cloth), to_affine({.x = 2}));
  scene.add(Image(2, 2, black), to_affine({.x = 3}));
  scene.groups = {{1, 2, 0.2F}, {4, 1, 0.6F}};
  const Image picture = scene.draw(view_of(around_origin(8, 2)));
  EXPECT_EQ(picture.at(0, 0), (Rgba{200, 0, 0, 255}));
  EXPECT_EQ(picture.at(2, 0), (Rgba{160, 20, 0, 255}));
  EXPECT_EQ(picture.at(4, 0), cloth);
  EXPECT_EQ(picture.at(6, 0), (Rgba{8, 24, 80, 255}));
}

TEST(Group, ItsBlendModesMeetOnlyItsOwnArt) {
  TestScene scene;
  scene.add(Image(4, 4, cloth));
  scene.commands[0].blend = BlendMode::multiply;
  scene.groups = {{0, 1}};
  EXPECT_EQ(scene.draw(view_of(around_origin(4, 4), 1, black)).at(1, 1), cloth);
}

TEST(Group, OneThatIsInvisibleOrOutOfRangeDrawsNothing) {
  TestScene scene = dressed_body();
  scene.groups = {{0, 2, 0, {3}}, {1, 9, 1, {3}}, {4'000'000'000, 4'000'000'000, 1, {3}}};
  EXPECT_TRUE(scene.draw(view_of(around_origin(20, 20))) == Image(20, 20));
}

// The largest error in the alpha of a square's outline, against the true distance. Corners are left
// to the caller's tolerance: pixels round them off by a fraction of their size.
float outline_error(const Affine& place, float side, float width, const View& view) {
  TestScene scene;
  scene.add(Image(2, 2, white), place * to_affine({.scale_x = side / 2, .scale_y = side / 2}));
  scene.groups = {{0, 1, 1, {width}}};
  const Image picture = scene.draw(view);
  float error = 0;
  int edge_pixels = 0;
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) {
      const Vec2 point = inverse(place) * on_canvas(view, pixel_centre(x, y));
      const Vec2 beyond = {std::max(std::abs(point.x) - side / 2, 0.0F),
                           std::max(std::abs(point.y) - side / 2, 0.0F)};
      const float alpha = std::clamp((width - length(beyond)) * view.scale.x + 0.5F, 0.0F, 1.0F);
      error = std::max(error, std::abs(picture.at(x, y).a / 255.0F - alpha));
      edge_pixels += alpha > 0 && alpha < 1 ? 1 : 0;
    }
  }
  EXPECT_GT(edge_pixels, 0);
  return error;
}

TEST(Outline, HasRoundCornersAndScalesWithTheView) {
  for (const float scale : {0.25F, 1.0F, 3.0F}) {
    for (const float degrees : {0.0F, 4.0F, 30.0F, 45.0F}) {
      const View view = view_of(around_origin(120, 120), scale);
      EXPECT_LT(outline_error(turned(degrees), 50, 17, view), 1) << scale << " " << degrees;
    }
  }
}

TEST(Outline, IsSmoothAlongASlantedEdge) {
  for (const float degrees : {1.0F, 10.0F, 27.0F, 45.0F}) {
    for (const float width : {2.0F, 9.3F}) {
      const Affine place = turned(degrees) * to_affine({.x = 200});
      EXPECT_LT(outline_error(place, 400, width, view_of(around_origin(80, 80))), 0.2F)
          << degrees << " " << width;
    }
  }
}

TEST(Outline, ComesFromArtOutsideTheView) {
  const View view = view_of(around_origin(20, 20));
  EXPECT_LT(outline_error(to_affine({.x = 45.3F}), 60, 12, view), 0.1F);
  EXPECT_LT(outline_error(to_affine({.y = -45.3F}), 60, 12, view), 0.1F);
}

// Drawn at the view's own scale, the art within reach of this one would be 20 gigapixels.
TEST(Outline, AHugeOneIsDrawnToAThousandthOfItsWidth) {
  TestScene scene;
  scene.add(Image(2, 2, white), to_affine({.x = 1.3e6F, .scale_x = 1.2e6F, .scale_y = 1e6F}));
  scene.groups = {{0, 1, 1, {1e5F}}};
  const Image picture = scene.draw(view_of(around_origin(202, 2)));
  EXPECT_EQ(picture.at(0, 0), Rgba{});
  EXPECT_EQ(picture.at(201, 0), black);
}

TEST(Outline, GoesAroundTheWholeSilhouetteInItsColourAndFadesWithIt) {
  TestScene scene = dressed_body();
  const View view = view_of(around_origin(64, 64));
  const Image plain = scene.draw(view);
  scene.groups = {{0, 2, 1, {4, {255, 0, 90, 200}}}};
  const Image outlined = scene.draw(view);
  for (std::size_t i = 0; i < plain.values.size(); ++i) {
    ASSERT_TRUE(plain.values[i].a < 255 || outlined.values[i] == plain.values[i]);
  }
  EXPECT_EQ(outlined.at(32, 10), (Rgba{255, 0, 90, 200}));

  scene.groups[0].opacity = 0.5F;
  EXPECT_EQ(scene.draw(view).at(32, 10), (Rgba{255, 0, 90, 100}));
  EXPECT_EQ(scene.draw(view).at(32, 32), (Rgba{20, 60, 200, 128}));
}

TEST(Outline, OneThinnerThanAPixelIsFainter) {
  TestScene scene;
  scene.add(Image(4, 4, white));
  scene.groups = {{0, 1, 1, {0.2F}}};
  const Image picture = scene.draw(view_of(around_origin(8, 8)));
  EXPECT_EQ(picture.at(1, 4), (Rgba{0, 0, 0, 51}));
  EXPECT_EQ(picture.at(0, 4), Rgba{});
}

}  // namespace
}  // namespace pliant
