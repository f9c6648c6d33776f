// A scene's items that hang on others.
#include <gmock/gmock.h>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>
#include <pliant/error.hpp>

#include "character/scene.hpp"
#include "character/still.hpp"
#include "support/characters.hpp"

namespace pliant {
namespace {

// The source "arm" has a clip that holds its lower bone a quarter turn down. Others are pictures.
Actor staged_actor(const std::vector<SceneItem>& items) {
  const auto open = [](const std::string& source) {
    if (source != "arm") {
      return still_character(Image(10, 4, {9, 9, 9, 255}));
    }
    Character arm = two_bone_arm();
    arm.clips = {{"bend", 1, LoopMode::loop, {{{"lower", Property::rotation}, {{0, 90}}}}}};
    arm.constraints = {{.id = "look", .rule = LookAt(), .bones = {"lower"}}};
    arm.rigs = {still_character(Image(2, 2))};
    arm.rigs[0].id = "sword";
    arm.props = {{.id = "ring", .rig = "sword"}};
    return arm;
  };
  return Actor(bake(stage({.canvas = {0, 0, 400, 400}, .items = items}, open)).rig);
}

const SceneItem bent_hero = {
    .id = "hero", .source = "arm", .place = {100, 50, 0, -2, 2}, .anchor = {0, 0}, .clip = "bend"};

TEST(Hanging, AnItemMovesGrowsAndMirrorsWithItsBoneAndOnlyOnItsOwnHost) {
  Actor scene = staged_actor(
      {{.id = "twin", .source = "arm"},
       bent_hero,
       {.id = "sword", .source = "blade", .place = {80, 0, 0, 3, 1}, .on = "hero", .bone = "lower"},
       {.id = "gem", .source = "stone", .anchor = {0, 0}, .on = "sword"}});
  ASSERT_EQ(scene.visible_part_count(), 4);
  EXPECT_EQ(scene.prop(0)->rig().find(Kind::prop, "sword"), -1);
  Actor& hero = *scene.prop(1);
  const Affine hand = hero.bone_world(1);
  EXPECT_LT(distance(hand.x_axis, {0, 2}), 1e-4F);
  EXPECT_LT(distance(scene.visible_part(2).vertices[0], hand * Vec2{65, -2}), 1e-3F);
  EXPECT_LT(distance(scene.visible_part(2).vertices[2], hand * Vec2{95, 2}), 1e-3F);
  EXPECT_LT(distance(scene.visible_part(3).vertices[2], hand * Vec2{95, 2}), 1e-3F);
  EXPECT_EQ(hero.rig().name(Kind::prop, 1), "sword");
}

TEST(Hanging, ASkinFollowsItsHostsBonesWhereverItIsPlaced) {
  const Actor scene = staged_actor(
      {bent_hero, {.id = "sleeve", .source = "arm", .place = {9, 9}, .on = "hero", .skin = true}});
  ASSERT_EQ(scene.visible_part_count(), 2);
  EXPECT_THAT(scene.visible_part(1).vertices,
              testing::ElementsAreArray(scene.visible_part(0).vertices));
}

TEST(Hanging, ItsZPutsItJustBehindItsHostOrJustInFront) {
  const auto marker = [](const std::string& id, float z, const std::string& on, float x) {
    return SceneItem{.id = id, .source = "dot", .z = z, .place = {x}, .anchor = {0, 0}, .on = on};
  };
  const Actor scene = staged_actor({marker("host", 0, "", 0), marker("far", -1, "", 1),
                                    marker("near", 1, "", 2), marker("front", 9, "host", 3),
                                    marker("back", -8, "host", 4), marker("last", -9, "host", 5)});
  std::vector<float> order(scene.visible_part_count());
  for (int i = 0; i < std::ssize(order); ++i) {
    order[i] = scene.visible_part(i).vertices[0].x;
  }
  EXPECT_THAT(order, testing::ElementsAre(1, 5, 4, 0, 3, 2));
}

TEST(Hanging, AnItemAimsAtABoneOfItsHost) {
  Actor scene = staged_actor({bent_hero,
                              {.id = "pet",
                               .source = "arm",
                               .place = {0, 300},
                               .on = "hero",
                               .aims = {{"look", "hero", "lower"}}}});
  const Affine eye = scene.prop(0)->prop(1)->bone_world(1);
  const Vec2 way = scene.prop(0)->bone_world(1).origin - eye.origin;
  EXPECT_LT(distance(normalized(eye.x_axis), normalized(way)), 1e-3F);
}

TEST(Hanging, EachFaultIsNamed) {
  const auto on = [](const std::string& id, const std::string& host, const std::string& bone = "") {
    return SceneItem{.id = id, .source = "arm", .on = host, .bone = bone};
  };
  const auto aiming = [](SceneItem item, const std::string& at) {
    item.aims = {{"look", at}};
    return item;
  };
  std::vector<SceneItem> chain = {on("0", "")};
  for (int link = 1; link < 9; ++link) {
    chain.push_back(on(std::to_string(link), std::to_string(link - 1)));
  }
  const std::vector<std::pair<std::vector<SceneItem>, std::string>> cases = {
      {{bent_hero, on("a", "hreo")}, R"(item "a": hangs on "hreo", which does not exist)"},
      {{bent_hero, on("a", "hero", "lowr")}, R"("lower")"},
      {{on("a", "a")}, R"(item "a": hangs on itself)"},
      {{on("c", "a"), on("a", "b"), on("b", "a")}, R"(item "a": hangs on itself)"},
      {{bent_hero, on("hero", "hero")}, R"(several items are called "hero")"},
      {{on("a", "", "lower")}, "names a bone, but no item"},
      {{{.id = "a", .source = "arm", .skin = true}}, "is a skin of no item"},
      {{bent_hero, on("ring", "hero")}, "has a prop of that id"},
      {{bent_hero, on("a", "hero"), aiming(on("b", ""), "a")}, "which hangs on another"},
      {{bent_hero, aiming(on("a", "hero"), "b"), on("b", "")}, "can aim only at a bone of that"},
      {chain, R"(item "8": hangs on a chain of 8)"}};
  for (const auto& faulty : cases) {
    EXPECT_THAT([&] { staged_actor(faulty.first); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(faulty.second)));
  }
}

}  // namespace
}  // namespace pliant
