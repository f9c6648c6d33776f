#include <cstring>

#include "runtime/events.hpp"
#include "runtime/fixtures.hpp"

namespace pliant {
namespace {

// A clip of a second, with a cue at its start, two within it and one at its end.
Character cued(LoopMode loop, float duration = 1) {
  Character character = chain_of(1, 10);
  character.clips = {
      {.name = "clip",
       .duration = duration,
       .loop = loop,
       .cues = {{0.7F * duration, "c"}, {0, "a"}, {0.25F * duration, "b"}, {duration, "d"}}}};
  return character;
}

// Their names, with a full stop for the end of a clip.
std::string events_after(Actor& actor, float seconds) {
  actor.update(seconds);
  std::string names;
  for (const Event& event : actor.events()) {
    names += event.kind == EventKind::finished ? "." : event.name;
  }
  return names;
}

TEST(R4, EachCueFiresOnceACrossingHoweverTimeIsCut) {
  struct Case {
    LoopMode loop;
    float speed;
    std::string_view wanted;  // in 3.5 seconds
  };
  std::mt19937 random(9);
  for (const auto& [loop, speed, wanted] :
       {Case{LoopMode::loop, 1, "abcdabcdabcdab"}, Case{LoopMode::loop, -1, "dcbadcbadcbadc"},
        Case{LoopMode::ping_pong, 1, "abcdcbabcdc"}, Case{LoopMode::ping_pong, -1, "dcbabcdcbab"},
        Case{LoopMode::once, 1, "abcd."}, Case{LoopMode::once, -1, "dcba."}}) {
    const Rig rig = bake(cued(loop)).rig;
    for (int round = 0; round < 200; ++round) {
      Actor actor(rig);
      actor.play(0, {.speed = speed});
      std::string names;
      // Some rounds go by eighths of a second, and so land on cues and ends exactly.
      const float longest = between(random, 0.05F, 5);
      for (float left = 3.5F; left > 0;) {
        const float step = between(random, 0, longest);
        const float taken = std::min(left, round % 2 == 0 ? step : std::floor(step * 8 + 0.9F) / 8);
        names += events_after(actor, taken);
        left -= taken;
      }
      ASSERT_EQ(names, wanted) << round;
    }
  }
}

TEST(R4, AClipOfNoLengthFiresItsCuesOnce) {
  for (const LoopMode loop : {LoopMode::once, LoopMode::loop, LoopMode::ping_pong}) {
    Actor actor = actor_of(cued(loop, 0));
    actor.play(0);
    EXPECT_EQ(events_after(actor, 1), loop == LoopMode::once ? "cabd." : "cabd");
    EXPECT_EQ(events_after(actor, 1), "");
  }
}

TEST(R4, HundredsOfLoopsInOneStepLoseNothingAndAnEndlessStepEnds) {
  Actor actor = actor_of(cued(LoopMode::loop, 0.125F));
  actor.play(0);
  EXPECT_EQ(events_after(actor, 60).size(), 4U * 480);
  EXPECT_TRUE(std::ranges::is_sorted(actor.events(), {}, &Event::time));
  EXPECT_EQ(events_after(actor, 3e38F).size(), max_events);
}

TEST(Events, TurningBackCrossesACueAgainAndSeekingDoesNot) {
  Actor actor = actor_of(cued(LoopMode::loop));
  actor.play(0);
  EXPECT_EQ(events_after(actor, 0.5F), "ab");
  actor.set_speed(0, -1);
  EXPECT_EQ(events_after(actor, 0.375F), "b");
  actor.seek(0, 0.9F);
  EXPECT_EQ(events_after(actor, 0.1F), "");
}

TEST(Events, OfLayersComeInOrderOfTimeAndAFadingClipIsSilent) {
  Actor actor = actor_of(cued(LoopMode::loop));
  actor.play(0);
  actor.play(0, {.layer = actor.add_layer(), .speed = 0.5F});
  EXPECT_EQ(events_after(actor, 0.9F), "aabbc");
  EXPECT_EQ(actor.events()[3].layer, 1);
  EXPECT_FLOAT_EQ(actor.events()[3].time, 0.5F);
  actor.set_layer_weight(1, 0);
  actor.play(0, {.fade = 2});
  EXPECT_EQ(events_after(actor, 0.9F), "abc");
}

TEST(Events, ALoopThatIsLeftAtItsEndDoesNotStartAgain) {
  Character character = cued(LoopMode::loop, 0.3F);
  character.clips.push_back({.name = "next", .duration = 1, .cues = {{0, "n"}}});
  Actor actor = actor_of(character);
  actor.play(0, {.speed = 0.7F});
  actor.queue(1, {.fade = 0.2F});
  EXPECT_EQ(events_after(actor, 0.9F), "abcdn");
}

TEST(Events, ABlendSendsThoseOfItsHeaviestClipOnly) {
  Character character = cued(LoopMode::loop);
  character.clips.push_back({.name = "slow", .duration = 3, .cues = {{1.5F, "s"}}});
  character.parameters = {{.id = "x", .value = 0.75F}};
  character.blends = {{"both", "x", "", {{"clip"}, {"slow", {1, 0}}}}};
  Actor actor = actor_of(character);
  actor.play(2);
  EXPECT_EQ(events_after(actor, 5), "ss");
  EXPECT_FLOAT_EQ(actor.events()[0].time, 1.25F);
}

TEST(Events, AClipThatIsPlayedBackFinishesAgain) {
  Actor actor = actor_of(cued(LoopMode::once));
  actor.play(0);
  actor.update(2);
  actor.set_speed(0, -1);
  EXPECT_EQ(events_after(actor, 2), "cba.");
}

// A gun that idles by its state machine, and a loop of its holder's that keys it to fire.
Actor gunner(std::vector<Key> keys) {
  Character gun = chain_of(1, 10);
  gun.id = "gun";
  gun.clips = {{"idle", 9},
               {.name = "fire", .duration = 2, .loop = LoopMode::once, .cues = {{0.05F, "bang"}}}};
  gun.layers = {{.id = "base", .states = {{"idle", "idle"}}}};
  Character character = chain_of(1, 10);
  character.rigs = {gun};
  character.props = {{.id = "gun", .rig = "gun", .attached = true}};
  character.clips = {{"shoot", 1, LoopMode::loop, {{{"gun", Property::clip}, std::move(keys)}}}};
  Actor actor = actor_of(character);
  actor.play(0);
  return actor;
}

TEST(R4, AKeyedPropStartsItsClipOnTimeHoweverTimeIsCut) {
  for (const int steps : {1, 2, 7, 30, 400}) {
    Actor actor = gunner({{}, {.time = 0.45F, .name = "fire"}, {.time = 0.7F}});
    const float seconds = 2.9F / static_cast<float>(steps);
    std::vector<float> times;
    for (int step = 0; step < steps; ++step) {
      actor.update(seconds);
      for (const Event& event : actor.events()) {
        times.push_back(static_cast<float>(step) * seconds + event.time);
      }
    }
    EXPECT_THAT(times, testing::Pointwise(testing::FloatNear(1e-4F), {0.5F, 1.5F, 2.5F})) << steps;
    EXPECT_EQ(actor.prop(0)->status().state, 0);
  }
  Actor actor = gunner({{.name = "fire"}});
  EXPECT_EQ(events_after(actor, 2.5F), "bangbangbang");
}

TEST(Sound, ComesFromTimelinesPosesPropsAndTheScene) {
  std::vector<std::byte> file(12);
  std::memcpy(file.data(), "OggS", 4);
  Character gun = chain_of(1, 10);
  gun.id = "gun";
  gun.sounds = {{"bang", file}, {"hum", file}};
  gun.ambient = {{"hum"}};
  gun.clips = {{.name = "fire", .duration = 1, .cues = {{0.5F, "shot", 7, "left", "bang", 0.5F}}}};
  Character character = chain_of(1, 10);
  character.sounds = {{"rain", file}, {"whoosh", file}};
  character.ambient = {{"rain"}};
  character.poses = {{.id = "lunge", .sound = "whoosh"}};
  character.rigs = {gun};
  character.props = {{.id = "gun", .rig = "gun", .attached = true, .clip = "fire"}};

  Actor actor = actor_of(character);
  actor.set_pose(0, 1);
  actor.update(0.75F);
  ASSERT_EQ(actor.events().size(), 4U);
  const auto sound_of = [&](int event) {
    return actor.rig().name(Kind::sound, actor.events()[event].sound);
  };
  EXPECT_EQ(actor.events()[0].kind, EventKind::ambient);
  EXPECT_EQ(sound_of(0), "rain");
  EXPECT_EQ(sound_of(1), "whoosh");
  EXPECT_EQ(sound_of(2), "gun/hum");
  EXPECT_EQ(sound_of(3), "gun/bang");
  const Event shot = actor.events()[3];
  EXPECT_EQ(std::tie(shot.name, shot.text, shot.value, shot.volume, shot.prop),
            std::tuple("shot", "left", 7.0F, 0.5F, 0));
  EXPECT_TRUE(std::ranges::equal(actor.rig().sound(shot.sound), file));
  EXPECT_EQ(events_after(actor, 0.1F), "");
}

}  // namespace
}  // namespace pliant
