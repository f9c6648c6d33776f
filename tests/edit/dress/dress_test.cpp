#include <gmock/gmock.h>

#include "character/lookup.hpp"
#include "character/still.hpp"
#include "edit/dress/props.hpp"
#include "edit/posed.hpp"
#include "edit/session.hpp"
#include "support/characters.hpp"
#include "support/full_character.hpp"

namespace pliant::edit {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;

Character red_picture(int width, int height) {
  return still_character(Image(width, height, {255, 0, 0, 255}));
}

Applied bring(Session& session, std::string_view operation, JsonObject arguments,
              const Character& brought) {
  arguments.push_back({"parcel", parcel_text(brought)});
  return session.apply(operation, arguments, parcel_assets(brought));
}

Character arm_in_a_sleeve() {
  Character arm = two_bone_arm();
  arm.outfits = {{"sleeve", "clothes", true}, {"armour", "clothes"}};
  arm.bones.push_back({.id = "hand", .parent = "lower", .rest = {80, 0, 70, 2, 2}});
  return arm;
}

void add_to_sleeve(Session& session, const char* role, const Character& picture) {
  bring(session, "add_piece",
        {{"outfit", "sleeve"}, {"part", "arm"}, {"role", role}, {"name", "cloth"}}, picture);
}

// Of the frontmost part, as the runtime draws it.
std::vector<Vec2> front_vertices(Session& session) {
  const Actor& actor = session.editor.preview().actor();
  const auto vertices = actor.visible_part(actor.visible_part_count() - 1).vertices;
  return {vertices.begin(), vertices.end()};
}

void bend_elbow(Session& session) {
  session.editor.preview().show(session.character(),
                                {.held = {{{"lower", Property::rotation}, 90}}});
}

TEST(OutfitEdit, ARepaintFollowsThePartsMeshAndASecondTakesItsPlace) {
  Session session(arm_in_a_sleeve());
  add_to_sleeve(session, "replace", red_picture(160, 40));
  add_to_sleeve(session, "replace", red_picture(160, 40));
  const Character& arm = session.character();
  ASSERT_EQ(arm.meshes.size(), 2U);
  EXPECT_EQ(arm.meshes[1].geometry, "");
  EXPECT_EQ(arm.art.size(), 2U);
  EXPECT_EQ(shown_mesh(arm, session.editor.preview(), "arm"), &arm.meshes[1]);
}

TEST(OutfitEdit, AMovedPieceBendsAsThePartDoesBeneathIt) {
  Session session(arm_in_a_sleeve());
  add_to_sleeve(session, "new_part", red_picture(10, 10));
  EXPECT_LT(distance(frame_around(front_vertices(session)).pivot, {80, 0}), 0.01F);
  session.apply("move_piece", R"({"mesh": 1, "move": {"shift": [40, 0]}})");
  session.apply("move_piece", R"({"mesh": 1, "move": {"shift": [50, 0]}})");
  bend_elbow(session);
  EXPECT_LT(distance(frame_around(front_vertices(session)).pivot, {80, 90}), 0.01F);
}

TEST(OutfitEdit, AMovedPieceKeepsWeightsOfItsOwn) {
  Character arm = arm_in_a_sleeve();
  add_square(arm, "arm", "upper", {0, 0, 8, 8}, {255, 0, 0, 255}, "patch");
  arm.meshes[1].variant = "default";
  arm.meshes[1].outfit = "sleeve";
  arm.meshes[1].extra = true;
  Session session(arm);
  session.apply("move_piece", R"({"mesh": 1, "move": {"shift": [140, 0]}})");
  const Geometry& moved = session.character().geometries[1];
  EXPECT_EQ(moved.vertices[0], (Vec2{140, 0}));
  EXPECT_THAT(moved.weights, Each(ElementsAre(Field(&Influence::bone, "upper"))));
  EXPECT_EQ(uvs_of(session.character(), session.character().meshes[1])[2], (Vec2{8, 8}));
}

TEST(OutfitEdit, APieceOfTheArtsSizeLiesWhereThatWasMovedTo) {
  Character arm = arm_in_a_sleeve();
  arm.meshes[0].uvs = uvs_of(arm, arm.meshes[0]);
  for (Vec2& vertex : arm.geometries[0].vertices) {
    vertex = perpendicular(vertex);
  }
  Session session(arm);
  add_to_sleeve(session, "new_part", red_picture(160, 40));
  EXPECT_LT(distance(frame_around(front_vertices(session)).corners[2], {20, 160}), 0.05F);
}

TEST(OutfitEdit, ARemovedPieceLeavesNothingBehind) {
  for (const char* role : {"replace", "over", "new_part"}) {
    Session session(arm_in_a_sleeve());
    const auto before = session.saved();
    add_to_sleeve(session, role, red_picture(30, 10));
    session.apply("remove_piece", R"({"mesh": 1})");
    EXPECT_EQ(session.saved(), before) << role;
  }
}

TEST(OutfitEdit, AnEmptyPictureIsRefused) {
  Session session(arm_in_a_sleeve());
  EXPECT_THROW(add_to_sleeve(session, "over", still_character(Image(4, 4))), Error);
}

TEST(OutfitEdit, OneOfAGroupIsWornAtFirst) {
  Session session(arm_in_a_sleeve());
  session.apply("start_with", R"({"kind": "outfit", "id": "armour", "on": true})");
  EXPECT_THAT(session.character().outfits,
              ElementsAre(Field(&Outfit::worn, false), Field(&Outfit::worn, true)));
}

TEST(PropEdit, APropStartsUprightOnItsBoneAndMovesInTheWorld) {
  Session session(arm_in_a_sleeve());
  bring(session, "add_prop", {{"name", "flag"}, {"bone", "hand"}}, red_picture(20, 10));
  EXPECT_LT(distance(front_vertices(session)[0], {150, -5}), 0.01F);
  session.apply("move_prop", R"({"id": "flag",
      "move": {"pivot": [160, 0], "turn": 90, "scale": 2, "shift": [1, 2]}})");
  EXPECT_LT(distance(front_vertices(session)[0], {171, -18}), 0.02F);
}

TEST(PropEdit, RehangingKeepsAngleAndSize) {
  Session session(arm_in_a_sleeve());
  bring(session, "add_prop", {{"name", "flag"}, {"bone", "hand"}}, red_picture(20, 10));
  for (const char* key : {"inherit_rotation", "inherit_scale"}) {
    session.apply("rehang_prop", JsonObject{{"id", "flag"}, {key, false}});
    EXPECT_LT(distance(front_vertices(session)[2], {170, 5}), 0.01F) << key;
  }
  session.apply("rehang_prop", R"({"id": "flag", "bone": "lower"})");
  EXPECT_LT(distance(front_vertices(session)[2], {90, 5}), 0.01F);
}

TEST(PropEdit, ASkinIsReboundByNameAndItsStraysCanBeMatched) {
  Character wearer = two_bone_arm();
  wearer.rigs = {two_bone_arm()};
  wearer.rigs[0].id = "jacket";
  wearer.props = {{.id = "jacket", .rig = "jacket", .skin = true, .over = "arm"}};
  Character other = two_bone_arm();
  other.bones[1].name = "forearm";
  Session session(other);
  bring(session, "take_prop", {{"id", "jacket"}}, wearer);
  EXPECT_EQ(session.character().props.at(0).over, "arm");
  EXPECT_EQ(session.ask("skin_bones", R"({"id": "jacket"})"), parse_json(R"(["upper", ""])"));

  session.apply("match_skin_bone", R"({"id": "jacket", "bone": "lower", "to": "lower"})");
  bend_elbow(session);
  EXPECT_LT(distance(front_vertices(session)[2], {100, 80}), 0.01F);
  session.apply("match_skin_bone", R"({"id": "jacket", "bone": "upper", "to": ""})");
  EXPECT_EQ(session.ask("skin_bones", R"({"id": "jacket"})"), parse_json(R"(["", "lower"])"));
}

TEST(PropEdit, ATakenPropFallsBackOnTheNearestMatchedParent) {
  Session giver(arm_in_a_sleeve());
  bring(giver, "add_prop", {{"name", "flag"}, {"bone", "hand"}}, red_picture(20, 10));
  Session session(two_bone_arm());
  bring(session, "take_prop", {{"id", "flag"}}, giver.character());
  EXPECT_EQ(session.character().props.at(0).bone, "lower");
}

TEST(PropEdit, NewArtDropsWhatItLacksAndSaysSo) {
  Character arm = two_bone_arm();
  arm.rigs = {arm_in_a_sleeve()};
  arm.rigs[0].id = "toy";
  arm.props = {{.id = "toy", .rig = "toy", .outfits = {"armour"}}};
  arm.rigs[0].clips = {{.name = "spin", .duration = 1}};
  arm.poses = {{"spinning", {{{"toy", Property::clip}, 0, "spin"}}}};
  Session session(arm);
  EXPECT_THAT(
      bring(session, "replace_rig", {{"id", "toy"}}, red_picture(3, 3)).notes,
      ElementsAre(testing::HasSubstr("outfit \"armour\""), testing::HasSubstr("clip \"spin\"")));
  EXPECT_EQ(session.character().rigs.at(0).canvas.width, 3);
}

TEST(AmbienceEdit, ASoundGoesWithItsLastUse) {
  Character arm = two_bone_arm();
  arm.sounds = {dressed_character().sounds.at(0)};
  arm.ambient = {{arm.sounds[0].id}, {arm.sounds[0].id}};
  Session session(arm);
  session.apply("remove_ambience", R"({"index": 0})");
  EXPECT_EQ(session.character().sounds.size(), 1U);
  session.apply("remove_ambience", R"({"index": 0})");
  EXPECT_TRUE(session.character().sounds.empty());
}

}  // namespace
}  // namespace pliant::edit
