// Characters and scenes that are made in code.
#include <gmock/gmock.h>

#include <pliant/build.hpp>
#include <pliant/error.hpp>

#include "character/check.hpp"
#include "character/scene.hpp"
#include "character/still.hpp"

namespace pliant {
namespace {

Character built_arm() {
  Character arm = {.canvas = {0, 0, 200, 200}};
  add_bone(arm, "upper", "", {20, 10}, {20, 90});
  add_bone(arm, "lower", "upper", {20, 90}, {20, 170});
  cover_part(arm, "arm", Image(20, 160, {9, 9, 9, 255}), {10, 10}, {.cell_size = 12});
  weight_part(arm, "arm");
  return arm;
}

TEST(Build, MakesAnArmThatBendsAtItsElbow) {
  const Character arm = built_arm();
  EXPECT_TRUE(check(arm).empty());
  Actor actor(bake(arm).rig);
  EXPECT_TRUE(actor.hit_test({20, 165}));
  actor.hold(Property::rotation, 1, -90);
  actor.update(0);
  EXPECT_FALSE(actor.hit_test({20, 165}));
  EXPECT_TRUE(actor.hit_test({95, 90}));
  EXPECT_TRUE(actor.hit_test({20, 15}));
}

TEST(Build, GivesAWholePartToOneBone) {
  Character arm = built_arm();
  weight_part(arm, "arm", {"lower"});
  Actor actor(bake(arm).rig);
  actor.hold(Property::rotation, 1, -90);
  actor.update(0);
  EXPECT_NEAR(actor.bounds().size().x, 160, 1e-3);
}

TEST(Build, OverwritingTheRestPoseMovesTheBonesAndNotThePicture) {
  Character arm = built_arm();
  Actor posed(bake(arm).rig);
  const Bounds drawn = posed.bounds();
  posed.hold(Property::rotation, 1, -30);
  posed.update(0);
  overwrite_rest(arm, posed);
  const Actor rested(bake(arm).rig);
  EXPECT_EQ(rested.bone_local(1).rotation, -30);
  EXPECT_NEAR(distance(rested.bounds().max, drawn.max), 0, 1e-3);
}

TEST(Build, RefusesWhatItCannotDoAndChangesNothing) {
  Character arm = built_arm();
  const Image dot(4, 4, {9, 9, 9, 255});
  EXPECT_THROW(add_bone(arm, "upper", "", {}, {}), Error);
  EXPECT_THROW(add_bone(arm, "hand", "none", {}, {}), Error);
  EXPECT_THROW(cover_part(arm, "arm", dot, {}), Error);
  EXPECT_THROW(cover_part(arm, "clear", Image(4, 4), {}), Error);
  EXPECT_THROW(cover_part(arm, "nothing", Image(), {}), Error);
  EXPECT_THROW(cover_part(arm, "dot", dot, {}, {.cell_size = 0}), Error);
  EXPECT_THROW(weight_part(arm, "none"), Error);
  EXPECT_THROW(weight_part(arm, "arm", {"none"}), Error);
  EXPECT_THROW(overwrite_rest(arm, Actor(bake(still_character(dot)).rig)), Error);
  EXPECT_EQ(arm.bones.size() + arm.parts.size() + arm.art.size() + arm.geometries.size(), 5U);
}

TEST(Stage, SortsItemsByLayerAnchorsThemAndOpensEachSourceOnce) {
  const Scene scene = {
      .canvas = {0, 0, 100, 100},
      .background = {{9, 9, 9, 255}, "sky", {0, 0}, 2},
      .layers = {{"far", -10}, {"near", 10}},
      .items = {{.id = "front", .source = "box", .layer = "near", .z = -5, .place = {50, 50}},
                {.id = "back",
                 .source = "box",
                 .layer = "far",
                 .place = {50, 50, 0, 2, 2},
                 .anchor = {0.5F, 1}},
                {.id = "middle", .source = "box"}}};
  std::vector<std::string> opened;
  const Actor actor(bake(stage(scene, [&](const std::string& source) {
                      opened.push_back(source);
                      return still_character(Image(10, 20, {9, 9, 9, 255}));
                    })).rig);
  EXPECT_THAT(opened, testing::ElementsAre("sky", "box"));
  ASSERT_EQ(actor.visible_part_count(), 5);
  EXPECT_EQ(actor.visible_part(1).vertices[2], (Vec2{20, 40}));
  EXPECT_EQ(actor.visible_part(2).vertices[0], (Vec2{40, 10}));
  EXPECT_EQ(actor.visible_part(4).vertices[0], (Vec2{45, 40}));
  EXPECT_EQ(actor.rig().name(Kind::prop, actor.hit_test({50, 45})->prop), "front");
  EXPECT_EQ(actor.draw_list().commands.size(), 1U);
}

TEST(Stage, NamesTheLayerThatWasMeant) {
  const Scene scene = {.layers = {{"foreground"}}, .items = {{"a", "box", "forground"}}};
  EXPECT_THAT([&] { stage(scene, {}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("\"foreground\"")));
}

}  // namespace
}  // namespace pliant
