#include "formats/renpy/takes.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/actor_state.hpp"
#include "runtime/stepping.hpp"

namespace pliant::renpy {
namespace {

constexpr float frames_per_second = 15;  // the plugin blends between them
constexpr float least_intervals = 12;
constexpr float most_intervals = 600;
constexpr float longest_rest = 8;
constexpr int most_idling_poses = 8;  // more than these stand still, to save room
constexpr int dial_steps = 4;
constexpr float least_warming_seconds = 2;
constexpr float most_warming_laps = 20;

Take timed(Take take, float duration, bool loops) {
  const float intervals =
      confine(std::ceil(duration * frames_per_second), least_intervals, most_intervals);
  take.duration = duration;
  take.frames = duration > 0 ? static_cast<int>(intervals) + 1 : 1;
  take.loops = loops;
  return take;
}

Take clip_take(const Rig& rig, int clip) {
  const ClipInfo info = rig.clip(clip);
  return timed({.clip = clip}, cycle_length(info), info.loop != LoopMode::once);
}

// The seconds that a breath takes, or 0.
float breath_period(const Rig& rig) {
  const float breaths = rig.data().whole[0].life.breaths;
  return rig.find(Kind::control, "breath") >= 0 && breaths > 0 ? 60 / breaths : 0;
}

// The lengths of all that goes round by itself: state machines' clips, and those of props.
std::vector<float> own_periods(const Rig& rig) {
  const Actor actor(rig);
  std::vector<float> periods;
  for_each_in_tree(ActorState::of(actor), [&](const ActorState& state) {
    for (const LayerState& layer : state.animator.layers) {
      const int clip = layer.newest().playhead.clip;
      periods.push_back(clip >= 0 ? cycle_length(state.rig.clip(clip)) : 0);
    }
  });
  std::erase(periods, 0.0F);
  return periods;
}

// The multiple of the longest period at which the others come nearest to their starts too.
float common_period(std::span<const float> periods) {
  const auto mismatch = [&](float length) {
    float sum = 0;
    for (const float period : periods) {
      sum += std::abs(length / period - std::round(length / period));
    }
    return sum;
  };
  const float longest = std::ranges::max(periods);
  float best = longest;
  for (int times = 2; times <= 64 && longest * static_cast<float>(times) <= longest_rest; ++times) {
    const float length = longest * static_cast<float>(times);
    best = mismatch(length) < mismatch(best) - 0.01F ? length : best;
  }
  return best;
}

Take rest_take(const Rig& rig) {
  if (const int idle = rig.find(Kind::clip, "idle"); idle >= 0) {
    return timed({.clip = idle}, cycle_length(rig.clip(idle)), true);
  }
  const std::vector<float> periods = own_periods(rig);
  return timed({}, periods.empty() ? breath_period(rig) : common_period(periods), true);
}

// Stands in for the breath of life, in a character that has no clip to breathe in.
void breathe(Actor& actor, const Take& take, int frame) {
  const float period = breath_period(actor.rig());
  if (take.clip >= 0 || take.frames < 2 || period == 0) {
    return;
  }
  const float breaths = std::max(std::round(take.duration / period), 1.0F);
  const float turns = breaths * static_cast<float>(frame) / static_cast<float>(take.frames - 1);
  const int breath = actor.rig().find(Kind::control, "breath");
  const ControlInfo range = actor.rig().control(breath);
  actor.set_control(breath, std::lerp(range.rest, range.max, (1 - direction(360 * turns).x) / 2));
}

float interval_of(const Take& take) {
  return take.duration / static_cast<float>(std::max(take.frames - 1, 1));
}

// Whole laps, for springs to catch up. Else they would jump where the loop closes.
int warming_frames(const Take& take) {
  if (!take.loops || take.frames < 2) {
    return 0;
  }
  const float laps = std::min(std::ceil(least_warming_seconds / take.duration), most_warming_laps);
  return static_cast<int>(laps) * (take.frames - 1);
}

// Springs feel the path between two frames.
void update_in_steps(Actor& actor, float seconds) {
  const float steps = confine(std::round(seconds * steps_per_second), 1, steps_per_second);
  for (int step = 0; step < static_cast<int>(steps); ++step) {
    actor.update(seconds / steps);
  }
}

nlohmann::json cues_of(const Rig& rig, int clip) {
  nlohmann::json cues = nlohmann::json::array();
  const RigData& data = rig.data();
  for (const CueRow& cue : rows(data.cues, clip < 0 ? Range{} : data.clips[clip].cues)) {
    if (cue.sound >= 0) {
      cues.push_back({cue.time, rig.name(Kind::sound, cue.sound), cue.volume});
    }
  }
  return cues;
}

}  // namespace

std::vector<Take> takes_of(const Rig& rig) {
  std::vector<Take> takes = {rest_take(rig)};
  for (int clip = 0; clip < rig.count(Kind::clip); ++clip) {
    takes.push_back(clip_take(rig, clip));
  }
  for (int pose = 0; pose < rig.count(Kind::pose); ++pose) {
    takes.push_back(rig.count(Kind::pose) <= most_idling_poses ? takes.front() : Take{});
    takes.back().pose = pose;
  }
  return takes;
}

std::vector<Dial> dials_of(const Rig& rig) {
  std::vector<Dial> dials;
  for (const std::string_view name : {"eye_left_open", "eye_right_open", "mouth_open"}) {
    if (const int control = rig.find(Kind::control, name); control >= 0) {
      Dial& dial = dials.emplace_back(Dial{.control = control, .is_mouth = name == "mouth_open"});
      const ControlInfo range = rig.control(control);
      for (int step = 0; step <= dial_steps; ++step) {
        dial.levels.push_back(
            std::lerp(range.min, range.max, static_cast<float>(step) / dial_steps));
      }
    }
  }
  return dials;
}

void play_take(Actor& actor, const Take& take, const std::function<void(int frame)>& visit) {
  actor.set_pose(take.pose, 1);
  if (take.clip >= 0) {
    const bool made_to_loop = take.loops && actor.rig().clip(take.clip).loop == LoopMode::once;
    actor.play(take.clip, {.loop = made_to_loop ? std::optional(LoopMode::loop) : std::nullopt});
  }
  const int warming = warming_frames(take);
  for (int frame = -warming; frame < take.frames; ++frame) {
    breathe(actor, take, frame);
    // Just short of the end, where a loop that goes nowhere would already be back at its start.
    const float share = frame == take.frames - 1 && take.loops ? 0.99F : 1;
    update_in_steps(actor, frame == -warming ? 1e-4F : interval_of(take) * share);
    if (frame >= 0) {
      visit(frame);
    }
  }
}

nlohmann::json take_json(const Rig& rig, const Take& take, std::span<const Dial> dials) {
  std::vector<std::vector<double>> turned(dials.size());
  Actor actor(rig);
  play_take(actor, take, [&](int /*frame*/) {
    for (std::size_t i = 0; i < dials.size(); ++i) {
      const double value = actor.value(Property::value, dials[i].control);
      turned[i].push_back(std::round(value * 100) / 100);
    }
  });
  return {{"duration", take.duration},
          {"frames", take.frames},
          {"cues", cues_of(rig, take.clip)},
          {"dials", turned}};
}

}  // namespace pliant::renpy
