#include <gmock/gmock.h>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>
#include <pliant/error.hpp>
#include <random>

#include "character/atlas.hpp"
#include "character/bake/curves.hpp"
#include "character/easing.hpp"
#include "character/names.hpp"
#include "pixels/rect.hpp"
#include "runtime/animator/sampling.hpp"
#include "support/characters.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;

float sample(const std::vector<Key>& keys, float time) {
  return sample_curve(to_pieces(keys), time);
}

float eased(Ease ease, float fraction) { return sample({{0, 0, ease}, {1, 1}}, fraction); }

TEST(Curve, NamedEasingsHaveTheirPublishedValues) {
  EXPECT_NEAR(eased(Ease::sine_in, 0.5F), 0.29289, 2e-4);
  EXPECT_NEAR(eased(Ease::sine_in_out, 0.25F), 0.14645, 2e-4);
  EXPECT_NEAR(eased(Ease::quad_out, 0.25F), 0.4375, 1e-6);
  EXPECT_NEAR(eased(Ease::cubic_in_out, 0.75F), 0.9375, 1e-6);
  EXPECT_NEAR(eased(Ease::back_in, 0.5F), -0.08770, 1e-5);
  EXPECT_NEAR(eased(Ease::elastic_out, 0.15F), 1.35355, 1e-3);
  EXPECT_NEAR(eased(Ease::bounce_out, 0.2F), 0.3025, 2e-4);
  EXPECT_NEAR(eased(Ease::bounce_out, 0.5F), 0.765625, 2e-4);
  EXPECT_NEAR(eased(Ease::bounce_out, 0.95F), 0.98453, 2e-4);
}

TEST(Curve, BezierMatchesTheEaseOfCss) {
  // cubic-bezier(0.25, 0.1, 0.25, 1)
  const Key from = {0, 0, Ease::bezier, {0.25F, 0.1F}, {0.25F, 0}};
  EXPECT_NEAR(sample({from, {1, 1}}, 0.5F), 0.8024, 2e-4);
}

TEST(Curve, BezierCanSwingBetweenEqualKeys) {
  const Key from = {0, 5, Ease::bezier, {1.0F / 3, 4}, {2.0F / 3, 4}};
  EXPECT_NEAR(sample({from, {2, 5}}, 1), 8, 1e-4);
}

// With these handles the curve is 1000 t^3, which is 1 at the first corner and 8 at the second.
TEST(Curve, AFacetedOneIsStraightBetweenTenPointsOfItsBezier) {
  const Key from = {0, 0, Ease::faceted, {1.0F / 3, 0}, {2.0F / 3, -1000}};
  EXPECT_NEAR(sample({from, {1, 1000}}, 0.05F), 0.5, 1e-3);
  EXPECT_NEAR(sample({from, {1, 1000}}, 0.15F), 4.5, 1e-3);
  EXPECT_EQ(sample({from, {1, 1000}}, 1), 1000);
}

TEST(Curve, PiecesFollowEveryOtherEasing) {
  for (std::size_t ease = 0; ease < ease_names.size(); ++ease) {
    if (static_cast<Ease>(ease) == Ease::faceted) {
      continue;
    }
    const std::vector<Key> keys = {{2, -30, static_cast<Ease>(ease), {0.9F, 40}, {0.2F, -5}},
                                   {5, 70}};
    const std::vector<CurvePiece> pieces = to_pieces(keys);
    EXPECT_LT(pieces.size(), 100U) << ease_names[ease];
    for (int step = 0; step < 997; ++step) {
      const double fraction = step / 997.0;
      ASSERT_NEAR(sample_curve(pieces, static_cast<float>(2 + 3 * fraction)),
                  value_between(keys[0], keys[1], fraction), 0.05)
          << ease_names[ease] << " at " << fraction;
    }
    EXPECT_NEAR(sample_curve(pieces, 0), -30, 1e-4) << ease_names[ease];
    EXPECT_EQ(sample_curve(pieces, 5), 70) << ease_names[ease];
  }
}

TEST(Curve, StepsAndEqualTimesJumpAtTheKey) {
  const std::vector<Key> keys = {{0, 1, Ease::step}, {1, 2}, {2, 4}, {2, 9}};
  EXPECT_EQ(sample(keys, 0.999F), 1);
  EXPECT_EQ(sample(keys, 1), 2);
  EXPECT_NEAR(sample(keys, 1.999F), 4, 0.01);
  EXPECT_EQ(sample(keys, 2), 9);
}

TEST(Atlas, KeepsEveryPixelAndGivesEachRegionItsOwnGutter) {
  std::mt19937 random(3);
  std::vector<Art> art;
  std::vector<const Art*> pointers;
  art.reserve(60);
  for (std::uint8_t i = 1; i <= 60; ++i) {
    const auto side = [&] { return static_cast<int>(1 + random() % 200); };
    pointers.push_back(&art.emplace_back(Art{"", Image(side(), side(), {i, 0, 0, 255})}));
  }
  const Atlas atlas = pack_atlas(pointers, 512);
  EXPECT_GT(atlas.pages.size(), 1U);
  EXPECT_TRUE(atlas.notices.empty());
  for (std::size_t i = 0; i < art.size(); ++i) {
    const Image& page = atlas.pages[atlas.regions[i].page];
    const Rect region = atlas.regions[i].rect;
    EXPECT_LE(std::max(page.width, page.height), 512);
    EXPECT_EQ(cropped(page, region), art[i].image);
    const Rect padded = grown(region, 16);
    EXPECT_EQ(cropped(page, padded), Image(padded.width, padded.height, art[i].image.at(0, 0)));
  }
}

TEST(Atlas, ScalesArtThatIsLargerThanAPageAndSaysSo) {
  Character character = {.canvas = {0, 0, 8192, 64}, .bones = {{.id = "root"}}};
  add_square(character, "banner", "root", {0, 0, 8192, 64}, {9, 9, 9, 255});
  add_square(character, "fits", "root", {0, 0, 4096, 2}, {9, 9, 9, 255});
  const Baked baked = bake(character);
  ASSERT_EQ(baked.pages.size(), 2U);
  EXPECT_EQ(whole(baked.pages[0]), (Rect{0, 0, 4096, 32}));
  EXPECT_EQ(whole(baked.pages[1]), (Rect{0, 0, 4096, 2}));
  EXPECT_THAT(baked.notices, testing::ElementsAre(HasSubstr("\"banner-default\" is 8192x64")));

  const Actor actor(baked.rig);
  EXPECT_EQ(actor.draw_list().positions[2], (Vec2{8192, 64}));
  EXPECT_EQ(actor.draw_list().uvs[2], (Vec2{1, 1}));
}

TEST(Bake, RefusesACharacterThatIsNotSound) {
  Character arm = two_bone_arm();
  arm.bones[1].parent = "shoulder";
  EXPECT_THAT([&] { bake(arm); }, testing::ThrowsMessage<Error>(HasSubstr("shoulder")));
}

}  // namespace
}  // namespace pliant
