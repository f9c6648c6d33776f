#include "rigger/background/background.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <random>

#include <pliant/error.hpp>

#include "io/picture.hpp"
#include "pixels/colour.hpp"
#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "puppets.hpp"
#include "sample.hpp"
#include "support/paths.hpp"

namespace pliant {
namespace {

using puppets::paint;

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Rgba white = {255, 255, 255, 255};
constexpr Rgba green = {0, 255, 0, 255};
constexpr Rgba ink = {30, 25, 40, 255};
constexpr Rgba cloth = {200, 70, 60, 255};

// The colour at a point of a picture, whose corners are (0, 0) and (1, 1).
using Backdrop = std::function<Rgb(Vec2)>;

Backdrop flat(Rgba colour) {
  return [=](Vec2) { return to_rgb(colour); };
}

Rgb sunset(Vec2 point) { return mix(Rgb{120, 170, 235}, Rgb{150, 220, 200}, point.y); }

// Grainy, lit from one side, and with a shadow over a corner.
Backdrop paper() {
  return [random = std::minstd_rand(1)](Vec2 point) mutable {
    const float shadow = std::clamp((point.x + point.y - 1.4F) * 10, 0.0F, 1.0F);
    const float grain = static_cast<float>(random() % 9) - 4;
    return Rgb{215, 212, 200} * (1 - 0.2F * point.x - 0.15F * shadow) + Rgb{grain, grain, grain};
  };
}

Backdrop ruled_paper() {
  return [sheet = paper()](Vec2 point) {
    const bool on_line = std::fmod(20 * point.y + 0.3F * point.x, 1.0F) < 0.06F;
    return sheet(point) - (on_line ? Rgb{50, 40, 10} : Rgb{});
  };
}

Rgb patchwork(Vec2 point) {
  std::mt19937 random(static_cast<int>(point.x * 9) * 31 + static_cast<int>(point.y * 13));
  return Rgb(random() % 70, 90 + random() % 110, 40 + random() % 70);
}

Image laid_on(Image figure, const Backdrop& backdrop) {
  for (int y = 0; y < figure.height; ++y) {
    for (int x = 0; x < figure.width; ++x) {
      Rgba& pixel = figure.at(x, y);
      const Rgb behind = backdrop({1.0F * x / figure.width, 1.0F * y / figure.height});
      pixel = to_rgba(mix(behind, to_rgb(pixel), pixel.a / 255.0F));
    }
  }
  return figure;
}

// A disc, or a ring if `inner` is given.
void paint_disc(Image& image, Vec2 centre, float radius, Rgba colour, float inner = -1) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const float away = distance(pixel_centre(x, y), centre);
      image.at(x, y) = away <= radius && away > inner ? colour : image.at(x, y);
    }
  }
}

// A head with a white eye at (135, 60), and a hand on the hip around a wedge at (188, 170).
Image doll() {
  Image image(300, 400);
  paint_disc(image, {150, 65}, 45, cloth);
  paint_disc(image, {135, 60}, 10, white);
  paint(image, {115, 105, 65, 275}, cloth);
  paint(image, {180, 120, 45, 110}, cloth);
  for (int y = 135; y < 215; ++y) {
    paint(image, {180, y, (y - 135) / 3, 1}, {});
  }
  return image;
}

float overlap(const Image& found, const Mask& truth) {
  const Mask solid = alpha_mask(found, 128);
  return static_cast<float>(area(intersection(solid, truth))) / area(united(solid, truth));
}

// The distance in colour that most of the edge stays within, with both pictures laid on magenta.
float edge_error(const Image& found, const Image& truth) {
  const Mask solid = alpha_mask(truth, 128);
  const Mask near_both = intersection(dilated(solid, 2), dilated(inverted(solid), 2));
  const Mask edge = intersection(near_both, dilated(alpha_mask(found, 1), 2));
  const Image ours = laid_on(found, flat({255, 0, 255, 255}));
  const Image theirs = laid_on(truth, flat({255, 0, 255, 255}));
  std::vector<float> errors;
  for (std::size_t i = 0; i < edge.values.size(); ++i) {
    if (edge.values[i] != 0) {
      errors.push_back(distance(to_rgb(ours.values[i]), to_rgb(theirs.values[i])));
    }
  }
  return quantile(errors, 0.8F);
}

int count_recoloured(const Image& found, const Image& picture) {
  int count = 0;
  for (std::size_t i = 0; i < found.values.size(); ++i) {
    count += found.values[i].a == 255 && found.values[i] != picture.values[i] ? 1 : 0;
  }
  return count;
}

const Image& small_mika() {
  static const Image image = shrunk_to_fit(mika_picture(), 600);
  return image;
}

TEST(Background, PlainGroundsLeaveTheSampleWithCleanEdges) {
  const std::vector<std::pair<const char*, Backdrop>> grounds = {
      {"white", flat(white)},
      {"green", flat(green)},
      {"blue", flat({0, 40, 255, 255})},
      {"grey", flat({128, 128, 128, 255})},
      {"gradient", sunset},
      {"paper", paper()},
      {"ruled", ruled_paper()}};
  for (const auto& [name, backdrop] : grounds) {
    SCOPED_TRACE(name);
    const Image picture = laid_on(small_mika(), backdrop);
    const Isolated result = isolate_figure(picture);
    EXPECT_THAT(result.notices, IsEmpty());
    EXPECT_GT(overlap(result.figure, alpha_mask(small_mika(), 128)), 0.97F);
    EXPECT_LT(edge_error(result.figure, small_mika()), 24);
    EXPECT_EQ(count_recoloured(result.figure, picture), 0);
  }
}

TEST(Background, NoGreenIsLeftOnAFigureLargerThanTheWorkingCopy) {
  const Image truth =
      resized(small_mika(), small_mika().width * 5 / 2, small_mika().height * 5 / 2);
  const Image figure = isolate_figure(laid_on(truth, flat(green))).figure;
  const auto greenish = [](const Image& image) {
    return area(
        mask_where(image, [](Rgba p) { return p.a > 40 && p.g > std::max(p.r, p.b) + 30; }));
  };
  EXPECT_GT(overlap(figure, alpha_mask(truth, 128)), 0.99F);
  EXPECT_LE(greenish(figure), greenish(truth) + area(alpha_mask(truth, 128)) / 2000);
}

TEST(Background, TheWhiteOfAnEyeStaysAndTheGapUnderAnArmGoes) {
  for (const Rgba ground : {white, green, Rgba{210, 225, 240, 255}}) {
    const Image figure = isolate_figure(laid_on(doll(), flat(ground))).figure;
    EXPECT_EQ(figure.at(135, 60), white);
    EXPECT_EQ(figure.at(188, 190).a, 0);
  }
}

TEST(Background, AWhiteShirtThatRunsOffTheBottomStays) {
  Image bust(300, 300);
  paint_disc(bust, {150, 80}, 55, cloth);
  paint(bust, {60, 130, 180, 170}, cloth);
  paint(bust, {95, 150, 110, 150}, white);
  EXPECT_EQ(isolate_figure(laid_on(bust, flat(white))).figure, bust);
}

TEST(Background, PaperInsideABrokenOutlineStays) {
  Image drawing(300, 300);
  paint_disc(drawing, {150, 150}, 100, ink, 97);
  paint(drawing, {240, 147, 20, 6}, {});
  const Image figure = isolate_figure(laid_on(drawing, ruled_paper())).figure;
  Image disc(300, 300);
  paint_disc(disc, {150, 150}, 101, ink);
  EXPECT_GT(overlap(figure, alpha_mask(disc, 128)), 0.97F);
}

TEST(Background, FarMarksGoAndNearOnesStay) {
  Image picture = doll();
  paint_disc(picture, {20, 380}, 5, ink);
  paint_disc(picture, {205, 65}, 4, ink);
  const Image figure = isolate_figure(laid_on(picture, flat(white))).figure;
  EXPECT_EQ(figure.at(20, 380).a, 0);
  EXPECT_EQ(figure.at(205, 65), ink);
}

TEST(Background, AFrameIsCutAway) {
  Image picture(340, 440, {90, 60, 30, 255});
  paste(laid_on(doll(), flat(white)), picture, 20, 20);
  const Isolated result = isolate_figure(picture);
  EXPECT_GT(overlap(result.figure, alpha_mask(cropped(doll(), {-20, -20, 340, 440}), 128)), 0.97F);
  EXPECT_THAT(result.notices, ElementsAre(HasSubstr("frame")));
}

TEST(Background, ABusyOneIsGuessedAtWithANotice) {
  const Isolated result = isolate_figure(laid_on(small_mika(), patchwork));
  EXPECT_GT(overlap(result.figure, alpha_mask(small_mika(), 128)), 0.85F);
  EXPECT_THAT(result.notices, ElementsAre(HasSubstr("guess")));
}

TEST(Background, WithNoFigureInSightTheWholePictureIsKept) {
  std::minstd_rand random(1);
  const Image noise = laid_on(
      Image(200, 200), [&](Vec2) { return Rgb(random() % 256, random() % 256, random() % 256); });
  const Isolated result = isolate_figure(noise);
  EXPECT_EQ(result.figure, noise);
  EXPECT_THAT(result.notices, ElementsAre(HasSubstr("whole picture")));
}

TEST(Background, SharedDrawingsMatchTheirMasks) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name :
       {"candy-corn", "girl-tpose", "pig", "purple-figure", "six-arm-bug", "stick-figure"}) {
    const Image picture = read_picture(shared_path("art/fullbody/drawing-" + name + ".png"));
    const Image mask =
        read_picture(shared_path("art/fullbody/truth/drawing-" + name + ".mask.png"));
    const Mask truth = mask_where(resized(mask, picture.width, picture.height),
                                  [](Rgba pixel) { return pixel.r >= 128; });
    EXPECT_GT(overlap(isolate_figure(picture).figure, truth), 0.9F) << name;
  }
}

TEST(Transparency, SpecksGoWhileEarringsAndGlowsStay) {
  Image clean = doll();
  paint_disc(clean, {270, 40}, 2, ink);
  for (int radius = 40; radius > 5; --radius) {
    paint_disc(clean, {55, 300}, radius,
               {255, 240, 150, static_cast<std::uint8_t>(82 - 2 * radius)});
  }
  Image specked = clean;
  specked.at(0, 0) = {0, 0, 0, 3};
  paint(specked, {270, 370, 30, 30}, {255, 255, 255, 12});
  const Isolated result = isolate_figure(specked);
  EXPECT_EQ(alpha_mask(result.figure, 1), alpha_mask(clean, 1));
  EXPECT_EQ(laid_on(result.figure, flat(green)), laid_on(clean, flat(green)));
  EXPECT_THAT(result.notices, IsEmpty());
}

TEST(Transparency, AVeilOverTheCanvasMovesNoBound) {
  Image veiled = doll();
  std::ranges::replace(veiled.values, Rgba{}, Rgba{0, 0, 0, 4});
  const Rect found = extent(alpha_mask(isolate_figure(veiled).figure, 1));
  EXPECT_EQ(intersection(found, grown(extent(alpha_mask(doll(), 1)), 4)), found);
}

TEST(Transparency, AStrayPixelOrAThinBorderIsNotTransparency) {
  const Image truth = cropped(doll(), {-2, -2, 304, 404});
  Image picture = cropped(laid_on(doll(), flat(green)), {-2, -2, 304, 404});
  picture.at(30, 30) = {};
  EXPECT_EQ(isolate_figure(picture).figure, truth);
}

TEST(Transparency, NothingToSeeIsAnError) {
  EXPECT_THROW(isolate_figure(Image()), Error);
  EXPECT_THROW(isolate_figure(Image(50, 50)), Error);
  EXPECT_THROW(isolate_figure(Image(50, 50, {0, 0, 0, 5})), Error);
  EXPECT_THROW(isolate_figure(Image(50, 50, white)), Error);
  EXPECT_THROW(isolate_figure(Image(1, 1, cloth)), Error);
}

TEST(Background, TinyAndThinPicturesKeepTheirSizeAndSomePixels) {
  for (const auto& [width, height] :
       {std::pair{2, 1}, {1, 2}, {3, 3}, {9, 7}, {3000, 1}, {2, 3000}}) {
    Image picture(width, height, white);
    paint(picture, {width / 2, height / 2, (width + 3) / 4, (height + 3) / 4}, cloth);
    const Image figure = isolate_figure(picture).figure;
    EXPECT_EQ(whole(figure), whole(picture));
    EXPECT_GT(area(alpha_mask(figure, 128)), 0) << width << " x " << height;
  }
}

}  // namespace
}  // namespace pliant
