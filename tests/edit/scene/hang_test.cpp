// Hanging a scene's items on each other.
#include <gmock/gmock.h>

#include "character/still.hpp"
#include "edit/session.hpp"
#include "support/characters.hpp"

namespace pliant::edit {
namespace {

class HangEdit : public testing::Test {
 protected:
  HangEdit() {
    Character arm = two_bone_arm();
    arm.clips = {{"bend", 1, LoopMode::loop, {{{"lower", Property::rotation}, {{0, 70}}}}}};
    arm.constraints = {{.id = "look", .rule = LookAt(), .bones = {"upper"}, .mix = 0}};
    session.editor.set_source("arm", arm);
    session.editor.set_source("blade", still_character(Image(40, 20, {90, 90, 90, 255})));
    const Scene start = {
        .canvas = {0, 0, 500, 500},
        .items = {{.id = "hero", .source = "arm", .place = {200, 100, 10, -2, 2}, .clip = "bend"},
                  {.id = "sword", .source = "blade", .place = {400, 400, 25}},
                  {.id = "sleeve", .source = "arm", .aims = {{"look", "sword"}}}}};
    session.editor.open({.scene = start});
  }

  const SceneItem& item(int index) const { return session.editor.document().scene->items[index]; }

  // The first corner that is drawn of an item, by its place from the back.
  Vec2 corner(int index) {
    return session.editor.preview().actor().visible_part(index).vertices[0];
  }

  Applied hang_sword() {
    return session.apply("hang_item", R"({"id": "sword", "on": "hero", "bone": "lower"})");
  }

  Session session{Character()};
};

TEST_F(HangEdit, AnItemStaysPutAndThenGoesWithItsHost) {
  const Vec2 before = corner(1);
  EXPECT_THAT(hang_sword().notes, testing::ElementsAre(R"("sleeve" no longer aims at "sword")"));
  EXPECT_LT(distance(corner(1), before), 0.01F);
  session.apply("rename_item", R"({"id": "hero", "to": "knight"})");
  session.apply("move_item", R"({"id": "knight", "move": {"shift": [3, 4]}})");
  EXPECT_LT(distance(corner(1), before + Vec2{3, 4}), 0.01F);
  EXPECT_EQ(session.apply("remove_item", R"({"id": "knight"})").notes.size(), 1U);
  EXPECT_LT(distance(corner(0), before + Vec2{3, 4}), 0.01F);
  EXPECT_EQ(item(0).on + item(0).bone, "");
}

TEST_F(HangEdit, ItIsPickedFramedMovedAndFlippedOnTheScreen) {
  hang_sword();
  const Vec2 before = corner(1);
  const Json picked = session.ask("pick", R"({"at": [400, 400]})");
  EXPECT_EQ(JsonReader(picked).at("prop").text(), "sword");
  const Json frame = session.ask("prop_frame", R"({"id": "sword"})");
  EXPECT_LT(distance(JsonReader(frame).at("pivot").point(), {400, 400}), 0.01F);
  EXPECT_LT(distance(JsonReader(frame).at("corners").items()[0].point(), before), 0.01F);
  session.apply("flip_item", R"({"id": "sword"})");
  session.apply("move_item", R"({"id": "sword", "move": {"shift": [3, 4]}})");
  EXPECT_LT(distance(corner(1), {803 - before.x, before.y + 4}), 0.01F);
}

TEST_F(HangEdit, ASkinTakesItsHostsPoseAndIsLetGoWhereThatStands) {
  session.apply("restack_item", R"({"id": "sleeve", "to": "sword"})");
  session.apply("hang_item", R"({"id": "sleeve", "on": "hero", "skin": true})");
  EXPECT_EQ(corner(1), corner(0));
  EXPECT_THROW(session.apply("move_item", R"({"id": "sleeve", "move": {}})"), Error);
  session.apply("hang_item", R"({"id": "sleeve"})");
  EXPECT_LT(distance(corner(1), corner(0)), 0.01F);
  EXPECT_THAT(session.apply("hang_item", R"({"id": "sword", "on": "hero", "skin": true})").notes,
              testing::Contains(testing::HasSubstr("no namesake")));
}

TEST_F(HangEdit, ACycleIsRefusedAndALostBoneIsMended) {
  hang_sword();
  EXPECT_THROW(session.apply("hang_item", R"({"id": "hero", "on": "sword"})"), Error);
  EXPECT_EQ(item(0).on, "");
  session.editor.set_source("arm", still_character(Image(8, 8)));
  ASSERT_NE(session.editor.fault(), "");
  EXPECT_THAT(print_json(session.ask("stale_names")), testing::HasSubstr("lower"));
  session.apply("mend_scene", "{}");
  EXPECT_EQ(session.editor.fault(), "");
  EXPECT_EQ(item(1).on, "hero");
}

}  // namespace
}  // namespace pliant::edit
