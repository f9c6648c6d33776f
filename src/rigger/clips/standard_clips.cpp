#include "rigger/clips/standard_clips.hpp"

#include "rigger/builder/strain.hpp"
#include "rigger/clips/performances.hpp"

namespace pliant {
namespace {

// Each of these is null if the body can do it.

const char* why_not_use_head(const Body& body) {
  return body.head ? nullptr : "the figure has no upright head";
}

const char* why_not_wave(const Body& body) {
  if (clear_limbs(body, LimbKind::arm).empty()) {
    return "no arm stands clear of the body";
  }
  return waving_arm(body) == nullptr ? "the free hand holds something large" : nullptr;
}

const char* why_not_jump(const Body& body) {
  return body.kind == BodyKind::bust || !body.cuts.empty() ? "the figure is cut off" : nullptr;
}

const char* why_not_walk(const Body& body) {
  if (const char* reason = why_not_jump(body)) {
    return reason;
  }
  return clear_limbs(body, LimbKind::leg).size() < 2 ? "no two legs stand apart" : nullptr;
}

// Lowers a T-pose as far as its armpits can take. The character must have no clips.
void settle_arms(Body& body, Character& character) {
  for (const float drop : {48.0F, 42.0F, 36.0F, 30.0F, 20.0F}) {
    body.arm_drop = drop;
    character.clips = {record("idle", idle(body), body, character)};
    Actor actor(bake_without_art(character));
    character.clips.clear();
    actor.play(0);
    bool folds = false;
    for (int moment = 0; moment < 8; ++moment) {
      actor.update(actor.rig().clip(0).duration / 8);
      folds |= is_strained(actor, folding);
    }
    if (!folds) {
      return;
    }
  }
}

}  // namespace

std::vector<std::string> add_standard_clips(Body body, Character& character) {
  if (is_in_t_pose(body)) {
    settle_arms(body, character);
  }
  std::vector<std::string> notes;
  const auto add = [&](const std::string& name, auto perform, const char* obstacle) {
    if (obstacle != nullptr) {
      notes.push_back("no " + name + " clip, because " + obstacle);
      return;
    }
    character.clips.push_back(record(name, perform(body), body, character));
  };
  add("idle", idle, nullptr);
  add("nod", nod, why_not_use_head(body));
  add("shake", shake, why_not_use_head(body));
  add("talk", talk, why_not_use_head(body));
  add("wave", wave, why_not_wave(body));
  add("walk", walk, why_not_walk(body));
  add("jump", jump, why_not_jump(body));
  return notes;
}

}  // namespace pliant
