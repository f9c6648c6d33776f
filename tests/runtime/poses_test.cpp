// Named poses, their sequences, and clips that are shared between rigs.
#include "runtime/fixtures.hpp"

namespace pliant {
namespace {

Character with_poses() {
  Character character = chain_of(2, 10);
  character.bones[1].rest = {.rotation = 5, .scale_x = 2};
  add_square(character, "hand", "1", {0, 0, 8, 8}, red);
  add_square(character, "hand", "1", {20, 0, 8, 8}, red, "fist");
  character.outfits = {{"glove"}};
  character.poses = {
      {"up", {{{"0", Property::rotation}, 40}, {{"0", Property::scale_x}, 3}}, "raised"},
      {"down", {{{"0", Property::rotation}, -20}, {{"0", Property::scale_x}, 2}}},
      {"punch", {{{"hand", Property::variant}, 0, "fist"}, {{"glove", Property::worn}, 1}}}};
  return character;
}

TEST(Pose, BlendsFromCodeOnTopOfTheClip) {
  Character character = with_poses();
  character.clips = {{"lean", 1, LoopMode::loop, {{{"0", Property::rotation}, {{0, 100}}}}}};
  Actor actor = actor_of(character);
  actor.play(0);
  actor.set_pose(0, 0.25F);
  actor.set_pose(1, 0.75F);
  actor.set_pose(2, 0.4F);
  actor.update(0);
  EXPECT_FLOAT_EQ(rotation_of(actor, "0"), 105 + 10 - 15);
  EXPECT_FLOAT_EQ(actor.bone_local(1).scale_x, 2 * 2.25F);
  EXPECT_EQ(actor.value(Property::variant, 0), 0);
  actor.set_pose(2, 0.6F);
  actor.update(0);
  EXPECT_EQ(actor.value(Property::variant, 0), 1);
  EXPECT_EQ(actor.value(Property::worn, 0), 1);
}

TEST(Pose, ScalesMultiplyOnceTheWeightsComeToMoreThanOne) {
  Actor actor = actor_of(with_poses());
  actor.set_pose(0, 1);
  actor.set_pose(1, 1);
  actor.update(0);
  EXPECT_FLOAT_EQ(actor.bone_local(1).scale_x, 2 * 3 * 2);
}

Actor in_sequence(Clip clip, double seconds) {
  Character character = with_poses();
  character.clips = {std::move(clip)};
  Actor actor = actor_of(character);
  actor.play(0);
  actor.update(static_cast<float>(seconds));
  return actor;
}

TEST(Sequence, EasesFromPoseToPoseAndThenLoopsOrHolds) {
  Clip clip = {.name = "wave",
               .sequences = {{.steps = {{"", 1, Ease::quad_in}, {"up", 1}, {"down", 2}}}}};
  EXPECT_NEAR(rotation_of(in_sequence(clip, 0.5), "0"), 5 + 10, 1e-3);
  EXPECT_NEAR(in_sequence(clip, 1.5).bone_local(1).scale_x, 2 * 2.5, 1e-3);
  EXPECT_NEAR(rotation_of(in_sequence(clip, 3), "0"), 5 - 10, 1e-3);
  EXPECT_EQ(in_sequence(clip, 0).rig().clip(0).duration, 4);
  clip.loop = LoopMode::once;
  EXPECT_NEAR(rotation_of(in_sequence(clip, 3), "0"), 5 - 20, 1e-3);
}

TEST(Sequence, SeveralAddUpByWeightUnlessMutedAndShortOnesRepeat) {
  const Clip clip = {
      .name = "both",
      .tracks = {{{"0", Property::rotation}, {{0.3F, 0, Ease::cubic_in}, {4.3F, 64}}}},
      .sequences = {{"slow", {{"", 4}, {"down", 4}}},
                    {"fast", {{"", 0.5F}, {"up", 0.5F}}, 0.5F},
                    {"off", {{"up", 1}}, 1, true}}};
  const Actor actor = in_sequence(clip, 2.3);
  EXPECT_NEAR(rotation_of(actor, "0"), 5 + 8 - 20 * 2.3 / 4 + 0.5 * 40 * 0.6, 1e-3);
  EXPECT_EQ(actor.events().size(), 2U);
}

TEST(Sequence, AStepCanFlipAndDressForItsOwnTimeOnly) {
  const Pose changes = {
      {{"", Property::flip_x}, 1}, {{"", Property::flip_y}, 1}, {{"glove", Property::worn}, 0}};
  const Clip clip = {
      .name = "spin",
      .sequences = {{.steps = {{"punch", 1}, {"punch", 1, Ease::linear, changes}, {"", 1}}}}};
  EXPECT_EQ(in_sequence(clip, 0.9).value(Property::worn, 0), 1);
  const Actor flipped = in_sequence(clip, 1.1);
  EXPECT_EQ(flipped.value(Property::worn, 0), 0);
  expect_near(flipped.visible_part(0).vertices[0], {380, 400});
  const Actor after = in_sequence(clip, 2.1);
  EXPECT_EQ(after.value(Property::worn, 0), -1);
  expect_near(after.visible_part(0).vertices[0], {0, 0});
}

// Two arms, each with a bone called "hand".
Character two_handed(bool with_wrists) {
  Character character = {.canvas = {0, 0, 99, 99}, .bones = {{.id = "body"}}};
  for (const std::string side : {with_wrists ? "right" : "left", with_wrists ? "left" : "right"}) {
    character.bones.push_back(
        {.id = side, .parent = "body", .rest = {side == "left" ? -30.0F : 30.0F}});
    if (with_wrists) {
      character.bones.push_back({.id = side + " wrist", .name = "wrist", .parent = side});
    }
    character.bones.push_back({.id = side + " hand",
                               .name = "hand",
                               .parent = character.bones.back().id,
                               .rest = {0, 20}});
  }
  return character;
}

TEST(Names, TwinsAreToldApartByTheirParents) {
  const Rig rig = bake(two_handed(true)).rig;
  EXPECT_EQ(rig.name(Kind::bone, 2), "right/wrist");
  EXPECT_EQ(rig.find(Kind::bone, "left/wrist/hand"), 6);
}

TEST(SharedClips, BindByNameMoveFromTheNewRestAndReportTheRest) {
  Character lender = two_handed(true);
  lender.bones[6].rest = {.rotation = 70, .scale_x = 2};
  add_square(lender, "face", "body", {0, 0, 8, 8}, red, "smile");
  lender.clips = {{.name = "wave",
                   .duration = 1,
                   .tracks = {{{"left hand", Property::rotation}, {{0, 0}, {1, 40}}},
                              {{"left hand", Property::scale_x}, {{0, 1}, {1, 3}}},
                              {{"left wrist", Property::x}, {{0, 9}}},
                              {{"face", Property::variant}, {{.name = "smile"}}}},
                   .cues = {{0.25F, "hello"}}}};
  Character borrower = two_handed(false);
  borrower.bones[2].rest = {.rotation = -5, .scale_x = 0.5F};
  add_square(borrower, "face", "body", {0, 0, 8, 8}, red);
  add_square(borrower, "face", "body", {40, 0, 8, 8}, red, "smile");
  borrower.clips = {{"idle", 1}, {"wave", 9}};

  std::vector<std::string> unmatched;
  Actor actor(bake(borrower).rig.with_clips_of(bake(lender).rig, &unmatched));
  EXPECT_THAT(unmatched, ElementsAre("wave: x of bone left/wrist"));
  EXPECT_EQ(actor.rig().count(Kind::clip), 2);
  actor.play(1);
  actor.update(0.5F);
  EXPECT_FLOAT_EQ(rotation_of(actor, "left/hand"), 15);
  EXPECT_FLOAT_EQ(actor.bone_local(2).scale_x, 1);
  EXPECT_EQ(rotation_of(actor, "right/hand"), 0);
  expect_near(actor.visible_part(0).vertices[0], {40, 0});
  ASSERT_EQ(actor.events().size(), 1U);
  EXPECT_EQ(actor.events()[0].name, "hello");
}

TEST(SharedClips, StartFromTheBorrowersRestBeforeATracksFirstKey) {
  Character lender = chain_of(2, 100);
  lender.clips = {{"late", 1, LoopMode::once, {{{"1", Property::x}, {{0.5F, 0}, {1, 20}}}}}};
  Actor actor(bake(chain_of(2, 5)).rig.with_clips_of(bake(lender).rig));
  actor.play(0);
  actor.update(0.25F);
  EXPECT_EQ(actor.bone_local(actor.rig().find(Kind::bone, "1")).x, 5);
}

TEST(SharedClips, LeaveOutTheOtherTwinAndVariantsThatAreNotThere) {
  Character lender = two_handed(true);
  add_square(lender, "face", "body", {0, 0, 8, 8}, red, "blink");
  lender.clips = {{"wave",
                   1,
                   LoopMode::loop,
                   {{{"right hand", Property::rotation}, {{0, 40}}},
                    {{"face", Property::variant}, {{.name = "blink"}}}}}};
  Character one_armed = two_handed(false);
  one_armed.bones.resize(3);
  add_square(one_armed, "face", "body", {0, 0, 8, 8}, red);
  std::vector<std::string> unmatched;
  bake(one_armed).rig.with_clips_of(bake(lender).rig, &unmatched);
  EXPECT_THAT(unmatched,
              ElementsAre(HasSubstr("right/wrist/hand"), HasSubstr("variant of part face")));
}

TEST(Skin, OfTheSameSkeletonBindsEachBoneToItselfWhateverTheNames) {
  std::mt19937 random(12);
  for (int round = 0; round < 100; ++round) {
    Character character = {.canvas = {0, 0, 9, 9}, .bones = {{.id = "0", .name = "a"}}};
    for (int attempt = 0; attempt < 20; ++attempt) {
      const Bone bone = {std::to_string(character.bones.size()),
                         random() % 2 == 0 ? "a" : "b",
                         std::to_string(random() % character.bones.size()),
                         {between(random, 1, 9)}};
      const auto is_sibling = [&](const Bone& other) {
        return other.name == bone.name && other.parent == bone.parent;
      };
      if (std::ranges::none_of(character.bones, is_sibling)) {
        character.bones.push_back(bone);
      }
    }
    const Actor body = actor_of(character);
    Actor skin(body.rig());
    ASSERT_THAT(skin.bind(body), IsEmpty());
    skin.update(0);
    for (int bone = 0; bone < body.rig().count(Kind::bone); ++bone) {
      ASSERT_EQ(skin.bone_world(bone).origin, body.bone_world(bone).origin);
    }
  }
}

Character jacket() {
  Character character = two_handed(false);
  character.id = "jacket";
  character.bones.push_back({.id = "tassel", .parent = "left hand", .rest = {0, 5}});
  add_square(character, "cuff", "tassel", {-30, 25, 4, 4}, red);
  return character;
}

TEST(Skin, FollowsTheBonesOfAnotherActorUntilThatIsGone) {
  Actor skin = actor_of(jacket());
  {
    Actor body = actor_of(two_handed(true));
    EXPECT_THAT(skin.bind(body), ElementsAre(skin.rig().find(Kind::bone, "tassel")));
    body.set_placement({.origin = {100, 0}});
    body.hold(Property::rotation, body.rig().find(Kind::bone, "left/wrist"), 90);
    body.update(0);
    skin.update(0);
    expect_near(skin.visible_part(0).vertices[0], {45, 0});
    expect_near(world_of(skin, "right/hand").origin, {130, 20});
  }
  skin.update(0);
  expect_near(skin.visible_part(0).vertices[0], {-30, 25});
}

TEST(Skin, CanBeAPropAndIsThenDrawnWithItsBody) {
  Character body = two_handed(true);
  body.rigs = {jacket()};
  body.props = {{.id = "jacket", .rig = "jacket", .skin = true, .attached = true}};
  Actor actor = actor_of(body);
  actor.hold(Property::y, actor.rig().find(Kind::bone, "left"), 7);
  actor.update(0);
  expect_near(actor.visible_part(0).vertices[0], {-30, 32});
}

}  // namespace
}  // namespace pliant
