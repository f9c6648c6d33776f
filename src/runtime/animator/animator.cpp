#include "runtime/animator/animator.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/animator/mixing.hpp"

namespace pliant {
namespace {

// A state machine can be made to go round in no time, and a step can be hours long.
constexpr int max_instant_transitions = 8;
constexpr int max_transitions = 1024;

constexpr double never = std::numeric_limits<double>::infinity();

bool is_trigger(const RigData& rig, const ConditionRow& condition) {
  return rig.parameters[condition.parameter].type == ParameterType::trigger;
}

bool is_met(const Animator& animator, int layer, const ConditionRow& condition) {
  const bool is_spent = animator.taken_by[condition.parameter] == layer;
  const float value = is_spent ? 0 : animator.parameters[condition.parameter];
  switch (condition.test) {
    case Comparison::is_set:
      return value != 0;
    case Comparison::is_clear:
      return value == 0;
    case Comparison::above:
      return value > condition.value;
    case Comparison::below:
      return value < condition.value;
    case Comparison::equals:
      break;
  }
  return value == condition.value;
}

struct DueTransition {
  const TransitionRow* row = nullptr;
  double wait = never;
};

// Parameters don't change within a step, so the soonest transition can be found ahead.
DueTransition next_transition(const RigData& rig, const Animator& animator, int index) {
  const LayerState& layer = animator.layers[index];
  DueTransition soonest;
  bool is_held_here = false;  // by a transition from any state, which outranks later such ones
  for (const TransitionRow& row : rows(rig.transitions, rig.layers[index].transitions)) {
    const std::span<const ConditionRow> conditions = rows(rig.conditions, row.conditions);
    const bool from_any = row.from < 0;
    if ((from_any ? is_held_here : row.from != layer.state) ||
        !std::ranges::all_of(conditions, [&](const ConditionRow& condition) {
          return is_met(animator, index, condition);
        })) {
      continue;
    }
    // Only a trigger starts the present state over; a flag would do so on every frame.
    if (from_any && static_cast<std::int32_t>(row.to) == layer.state &&
        std::ranges::none_of(conditions,
                             [&](auto& condition) { return is_trigger(rig, condition); })) {
      is_held_here = true;
      continue;
    }
    const double wait = row.exit_time < 0 ? 0
                                          : seconds_until({rig, animator.parameters},
                                                          layer.newest().playhead, row.exit_time);
    if (wait < soonest.wait) {
      soonest = {&row, wait};
    }
  }
  return soonest;
}

void take_transition(const RigData& rig, Animator& animator, int layer, const TransitionRow& row) {
  for (const ConditionRow& condition : rows(rig.conditions, row.conditions)) {
    if (is_trigger(rig, condition)) {
      animator.taken_by[condition.parameter] = layer;
    }
  }
  enter_state(rig, animator.layers[layer], row.to, row.fade);
}

void advance_layer(const RigData& rig, Animator& animator, int index, double seconds,
                   EventSink sink) {
  LayerState& layer = animator.layers[index];
  const Playback playback = {rig, animator.parameters};
  const auto play_for = [&](double stretch) {
    advance_voices(playback, layer, stretch, sink);
    sink.elapsed += stretch;
    seconds -= stretch;
  };

  while (!layer.queue.empty()) {
    const double wait = seconds_until(playback, layer.newest().playhead, 1);
    if (wait > seconds) {
      break;
    }
    play_for(wait);
    start_voice(layer, layer.queue.front().playhead, layer.queue.front().fade);
    layer.queue.erase(layer.queue.begin());
  }

  int instant = 0;
  for (int taken = 0; layer.state >= 0 && taken < max_transitions; ++taken) {
    const DueTransition due = next_transition(rig, animator, index);
    instant = due.wait == 0 ? instant + 1 : 0;
    if (due.wait > seconds || instant > max_instant_transitions) {
      break;
    }
    play_for(due.wait);
    take_transition(rig, animator, index, *due.row);
  }
  play_for(seconds);
}

void apply_poses(const RigData& rig, Animator& animator, std::span<float> channels) {
  if (std::ranges::all_of(animator.poses, [](PoseState pose) { return pose.weight == 0; })) {
    return;
  }
  std::vector<float>& sum = animator.buffers.pose;
  fill_neutral(rig, sum);
  for (std::size_t i = 0; i < rig.poses.size(); ++i) {
    const float weight = animator.poses[i].weight;
    for (const auto [channel, value] : rows(rig.settings, rig.poses[i].settings)) {
      if (rig.blendings[channel] != Blending::choice) {
        sum[channel] += (value - rig.rest_values[channel]) * weight;
      } else if (weight >= 0.5F) {
        sum[channel] = value;
      }
    }
  }
  add_channels(rig, channels, sum, 1);
}

}  // namespace

Animator make_animator(const RigData& rig) {
  Animator animator;
  for (const LayerRow& row : rig.layers) {
    animator.layers.push_back(
        make_layer(rig, row.additive != 0, row.weight, rows(rig.lists, row.bones)));
    if (row.first_state >= 0) {
      enter_state(rig, animator.layers.back(), row.first_state, 0);
    }
  }
  for (const ParameterRow& row : rig.parameters) {
    animator.parameters.push_back(row.value);
  }
  animator.taken_by.resize(rig.parameters.size(), -1);
  animator.poses.resize(rig.poses.size());
  const std::vector<float> pose(rig.layout.size());
  animator.buffers = {pose, pose, rig.blend_points.empty() ? std::vector<float>() : pose};
  return animator;
}

void enter_state(const RigData& rig, LayerState& layer, std::uint32_t state, float fade) {
  const StateRow& row = rig.states[state];
  layer.state = static_cast<std::int32_t>(state);
  layer.queue.clear();
  start_voice(layer, start_of(rig, row.clip, row.speed, std::nullopt), fade);
}

void advance_animator(const RigData& rig, Animator& animator, float seconds, EventSink sink) {
  for (std::size_t i = 0; i < animator.poses.size(); ++i) {
    PoseState& pose = animator.poses[i];
    if (pose.weight >= 0.5F && !pose.struck) {
      for (const CueRow& cue : rows(rig.cues, rig.poses[i].cues)) {
        sink.send(rig, cue);
      }
    }
    pose.struck = pose.weight >= 0.5F;
  }
  for (sink.layer = 0; std::cmp_less(sink.layer, animator.layers.size()); ++sink.layer) {
    const bool is_heard = animator.layers[sink.layer].weight > 0;
    advance_layer(rig, animator, sink.layer, seconds, is_heard ? sink : EventSink{});
  }
  for (std::size_t i = 0; i < animator.parameters.size(); ++i) {
    if (std::exchange(animator.taken_by[i], -1) >= 0) {
      animator.parameters[i] = 0;
    }
  }
}

void apply_animator(const RigData& rig, Animator& animator, std::span<float> channels) {
  for (LayerState& layer : animator.layers) {
    apply_layer({rig, animator.parameters}, layer, animator.buffers, channels);
  }
  apply_poses(rig, animator, channels);
}

}  // namespace pliant
