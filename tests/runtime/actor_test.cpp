#include <numbers>

#include "runtime/fixtures.hpp"

namespace pliant {
namespace {

Actor playing(Character character, LoopMode loop, std::vector<Track> tracks) {
  character.clips = {{"clip", 2, loop, std::move(tracks)}};
  Actor actor(bake(character).rig);
  actor.play(0);
  return actor;
}

// The lower bone turns ten degrees a second.
Actor turning(LoopMode loop) {
  return playing(two_bone_arm(), loop, {{{"lower", Property::rotation}, {{0, 0}, {2, 20}}}});
}

float turn_after(Actor& actor, double seconds) {
  advance(actor, seconds);
  return actor.bone_local(1).rotation;
}

// By hand, with cos 0.8 = 0.696707 and sin 0.8 = 0.717356. The lower bone takes (80 + x, y) to
// (80 + x cos - y sin, x sin + y cos), and a shared vertex goes half of the way there.
TEST(Actor, BendsTheTwoBoneArmAsArithmeticSays) {
  Actor actor(bake(two_bone_arm()).rig);
  const auto degrees = static_cast<float>(0.8 * 180 / std::numbers::pi);
  actor.set_bone(actor.rig().find(Kind::bone, "lower"), {.x = 80, .rotation = degrees});
  actor.update(0);

  const std::vector<Vec2> wanted = {{0, -20},
                                    {87.1736F, -16.9671F},
                                    {150.0837F, 43.4544F},
                                    {121.3894F, 71.3226F},
                                    {72.8264F, 16.9671F},
                                    {0, 20},
                                    {80, 0}};
  const PartView arm = actor.visible_part(0);
  ASSERT_EQ(arm.vertices.size(), wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    expect_near(arm.vertices[i], wanted[i]);
  }
  expect_near(actor.bounds().min, {0, -20});
  expect_near(actor.bounds().max, {150.0837F, 71.3226F});
}

TEST(Actor, RestsAsDrawnWhateverItsBonesAreLike) {
  Character arm = two_bone_arm();
  arm.bones[0].rest = {13, -7, 200, -1.5F, 0.5F, 10, -20};
  std::swap(arm.bones[0], arm.bones[1]);
  arm.geometries[0].weights[1] = {{"upper", 0.333F}, {"lower", 0.662F}};
  const Actor actor(bake(arm).rig);
  for (std::size_t i = 0; i < arm.geometries[0].vertices.size(); ++i) {
    expect_near(actor.visible_part(0).vertices[i], arm.geometries[0].vertices[i]);
  }
}

TEST(Clip, LoopsHoldsOrTurnsBack) {
  Actor loop = turning(LoopMode::loop);
  EXPECT_NEAR(turn_after(loop, 4.5), 5, 1e-3);
  Actor once = turning(LoopMode::once);
  EXPECT_EQ(turn_after(once, 4.5), 20);
  Actor ping_pong = turning(LoopMode::ping_pong);
  EXPECT_NEAR(turn_after(ping_pong, 2.5), 15, 1e-3);
  EXPECT_NEAR(turn_after(ping_pong, 2), 5, 1e-3);
}

TEST(Clip, StoppingReturnsToRest) {
  Actor actor = turning(LoopMode::loop);
  EXPECT_NEAR(turn_after(actor, 1), 10, 1e-3);
  actor.stop();
  EXPECT_EQ(turn_after(actor, 0), 0);
}

TEST(Clip, BoneKeysAreRelativeToRest) {
  Character arm = two_bone_arm();
  arm.bones[1].rest.scale_x = 2;
  Actor actor =
      playing(arm, LoopMode::once,
              {{{"lower", Property::x}, {{0, 5}}}, {{"lower", Property::scale_x}, {{0, 3}}}});
  actor.update(0);
  EXPECT_EQ(actor.bone_local(1).x, 85);
  EXPECT_EQ(actor.bone_local(1).scale_x, 6);
}

TEST(Clip, OfNoLengthIsAPose) {
  Character arm = two_bone_arm();
  arm.clips = {{"pose", 0, LoopMode::loop, {{{"lower", Property::rotation}, {{0, 30}}}}}};
  Actor actor(bake(arm).rig);
  actor.play(0);
  EXPECT_EQ(turn_after(actor, 1), 30);
}

TEST(Actor, IgnoresNonsense) {
  Actor actor = turning(LoopMode::loop);
  actor.update(1);
  actor.play(7);
  actor.set_control(0, 1);
  actor.set_bone(-1, {});
  actor.set_bone(1, {.rotation = nan});
  for (const float seconds : {nan, -1.0F, std::numeric_limits<float>::infinity()}) {
    actor.update(seconds);
    EXPECT_EQ(actor.bone_local(1).rotation, 10);
  }
  EXPECT_TRUE(actor.visible_part(1).vertices.empty());
}

TEST(Actor, HoldsABoneUntilItIsReleased) {
  Actor actor = turning(LoopMode::loop);
  actor.set_bone(1, {.rotation = -45});
  EXPECT_EQ(turn_after(actor, 1), -45);
  actor.release_bone(1);
  EXPECT_NEAR(turn_after(actor, 0), 10, 1e-3);
}

TEST(Actor, HoldsAnyChannelAndResetsToRest) {
  Actor actor = turning(LoopMode::loop);
  actor.hold(Property::green, 0, 0.5F);
  actor.hold(Property::x, 1, 70);
  actor.hold(Property::strength, 1, 0);
  actor.hold(static_cast<Property>(200), 0, 1);
  actor.update(1);
  EXPECT_EQ(actor.draw_list().colors[0], (Rgba{255, 128, 255, 255}));
  EXPECT_EQ(actor.value(Property::x, 1), 70);
  EXPECT_EQ(actor.value(Property::rotation, 1), 10);
  EXPECT_EQ(actor.value(Property::strength, 0), 1);
  actor.reset_to_rest();
  actor.update(1);
  EXPECT_EQ(actor.draw_list().colors[0], (Rgba{255, 255, 255, 255}));
  expect_near(world_of(actor, "lower"), {.origin = {80, 0}});
}

TEST(Deform, TurnsWithTheBonesThatCarryIt) {
  Character arm = two_bone_arm();
  arm.geometries[0].deforms = {{"swell", std::vector<Vec2>(7)}};
  arm.geometries[0].deforms[0].offsets[2] = {10, 0};
  Actor actor = playing(
      arm, LoopMode::once,
      {{{"swell", Property::weight}, {{0, 0.5F}}}, {{"lower", Property::rotation}, {{0, 90}}}});
  actor.update(0);
  expect_near(actor.visible_part(0).vertices[2], {100, 85});
  expect_near(actor.visible_part(0).vertices[3], {60, 80});
}

Character with_grid() {
  Character arm = two_bone_arm();
  const Channel turn = {"lower", Property::rotation};
  const Channel stretch = {"lower", Property::scale_x};
  arm.controls = {{"across", -1, 1, 0}, {"up", 0, 1, 0}};
  arm.grids = {{.id = "aim",
                .axes = {{"across", {-1, 0, 1}}, {"up", {0, 1}}},
                .poses = {{{turn, -40}}, {}, {{turn, 20}}, {}, {{stretch, 3}}, {{turn, 60}}}}};
  return arm;
}

TEST(Control, BlendsThePosesAroundIt) {
  Actor actor(bake(with_grid()).rig);
  actor.set_control(actor.rig().find(Kind::control, "across"), 0.5F);
  actor.set_control(actor.rig().find(Kind::control, "up"), 0.25F);
  actor.update(0);
  EXPECT_FLOAT_EQ(actor.bone_local(1).rotation, 0.5F * (0.75F * 20 + 0.25F * 60));
  EXPECT_FLOAT_EQ(actor.bone_local(1).scale_x, 1 + 0.5F * 0.25F * 2);
}

TEST(Control, AddsToTheClipAndGivesWayToTheHost) {
  Actor actor =
      playing(with_grid(), LoopMode::once,
              {{{"lower", Property::rotation}, {{0, 5}}}, {{"across", Property::value}, {{0, 1}}}});
  EXPECT_EQ(turn_after(actor, 0), 25);
  actor.set_control(0, -9);
  EXPECT_EQ(turn_after(actor, 0), -35);
  actor.release_control(0);
  EXPECT_EQ(turn_after(actor, 0), 25);
}

Character three_squares() {
  Character character = {.canvas = {0, 0, 40, 40}, .bones = {{.id = "root"}}};
  for (const char* part : {"back", "middle", "front"}) {
    add_square(character, part, "root", {0, 0, 8, 8}, red);
  }
  add_square(character, "middle", "root", {20, 0, 8, 8}, red, "moved");
  return character;
}

TEST(Part, DepthMovesItThatManyPlaces) {
  Actor actor = playing(three_squares(), LoopMode::once,
                        {{{"back", Property::depth}, {{0, 1, Ease::step}, {1, 0}}},
                         {{"front", Property::depth}, {{0, 0, Ease::step}, {1, -2}}}});
  actor.update(0);
  EXPECT_THAT(visible_names(actor), ElementsAre("middle", "back", "front"));
  actor.update(1);
  EXPECT_THAT(visible_names(actor), ElementsAre("front", "back", "middle"));
}

TEST(Part, ShowsTheVariantOfItsKeyOrNothing) {
  const std::vector<Key> keys = {{.time = 0, .name = "moved"}, {.time = 1, .name = ""}};
  Actor actor = playing(three_squares(), LoopMode::once, {{{"middle", Property::variant}, keys}});
  actor.update(0.9F);
  expect_near(actor.visible_part(1).vertices[0], {20, 0});
  actor.update(0.2F);
  EXPECT_THAT(visible_names(actor), ElementsAre("back", "front"));
}

TEST(DrawList, HasOneCommandForAPageAndPremultipliedColours) {
  Character character = three_squares();
  character.parts[2].color = {1, 0.5F, 0, 0.5F};
  const Actor actor(bake(character).rig);
  const DrawList list = actor.draw_list();
  ASSERT_EQ(list.commands.size(), 1U);
  EXPECT_EQ(list.commands[0].index_count, 18U);
  EXPECT_EQ(list.colors[list.indices.front()], (Rgba{255, 255, 255, 255}));
  EXPECT_EQ(list.colors[list.indices.back()], (Rgba{128, 64, 0, 128}));
}

TEST(DrawList, RevisionStandsStillWhileOnlyPositionsMove) {
  Actor actor = playing(three_squares(), LoopMode::once,
                        {{{"root", Property::x}, {{0, 0}, {2, 9}}},
                         {{"back", Property::opacity}, {{1, 1}, {2, 0.5F}}}});
  const std::uint32_t first = actor.draw_list().revision;
  actor.update(0.5F);
  EXPECT_EQ(actor.draw_list().revision, first);
  actor.update(1);
  EXPECT_NE(actor.draw_list().revision, first);
}

}  // namespace
}  // namespace pliant
