#include "rigger/cuts.hpp"

#include <gtest/gtest.h>

#include <fstream>

#include <nlohmann/json.hpp>

#include "io/picture.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"
#include "puppets.hpp"
#include "sample.hpp"
#include "support/paths.hpp"

namespace pliant {
namespace {

using puppets::paint;

constexpr Rgba line = {20, 20, 30, 255};
constexpr Rgba coat = {200, 90, 60, 255};

void paint_outlined(Image& image, Rect rect) {
  paint(image, rect, line);
  paint(image, grown(rect, -3), coat);
}

// Boxes only, so that every side of it is flat: a head, a body and two legs, 120 by 300 pixels.
Image robot() {
  Image image(120, 300);
  for (const Rect box : {Rect{25, 0, 70, 60}, Rect{0, 60, 120, 130}, Rect{15, 190, 35, 110},
                         Rect{70, 190, 35, 110}}) {
    paint_outlined(image, box);
  }
  return image;
}

Image padded(const Image& image) { return cropped(image, grown(whole(image), 20)); }
Image trimmed(const Image& image) { return cropped(image, extent(alpha_mask(image, 128))); }

void expect_cuts(const Image& image, const std::vector<Segment>& expected) {
  const std::vector<Segment> found = find_cuts(image);
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_EQ(found[i].from, expected[i].from) << i;
    EXPECT_EQ(found[i].to, expected[i].to) << i;
  }
}

TEST(Cuts, OutlinedFlatSidesAreNotCuts) {
  expect_cuts(robot(), {});
  expect_cuts(padded(robot()), {});
}

TEST(Cuts, FlatShoesWithoutOutlineAreNotCuts) {
  Image image(200, 300);
  paint(image, {60, 20, 80, 170}, coat);
  for (const int x : {60, 110}) {
    paint(image, {x, 190, 30, 110}, coat);
    paint(image, {x, 285, 30, 15}, line);
  }
  expect_cuts(image, {});
}

TEST(Cuts, EachCroppedLegIsOne) {
  const Image image = cropped(robot(), {0, 0, 120, 250});
  expect_cuts(image, {{{15, 250}, {50, 250}}, {{70, 250}, {105, 250}}});
  expect_cuts(padded(image), {{{35, 270}, {70, 270}}, {{90, 270}, {125, 270}}});
}

TEST(Cuts, AnySideCanBeCut) {
  expect_cuts(cropped(robot(), {0, 20, 120, 280}), {{{25, 0}, {95, 0}}});
  expect_cuts(cropped(robot(), {5, 0, 110, 300}), {{{0, 60}, {0, 190}}, {{110, 60}, {110, 190}}});
}

TEST(Cuts, AFadeIsCutWhereItEnds) {
  Image image = padded(cropped(robot(), {0, 0, 120, 150}));
  for (int y = 165; y < 170; ++y) {
    for (Rgba& pixel : image.row(y)) {
      pixel.a = pixel.a * (170 - y) / 6;
    }
  }
  expect_cuts(image, {{{20, 170}, {140, 170}}});
}

TEST(Cuts, EmptyAndTinyPicturesHaveNone) {
  expect_cuts(Image(), {});
  expect_cuts(Image(40, 40), {});
  expect_cuts(Image(1, 1, coat), {});
}

TEST(Cuts, TheSampleIsCutOnlyOnceCropped) {
  const Image mika = trimmed(mika_picture());
  expect_cuts(mika, {});
  const int waist = mika.height * 6 / 10;
  const std::vector<Segment> cuts = find_cuts(cropped(mika, {0, 0, mika.width, waist}));
  ASSERT_FALSE(cuts.empty());
  EXPECT_EQ(cuts[0].from.y, waist);
}

TEST(Cuts, SharedBustsAreCutAndFullFiguresAreNot) {
  SKIP_WITHOUT_SHARED();
  const auto labels = nlohmann::json::parse(std::ifstream(shared_path("art/labels.json")));
  for (const auto& entry : labels.items()) {
    const Image picture = read_picture(shared_path("art") / entry.key());
    if (picture.values[0].a != 0) {
      continue;
    }
    const bool is_bust = entry.value()["kind"] == "bust";
    for (const Image& variant : {picture, trimmed(picture), padded(picture)}) {
      EXPECT_EQ(!find_cuts(variant).empty(), is_bust) << entry.key();
    }
  }
}

}  // namespace
}  // namespace pliant
