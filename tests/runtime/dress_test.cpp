// Outfits, props, expressions and life.
#include "runtime/fixtures.hpp"

namespace pliant {
namespace {

Character dressed() {
  Character character = chain_of(2, 10);
  for (const char* part : {"torso", "arm", "head"}) {
    add_square(character, part, "0", {0, 0, 8, 8}, red);
  }
  character.outfits = {{"shirt", "top"}, {"armour", "top"}, {"badge"}, {"cape"}};
  for (const Outfit& outfit : character.outfits) {
    character.art.push_back({outfit.id, Image(8, 8, red)});
  }
  character.meshes.push_back({.part = "torso", .art = "shirt", .outfit = "shirt"});
  character.meshes.push_back({.part = "torso", .art = "armour", .outfit = "armour"});
  character.meshes.push_back({.part = "torso", .art = "cape", .outfit = "cape"});
  character.meshes.push_back(
      {.part = "torso", .art = "badge", .outfit = "badge", .extra = true, .depth = 1});
  return character;
}

// Stands for the art that the rearmost part shows.
Vec2 first_uv(Actor& actor, float seconds = 0) {
  actor.update(seconds);
  return actor.draw_list().uvs[actor.draw_list().indices[0]];
}

Vec2 first_uv_in(const Rig& rig, int outfit) {
  Actor actor(rig);
  actor.set_outfit(outfit, true);
  return first_uv(actor);
}

TEST(Outfit, ReplacesArtAndEvictsItsGroupAndTheLastPutOnWins) {
  Actor actor = actor_of(dressed());
  const Vec2 bare = first_uv(actor);
  actor.set_outfit(0, true);
  EXPECT_NE(first_uv(actor), bare);
  actor.set_outfit(3, true);
  EXPECT_EQ(first_uv(actor), first_uv_in(actor.rig(), 3));
  actor.set_outfit(1, true);
  EXPECT_EQ(first_uv(actor), first_uv_in(actor.rig(), 1));
  EXPECT_FALSE(actor.is_on(Kind::outfit, 0));
  EXPECT_TRUE(actor.is_on(Kind::outfit, 3));
  actor.set_outfit(1, false);
  actor.set_outfit(3, false);
  EXPECT_EQ(first_uv(actor), bare);
}

TEST(Outfit, ExtraArtFollowsItsPartsMeshAtItsOwnDepth) {
  Actor actor = actor_of(dressed());
  actor.set_outfit(2, true);
  actor.set_bone(1, {.rotation = 90});
  actor.update(0);
  EXPECT_THAT(visible_names(actor), ElementsAre("torso", "arm", "torso", "head"));
  EXPECT_TRUE(std::ranges::equal(actor.visible_part(0).vertices, actor.visible_part(2).vertices));
  EXPECT_EQ(actor.draw_list().commands.size(), 1U);
  actor.set_variant(0, "");
  actor.update(0);
  EXPECT_THAT(visible_names(actor), ElementsAre("arm", "head"));
}

TEST(Outfit, AKeyDressesForItsTimeAndThenGivesTheHostsChoiceBack) {
  Character character = dressed();
  character.outfits[1].worn = true;
  character.constraints = {{"stiff", LimitRotation{30, 40}, {"1"}, "", 1, {"shirt"}}};
  character.clips = {
      {"change", 2, LoopMode::once, {{{"shirt", Property::worn}, {{0, 1}, {1, -1}}}}}};
  Actor actor = actor_of(character);
  actor.play(0);
  EXPECT_EQ(first_uv(actor, 0.5F), first_uv_in(actor.rig(), 0));
  EXPECT_FLOAT_EQ(rotation_of(actor, "1"), 30);
  EXPECT_EQ(first_uv(actor, 1), first_uv_in(actor.rig(), 1));
  EXPECT_EQ(rotation_of(actor, "1"), 0);
}

Character armed() {
  Character sword = chain_of(1, 10);
  sword.id = "sword";
  add_square(sword, "hilt", "root", {0, 0, 2, 2}, red);
  add_square(sword, "blade", "0", {10, 0, 2, 2}, red);
  sword.poses = {{"bent", {{{"0", Property::y}, 3}}}};
  sword.clips = {{"thrust", 1, LoopMode::once, {{{"0", Property::x}, {{0, 0}, {1, 100}}}}}};
  sword.constraints = {{"point", LookAt{}, {"0"}}};

  Character character = dressed();
  character.rigs = {sword};
  character.props = {{.id = "sword",
                      .rig = "sword",
                      .bone = "1",
                      .group = "hand",
                      .attached = true,
                      .over = "torso"},
                     {.id = "spare", .rig = "sword", .bone = "1", .group = "hand"}};
  return character;
}

TEST(Prop, SortsAmongItsHostsPartsInOneDrawCall) {
  Character character = armed();
  EXPECT_THAT(visible_names(actor_of(character)),
              ElementsAre("torso", "hilt", "blade", "arm", "head"));
  character.props[0].places = {{"blade", "arm"}};
  Actor actor = actor_of(character);
  EXPECT_THAT(visible_names(actor), ElementsAre("torso", "hilt", "arm", "blade", "head"));
  EXPECT_EQ(actor.draw_list().commands.size(), 1U);
  actor.set_prop(1, true);
  actor.update(0);
  EXPECT_THAT(visible_names(actor), ElementsAre("torso", "arm", "head", "hilt", "blade"));
  EXPECT_EQ(actor.visible_part(4).prop, 1);
}

TEST(Prop, InheritsRotationAndScaleAsToldAndAlwaysThePlacement) {
  const auto frame = [](bool rotation, bool scale) {
    Character character = armed();
    character.bones[2].rest = {10, 0, 90, 2, 2};
    character.props[0].offset = {.x = 1};
    character.props[0].inherit_rotation = rotation;
    character.props[0].inherit_scale = scale;
    Actor actor = actor_of(character);
    actor.set_placement(mirror);
    actor.update(0);
    return mirror * actor.prop(0)->bone_world(0);
  };
  expect_near(frame(true, true), to_affine({10, 2, 90, 2, 2}));
  expect_near(frame(true, false), to_affine({10, 1, 90}));
  expect_near(frame(false, true), to_affine({12, 0, 0, 2, 2}));
  expect_near(frame(false, false), to_affine({11}));
}

TEST(Prop, PlaysItsOwnClipsAndPosesForTheHostOrForAKey) {
  Character character = armed();
  character.clips = {{"attack",
                      1,
                      LoopMode::once,
                      {{{"spare", Property::attached}, {{0, 1}}},
                       {{"spare", Property::clip}, {{.name = "thrust"}}},
                       {{"spare", Property::pose}, {{.name = "bent"}}}}}};
  Actor actor = actor_of(character);
  actor.prop(0)->play(0);
  actor.update(0.25F);
  expect_near(actor.visible_part(2).vertices[0], {45, 0});
  actor.play(0);
  actor.update(0.5F);
  ASSERT_EQ(actor.visible_part_count(), 5);
  expect_near(actor.visible_part(4).vertices[0], {70, 3});
  EXPECT_EQ(actor.prop(2), nullptr);
}

TEST(Prop, AimsAtItsHostOrAtAnotherProp) {
  Character character = armed();
  character.bones.push_back({.id = "foe", .rest = {10, 50}});
  character.props[1] = {.id = "spare",
                        .rig = "sword",
                        .bone = "foe",
                        .attached = true,
                        .aims = {{"point", "sword", "0"}}};
  character.props[0].aims = {{"point", "", "foe"}};
  Actor actor = actor_of(character);
  expect_near(world_of(*actor.prop(0), "0").x_axis, {0, 1});
  expect_near(world_of(*actor.prop(1), "0").x_axis, {0, -1});
}

enum FaceControl : std::uint8_t { left_eye, right_eye, gaze, mouth, breath, roll };

Character face() {
  Character character = chain_of(1, 10);
  character.controls = {{"eye_left_open", 0, 1, 1},
                        {"eye_right_open", 0, 1, 1},
                        {"gaze_x", -1, 1},
                        {"mouth_open"},
                        {"breath"},
                        {"head_roll", -20, 20}};
  for (const char* variant : {"default", "shut", "blink"}) {
    add_square(character, "eyes", "0", {0, 0, 4, 4}, red, variant);
  }
  character.expressions = {
      {"asleep",
       "eyes",
       {{{"eye_left_open", Property::value}, 0}, {{"eyes", Property::variant}, 0, "shut"}}},
      {"sly",
       "eyes",
       {{{"eye_left_open", Property::value}, 0.5F}, {{"gaze_x", Property::value}, 0.5F}}},
      {"gasp", "mouth", {{{"mouth_open", Property::value}, 0.5F}}}};
  return character;
}

TEST(Expression, GroupsCombineAndSpeechGazeAndBlinksWorkOnTop) {
  Actor actor = actor_of(face());
  actor.set_expression(0, true);
  actor.set_expression(2, true);
  actor.set_expression(1, true, 1);
  actor.update(0.5F);
  EXPECT_FLOAT_EQ(actor.value(Property::value, gaze), 0.25F);
  actor.update(0.5F);
  EXPECT_FALSE(actor.is_on(Kind::expression, 0));
  EXPECT_FLOAT_EQ(actor.value(Property::value, mouth), 0.5F);

  actor.set_control(mouth, 0.5F);
  actor.set_control(gaze, -1);
  actor.set_control(left_eye, 0.5F);
  actor.update(0);
  EXPECT_FLOAT_EQ(actor.value(Property::value, mouth), 0.75F);
  EXPECT_FLOAT_EQ(actor.value(Property::value, gaze), -1);
  EXPECT_FLOAT_EQ(actor.value(Property::value, left_eye), 0.25F);
}

TEST(Expression, EyesThatItShutsStayShut) {
  Character character = face();
  const std::vector<Key> keys = {{.time = 0, .name = "blink"}, {.time = 0.1F, .name = "default"}};
  character.clips = {{"blink", 1, LoopMode::loop, {{{"eyes", Property::variant}, keys}}}};
  Actor actor = actor_of(character);
  actor.set_expression(0, true);
  actor.set_alive(true);
  actor.play(0);
  for (int frame = 0; frame < 1200; ++frame) {
    if (frame == 600) {
      actor.set_control(left_eye, 1);
    }
    actor.update(1.0F / 60);
    ASSERT_EQ(actor.value(Property::value, left_eye), 0);
    ASSERT_NE(actor.value(Property::variant, 0), 0);
  }
}

TEST(Expression, EyesStayShutThroughInterruptedFadesAndAgainstKeysIfLocked) {
  Character character = face();
  character.expressions[0].locks = {"eyes"};
  character.expressions.assign(3, Expression(character.expressions[0]));
  character.expressions[1].id = "weary";
  character.expressions[2].id = "blissful";
  character.clips = {
      {"blink", 1, LoopMode::loop, {{{"eyes", Property::variant}, {{.name = "blink"}}}}}};
  Actor actor = actor_of(character);
  actor.set_expression(0, true);
  actor.play(0);
  for (int frame = 0; frame < 120; ++frame) {
    actor.update(1.0F / 60);
    ASSERT_NEAR(actor.value(Property::value, left_eye), 0, 1e-5);
    ASSERT_EQ(actor.value(Property::variant, 0), 1);
    if (frame % 13 == 0) {
      actor.set_expression((frame + 1) % 3, true, 0.5F);
    }
  }
}

std::vector<float> blink_times(std::uint32_t seed, int rate) {
  Actor actor = actor_of(face());
  actor.set_alive(true, seed);
  std::vector<float> times;
  bool was_shut = false;
  for (int frame = 1; frame <= 300 * rate; ++frame) {
    actor.update(1.0F / static_cast<float>(rate));
    const bool is_shut = actor.value(Property::value, left_eye) < 0.01F;
    if (is_shut && !std::exchange(was_shut, true)) {
      times.push_back(static_cast<float>(frame) / static_cast<float>(rate));
    }
    was_shut = is_shut;
  }
  return times;
}

TEST(Life, BlinksAtUnevenNaturalIntervalsThatOnlyTheSeedDecides) {
  const std::vector<float> times = blink_times(1, 60);
  EXPECT_NEAR(static_cast<double>(times.size()) / 5, 18, 3);
  Bounds gaps;
  for (std::size_t i = 1; i < times.size(); ++i) {
    gaps.include({times[i] - times[i - 1], 0});
  }
  EXPECT_GT(gaps.min.x, 0.2);
  EXPECT_GT(gaps.size().x, 4);
  EXPECT_LT(gaps.max.x, 7.5);
  EXPECT_THAT(blink_times(1, 30), testing::Pointwise(testing::FloatNear(0.04F), times));
  EXPECT_NE(blink_times(2, 60), times);
}

TEST(Life, MovesSmoothlyAndGivesWayChannelByChannel) {
  Character character = face();
  character.clips = {{"stare", 1, LoopMode::loop, {{{"gaze_x", Property::value}, {{0, 0.5F}}}}}};
  Actor actor = actor_of(character);
  actor.set_alive(true, 7);
  actor.play(0);
  actor.set_control(left_eye, 1);
  Bounds reach;
  float least_open = 1;
  for (int frame = 0; frame < 1800; ++frame) {
    const float roll_before = actor.value(Property::value, roll);
    actor.set_alive(frame < 1700, 7);
    actor.update(1.0F / 60);
    ASSERT_NEAR(actor.value(Property::value, roll), roll_before, 0.2);
    ASSERT_EQ(actor.value(Property::value, gaze), 0.5F);
    ASSERT_EQ(actor.value(Property::value, left_eye), 1);
    reach.include({actor.value(Property::value, breath), actor.value(Property::value, roll)});
    least_open = std::min(least_open, actor.value(Property::value, right_eye));
  }
  EXPECT_EQ(least_open, 0);
  EXPECT_GT(reach.size().x, 0.8);
  EXPECT_GT(reach.size().y, 2);
  EXPECT_EQ(actor.value(Property::value, breath), 0);
}

}  // namespace
}  // namespace pliant
