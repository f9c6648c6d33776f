#include <gtest/gtest.h>

#include "edit/general/bone_drag.hpp"
#include "edit/posed.hpp"
#include "edit/session.hpp"
#include "support/characters.hpp"
#include "support/full_character.hpp"

namespace pliant::edit {
namespace {

float world_rotation(Session& session, const char* bone) {
  return angle_of(session.editor.preview().bone_world(bone).x_axis);
}

Character swinging_arm() {
  Character arm = two_bone_arm();
  arm.clips = {{"swing", 1, LoopMode::loop, {{{"lower", Property::rotation}, {{0, 0}, {1, 80}}}}}};
  return arm;
}

TEST(Preview, ShowsAClipAtItsVeryEndAndKeepsTheTimeThroughAnEdit) {
  Session session(swinging_arm());
  session.ask("show", R"({"clip": "swing"})");
  session.ask("seek", R"({"time": 1})");
  EXPECT_NEAR(world_rotation(session, "lower"), 80, 0.01);
  session.apply("set",
                R"({"path": ["clips", 0, "tracks", 0, "keys", 1], "values": {"value": 40}})");
  EXPECT_NEAR(world_rotation(session, "lower"), 40, 0.01);
}

TEST(Preview, MovesOnOnlyWhilePlaying) {
  Session session(swinging_arm());
  session.ask("show", R"({"clip": "swing"})");
  session.ask("step", R"({"seconds": 0.25})");
  EXPECT_NEAR(world_rotation(session, "lower"), 0, 0.01);
  session.ask("show", R"({"clip": "swing", "playing": true})");
  session.ask("step", R"({"seconds": 0.25})");
  EXPECT_NEAR(world_rotation(session, "lower"), 20, 0.01);
}

TEST(Preview, AHeldPoseChangesNoDocumentAndLetsGo) {
  Session session(two_bone_arm());
  const auto before = session.saved();
  session.ask("show", R"({"held": [{"target": "upper", "property": "rotation", "value": 30},
                                   {"target": "gone", "property": "x", "value": 1}]})");
  EXPECT_NEAR(world_rotation(session, "lower"), 30, 0.01);
  EXPECT_TRUE(session.saved() == before);
  session.ask("show");
  EXPECT_NEAR(world_rotation(session, "lower"), 0, 0.01);
}

TEST(Preview, PassesOverAHeldClipOrPoseThatAPropLacks) {
  Character host = two_bone_arm();
  host.rigs = {swinging_arm()};
  host.rigs[0].id = "toy";
  host.props = {{.id = "toy", .rig = "toy", .bone = "upper", .attached = true}};
  Session session(host);
  session.ask("show", R"({"held": [{"target": "toy", "property": "clip", "value": "swing"},
                                   {"target": "toy", "property": "pose", "value": "gone"},
                                   {"target": "upper", "property": "rotation", "value": 30}]})");
  EXPECT_NEAR(world_rotation(session, "lower"), 30, 0.01);

  host.rigs[0].clips.clear();
  session.editor.replace({host});
  EXPECT_EQ(session.editor.fault(), "");
  EXPECT_NEAR(world_rotation(session, "lower"), 30, 0.01);
}

TEST(Preview, PosedVerticesAreThoseThatTheRuntimeDraws) {
  Session session(full_character());
  const Character& character = session.character();
  Preview& preview = session.editor.preview();
  preview.show(character, {.staging = {.clip = character.clips[0].name}});
  preview.seek(0.4F * character.clips[0].duration);
  ASSERT_GT(preview.actor().visible_part_count(), 0);
  for (int i = 0; i < preview.actor().visible_part_count(); ++i) {
    const PartView drawn = preview.actor().visible_part(i);
    const Mesh* mesh = shown_mesh(character, preview, character.parts[drawn.part].id);
    ASSERT_NE(mesh, nullptr);
    const auto posed = posed_vertices(character, preview, geometry_of(character, *mesh));
    ASSERT_EQ(posed.size(), drawn.vertices.size());
    for (std::size_t vertex = 0; vertex < posed.size(); ++vertex) {
      EXPECT_LT(distance(posed[vertex], drawn.vertices[vertex]), 0.01);
    }
  }
}

TEST(Preview, AClickGoesThroughTransparentPaint) {
  Character character = two_bone_arm();
  add_square(character, "back", "upper", {200, 0, 20, 20}, {255, 0, 0, 255});
  add_square(character, "glass", "upper", {200, 0, 20, 20}, {0, 0, 0, 0});
  Session session(character);
  EXPECT_EQ(pick(session.character(), session.editor.preview(), {210, 10}).part, "back");
  EXPECT_EQ(pick(session.character(), session.editor.preview(), {230, 10}).part, "");
}

TEST(BoneDrag, FollowsThePointerUnderAMirroredParentThroughWholeTurns) {
  Character character = two_bone_arm();
  character.bones[0].rest.scale_x = -1;
  Session session(character);
  Preview& preview = session.editor.preview();
  const Vec2 joint = preview.bone_world("lower").origin;
  const auto pointer = [&](int step) { return joint + direction(180 + 30.0F * step) * 50; };
  Pose pose;
  for (int step = 0; step < 13; ++step) {
    drag_bone(character, preview, {"lower", DragTool::rotate, pointer(step), pointer(step + 1)},
              pose);
    preview.show(session.character(), {.held = pose});
  }
  EXPECT_NEAR(pose.at(0).value, -390, 0.01);
  EXPECT_NEAR(world_rotation(session, "lower"), -150, 0.01);
}

}  // namespace
}  // namespace pliant::edit
