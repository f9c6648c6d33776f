// Fades, layers, blends, queues and state machines.
#include "runtime/fixtures.hpp"

namespace pliant {
namespace {

Clip turn_clip(const std::string& name, float from, float to, float duration = 1,
               LoopMode loop = LoopMode::once, const std::string& bone = "0") {
  return {name, duration, loop, {{{bone, Property::rotation}, {{0, from}, {duration, to}}}}};
}

Character with_clips(std::vector<Clip> clips) {
  Character character = chain_of(3, 10);
  character.clips = std::move(clips);
  return character;
}

float rotation_after(Actor& actor, float seconds, std::string_view bone = "0") {
  actor.update(seconds);
  return rotation_of(actor, bone);
}

TEST(Playback, HasSpeedReverseAndSeeking) {
  Actor actor = actor_of(with_clips({turn_clip("turn", 0, 100, 1, LoopMode::loop)}));
  actor.play(0, {.speed = 2});
  EXPECT_FLOAT_EQ(rotation_after(actor, 0.25F), 50);
  actor.set_speed(0, -1);
  EXPECT_FLOAT_EQ(rotation_after(actor, 0.75F), 75);
  actor.seek(0, 7.125F);
  EXPECT_FLOAT_EQ(rotation_after(actor, 0), 12.5F);
  EXPECT_FLOAT_EQ(actor.status().time, 0.125F);
  actor.play(0, {.speed = -1, .loop = LoopMode::once});
  EXPECT_FLOAT_EQ(rotation_after(actor, 0), 100);
  EXPECT_FLOAT_EQ(rotation_after(actor, 5), 0);
  EXPECT_TRUE(actor.status().finished);
}

TEST(R2, AFadeTurnsTheShortWayButKeysKeepTheirTurns) {
  Actor actor = actor_of(with_clips(
      {turn_clip("a", 170, 170), turn_clip("b", -170, -170), turn_clip("spin", 0, 720)}));
  actor.play(0);
  actor.play(1, {.fade = 1});
  EXPECT_FLOAT_EQ(rotation_after(actor, 0.5F), 180);
  actor.play(2);
  EXPECT_FLOAT_EQ(rotation_after(actor, 0.75F), 540);
}

// The largest change of the bone's direction in any of the frames.
float worst_jump(Actor& actor, int frames, float seconds_each) {
  float worst = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const float before = rotation_of(actor, "0");
    worst = std::max(worst, std::abs(wrap_degrees(rotation_after(actor, seconds_each) - before)));
  }
  return worst;
}

TEST(R2, AFadeNeverChangesSidesWhileItsClipsPassEachOther) {
  std::mt19937 random(6);
  for (int round = 0; round < 200; ++round) {
    const auto spin = [&](const char* name) {
      const float start = between(random, -400, 400);
      const auto turns = static_cast<float>(random() % 3) - 1;
      return turn_clip(name, start, start + 360 * turns, between(random, 0.5F, 1), LoopMode::loop);
    };
    Actor actor = actor_of(with_clips({spin("a"), spin("b")}));
    actor.set_layer_weight(0, round % 4 == 0 ? 0.6F : 1);
    actor.play(0);
    actor.update(between(random, 0, 1));
    actor.play(1, {.fade = 1});
    // A clip turns at most 1.44 degrees in a frame, and the fade adds its share of the gap.
    ASSERT_LT(worst_jump(actor, 490, 0.002F), 5) << round;
  }
}

TEST(R3, WhatTwoClipsAgreeOnStandsStillThroughTheirFade) {
  Clip a = turn_clip("a", 0, 90);
  Clip b = turn_clip("b", 40, -40);
  for (Clip* clip : {&a, &b}) {
    clip->tracks.push_back({{"1", Property::rotation}, {{0, 33.3F}}});
    clip->tracks.push_back({{"1", Property::scale_x}, {{0, 1.7F}}});
  }
  Actor actor = actor_of(with_clips({a, b}));
  actor.play(0);
  for (int frame = 0; frame < 100; ++frame) {
    if (frame % 7 == 0) {
      actor.play(frame / 7 % 2, {.fade = 0.6F});
    }
    ASSERT_EQ(rotation_after(actor, 0.02F, "1"), 33.3F);
    ASSERT_EQ(actor.bone_local(2).scale_x, 1.7F);
  }
}

TEST(R3, InterruptingAFadeCausesNoJumpAndLeavesNoTrace) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    std::vector<Clip> clips;
    for (const std::string& name : link_ids(4)) {
      const float start = between(random, -170, 170);
      clips.push_back(
          turn_clip(name, start, start + 30, 1, LoopMode::ping_pong, name == "3" ? "1" : "0"));
    }
    Actor actor = actor_of(with_clips(clips));
    for (int interruption = 0; interruption < 30; ++interruption) {
      const float before = rotation_of(actor, "0");
      if (random() % 8 == 0) {
        actor.stop(0, 0.4F);
      } else {
        actor.play(static_cast<int>(random() % 4), {.fade = between(random, 0.3F, 1)});
      }
      ASSERT_NEAR(wrap_degrees(rotation_after(actor, 0) - before), 0, 1e-3) << seed;
      ASSERT_LT(worst_jump(actor, static_cast<int>(random() % 12), 0.004F), 8) << seed;
    }
    Actor alone(actor.rig());
    actor.play(1, {.fade = 0.5F});
    alone.play(1);
    EXPECT_EQ(rotation_after(actor, 0.625F), rotation_after(alone, 0.625F));
    EXPECT_EQ(rotation_of(actor, "1"), 0);
  }
}

TEST(R3, AFadeOnALayerOfHalfWeightEndsWithoutAJump) {
  for (const bool additive : {false, true}) {
    Actor actor = actor_of(with_clips({turn_clip("a", 170, 170), turn_clip("b", -170, -170)}));
    const int layer = actor.add_layer({additive, 0.5F});
    actor.play(0, {.layer = layer});
    actor.update(0);
    actor.play(1, {.layer = layer, .fade = 1});
    EXPECT_LT(worst_jump(actor, 120, 0.01F), 2);
    EXPECT_EQ(rotation_of(actor, "0"), -85);
  }
}

TEST(R3, TwoMoreFadesWithinOneUpdateCauseNoJump) {
  Actor actor = actor_of(with_clips(
      {turn_clip("far", 100, 100), turn_clip("near", 0, 0), turn_clip("brief", 0, 0, 0.005F)}));
  actor.play(0);
  for (int fade = 0; fade < 2; ++fade) {
    actor.play(1, {.fade = 1});
    actor.update(0.02F);
  }
  actor.play(2, {.fade = 1});
  actor.queue(1, {.fade = 1});
  EXPECT_LT(worst_jump(actor, 100, 0.01F), 5);
}

TEST(Layer, OverridesOrAddsByItsWeightWithinItsMask) {
  Clip base = turn_clip("base", 10, 10);
  base.tracks.push_back({{"1", Property::rotation}, {{0, 10}}});
  base.tracks.push_back({{"2", Property::scale_x}, {{0, 2}}});
  Clip upper = turn_clip("upper", 50, 50);
  upper.tracks.push_back({{"1", Property::rotation}, {{0, 50}}});
  upper.tracks.push_back({{"2", Property::scale_x}, {{0, 4}}});
  for (const bool additive : {false, true}) {
    Character character = with_clips({base, upper});
    character.layers = {{.id = "base"}, {"upper", additive, 0.5F, {"1"}}};
    Actor authored = actor_of(character);
    Actor in_code = actor_of(with_clips({base, upper}));
    const std::array bones = {2};
    EXPECT_EQ(in_code.add_layer({additive, 0.5F, bones}), 1);
    for (Actor* actor : {&authored, &in_code}) {
      actor->play(0);
      actor->play(1, {.layer = 1});
      EXPECT_EQ(rotation_after(*actor, 0), 10);
      EXPECT_EQ(rotation_of(*actor, "1"), additive ? 35 : 30);
      EXPECT_EQ(actor->bone_local(3).scale_x, additive ? 5 : 3);
    }
  }
}

TEST(Layer, LetsTheOneBelowThroughHoweverOftenItIsInterrupted) {
  Actor actor = actor_of(
      with_clips({turn_clip("legs", 0, 100), turn_clip("arm", 0, 9, 1, LoopMode::loop, "1")}));
  actor.play(0);
  actor.add_layer();
  for (int frame = 1; frame <= 32; ++frame) {
    actor.play(1, {.layer = 1, .fade = 1});
    ASSERT_FLOAT_EQ(rotation_after(actor, 1.0F / 32), static_cast<float>(frame) * 100 / 32);
  }
}

TEST(Blend, KeepsItsClipsInStep) {
  Character character = with_clips(
      {turn_clip("walk", 0, 40, 2), turn_clip("run", 0, 80, 1), turn_clip("still", 6, 6, 0)});
  character.parameters = {{"speed"}};
  character.blends = {{"move", "speed", "", {{"still"}, {"run", {3, 0}}, {"walk", {1, 0}}}}};
  Actor actor = actor_of(character);
  actor.play(actor.rig().find(Kind::clip, "move"));
  EXPECT_FLOAT_EQ(rotation_after(actor, 9), 6);
  actor.set_parameter(0, 2);
  EXPECT_FLOAT_EQ(rotation_after(actor, 0.75F), 30);  // half of a cycle of 1.5 s
  actor.set_parameter(0, 99);
  EXPECT_FLOAT_EQ(rotation_after(actor, 0), 40);
  actor.set_parameter(0, 0.5F);
  EXPECT_FLOAT_EQ(rotation_after(actor, 0.5F), (6 + 30) / 2.0F);
}

TEST(Blend, InTwoDimensionsIsEachClipAloneAtItsPointAndSmoothBetween) {
  Character character = with_clips({turn_clip("a", 0, 0), turn_clip("b", 40, 40),
                                    turn_clip("c", 80, 80), turn_clip("d", -40, -40)});
  character.parameters = {{"x"}, {"y"}};
  character.blends = {{"aim", "x", "y", {{"a"}, {"b", {1, 0}}, {"c", {0, 1}}, {"d", {1, 1}}}}};
  Actor actor = actor_of(character);
  actor.play(4);
  const auto at = [&](Vec2 point) {
    actor.set_parameter(0, point.x);
    actor.set_parameter(1, point.y);
    return rotation_after(actor, 0);
  };
  EXPECT_FLOAT_EQ(at({0, 1}), 80);
  EXPECT_FLOAT_EQ(at({0.25F, 0}), 10);
  EXPECT_NEAR(at({0.5F, 0.5F}), 20, 1e-4);
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    const Vec2 point = point_within(random, 2);
    ASSERT_NEAR(at(point), at(point + point_within(random, 0.005F)), 1.5);
  }
}

TEST(Queue, StartsEachClipAsTheLastEndsWithinTheStep) {
  Actor actor = actor_of(with_clips({turn_clip("loop", 0, 10, 1, LoopMode::loop),
                                     turn_clip("once", 20, 30), turn_clip("last", 100, 200)}));
  actor.play(0);
  actor.update(2.5F);
  actor.queue(1, {.speed = 2});
  actor.queue(2, {.fade = 0.5F});
  EXPECT_FLOAT_EQ(rotation_after(actor, 0.25F), 7.5F);
  EXPECT_FLOAT_EQ(rotation_after(actor, 1), (30 + 125) / 2.0F);
  actor.queue(0);
  actor.play(1);
  actor.update(9);
  EXPECT_EQ(actor.status().clip, 1);
}

Character machine() {
  Character character =
      with_clips({turn_clip("idle", 0, 10, 1, LoopMode::loop),
                  turn_clip("run", 20, 30, 1, LoopMode::loop), turn_clip("jump", 40, 50)});
  character.parameters = {
      {"speed"}, {"jump", ParameterType::trigger}, {"hurt", ParameterType::flag}};
  character.layers = {{.id = "body",
                       .states = {{"idle", "idle"}, {"run", "run"}, {"jump", "jump", 2}, {"down"}},
                       .transitions = {{"", "down", {{"hurt"}}, {}, 0},
                                       {"", "jump", {{"jump"}}, {}, 0},
                                       {"down", "idle", {{"hurt", Comparison::is_clear}}, {}, 0},
                                       {"idle", "run", {{"speed", Comparison::above, 1}}, {}, 0},
                                       {"run", "idle", {{"speed", Comparison::below, 1}}, 0.5F, 0},
                                       {"jump", "idle", {}, 1, 0}}}};
  return character;
}

std::string_view state_after(Actor& actor, float seconds, int layer = 0) {
  actor.update(seconds);
  const int state = actor.status(layer).state;
  return state < 0 ? "" : actor.rig().name(Kind::state, state);
}

TEST(StateMachine, FollowsConditionsAndWaitsForExitTimes) {
  Actor actor = actor_of(machine());
  EXPECT_EQ(state_after(actor, 3), "idle");
  actor.set_parameter(0, 2);
  EXPECT_EQ(state_after(actor, 0.75F), "run");
  actor.set_parameter(0, 0);
  EXPECT_EQ(state_after(actor, 0.5F), "run");  // the exit time comes round again at 1.5 s
  EXPECT_EQ(state_after(actor, 0.5F), "idle");
  EXPECT_FLOAT_EQ(rotation_of(actor, "0"), 2.5F);
}

TEST(Parameter, SpansTheValuesThatMatterToIt) {
  const Rig rig = bake(machine()).rig;
  EXPECT_EQ(rig.parameter(0).min, 0);
  EXPECT_EQ(rig.parameter(0).max, 1.5F);
  EXPECT_EQ(rig.parameter(1).type, ParameterType::trigger);
  EXPECT_EQ(rig.parameter(1).max, 1);
}

TEST(StateMachine, ATriggerIsTakenOnceByEachLayerAndStartsItsStateOver) {
  Character character = machine();
  character.layers.push_back({.id = "face",
                              .states = {{"calm"}, {"startled"}},
                              .transitions = {{"calm", "startled", {{"jump"}}}}});
  Actor actor = actor_of(character);
  actor.set_parameter(1, 1);
  EXPECT_EQ(state_after(actor, 0.25F), "jump");
  EXPECT_EQ(state_after(actor, 0, 1), "startled");
  actor.set_parameter(1, 1);
  EXPECT_EQ(state_after(actor, 0.375F), "jump");
  EXPECT_EQ(state_after(actor, 0.25F), "idle");
}

TEST(StateMachine, AFlagFromAnyStateHoldsItThereAndOutranksLaterOnes) {
  Actor actor = actor_of(machine());
  actor.set_parameter(2, 1);
  actor.set_parameter(1, 1);
  EXPECT_EQ(state_after(actor, 2), "down");
  actor.set_parameter(2, 0);
  EXPECT_EQ(state_after(actor, 0), "jump");  // the trigger has waited
}

TEST(StateMachine, AFlagHoldsItAgainstTheStatesOwnTransitionsToo) {
  Character character = machine();
  std::vector<Transition>& transitions = character.layers[0].transitions;
  transitions.insert(transitions.begin(), {"down", "run", {{"speed", Comparison::above, 1}}});
  character.layers[0].states[3].clip = "idle";
  Actor actor = actor_of(character);
  actor.set_parameter(0, 2);
  actor.set_parameter(2, 1);
  actor.update(0.25F);
  EXPECT_EQ(state_after(actor, 0.25F), "down");
  EXPECT_EQ(actor.status().time, 0.5F);
}

TEST(StateMachine, ATriggerWaitsForALayersExitTimeAtAnyFrameRate) {
  Character character = machine();
  character.layers.push_back({.id = "face",
                              .states = {{"calm", "idle"}, {"startled"}},
                              .transitions = {{"calm", "startled", {{"jump"}}, 0.2F}}});
  for (const int steps : {1, 60}) {
    Actor actor = actor_of(character);
    actor.set_parameter(1, 1);
    for (int step = 0; step < steps; ++step) {
      actor.update(0.25F / static_cast<float>(steps));
    }
    EXPECT_EQ(state_after(actor, 0, 1), "startled");
    EXPECT_NEAR(actor.status().time, 0.5, 1e-4);  // the first layer took it only once
  }
}

TEST(StateMachine, GivesWayToTheHostUntilItIsPutInChargeAgain) {
  Actor actor = actor_of(machine());
  actor.play(2);
  actor.set_parameter(0, 2);
  EXPECT_EQ(state_after(actor, 5), "");
  actor.set_state(0);
  EXPECT_EQ(state_after(actor, 0), "run");
}

TEST(StateMachine, ThatGoesRoundInNoTimeStillReturns) {
  Character character = with_clips({turn_clip("tick", 0, 1, 1e-4F)});
  character.layers = {
      {.id = "a", .states = {{"a"}, {"b"}}, .transitions = {{"a", "b"}, {"b", "a"}}},
      {.id = "b", .states = {{"c", "tick"}}, .transitions = {{"c", "c", {}, 1}}}};
  Actor actor = actor_of(character);
  EXPECT_EQ(state_after(actor, 1e30F, 1), "c");
}

}  // namespace
}  // namespace pliant
