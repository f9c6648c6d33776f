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

auto spent_flags(auto& animator, std::uint32_t parameter) {
  const std::size_t layers = animator.spent.size() / animator.parameters.size();
  return std::span(animator.spent).subspan(parameter * layers, layers);
}

bool is_met(const Animator& animator, int layer, const ConditionRow& condition) {
  const bool is_spent = spent_flags(animator, condition.parameter)[layer] != 0;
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

bool are_met(const RigData& rig, const Animator& animator, int layer, const TransitionRow& row) {
  return std::ranges::all_of(
      rows(rig.conditions, row.conditions),
      [&](const ConditionRow& condition) { return is_met(animator, layer, condition); });
}

// Parameters don't change within a step, so the soonest transition can be found ahead.
DueTransition next_transition(const RigData& rig, const Animator& animator, int index) {
  const LayerState& layer = animator.layers[index];
  const std::span<const TransitionRow> transitions =
      rows(rig.transitions, rig.layers[index].transitions);
  // A transition from any state to this one starts it over only on a trigger. Otherwise it holds
  // the layer here against all but earlier ones from any state, since it would undo the others.
  const auto hold = std::ranges::find_if(transitions, [&](const TransitionRow& row) {
    return row.from < 0 && std::cmp_equal(row.to, layer.state) &&
           are_met(rig, animator, index, row) &&
           std::ranges::none_of(
               rows(rig.conditions, row.conditions),
               [&](const ConditionRow& condition) { return is_trigger(rig, condition); });
  });
  const bool is_held = hold != transitions.end();
  DueTransition soonest;
  for (const TransitionRow& row : transitions.first(hold - transitions.begin())) {
    const bool leaves_here = row.from < 0 || (row.from == layer.state && !is_held);
    if (!leaves_here || !are_met(rig, animator, index, row)) {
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
      spent_flags(animator, condition.parameter)[layer] = 1;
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
    start_voice(layer, layer.queue[0].playhead, layer.queue[0].fade);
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

// Once one layer has taken a trigger, it lasts only for those that wait for an exit time to do so.
void retire_trigger(const RigData& rig, Animator& animator, std::uint32_t parameter) {
  const std::span<std::uint8_t> spent = spent_flags(animator, parameter);
  if (std::ranges::count(spent, 1) == 0) {
    return;
  }
  for (int layer = 0; std::cmp_less(layer, spent.size()); ++layer) {
    const bool has_machine = animator.layers[layer].state >= 0;
    const TransitionRow* due = has_machine ? next_transition(rig, animator, layer).row : nullptr;
    const bool waits =
        due != nullptr && std::ranges::count(rows(rig.conditions, due->conditions), parameter,
                                             &ConditionRow::parameter) > 0;
    spent[layer] = waits ? spent[layer] : 1;
  }
  if (std::ranges::count(spent, 0) == 0) {
    assign_parameter(animator, parameter, 0);
  }
}

// Weights that come to 1 blend factors evenly. What is beyond that multiplies the result.
void add_factor(float value, float rest, float weight, float& weight_so_far, float& sum,
                float& channel) {
  const float within = std::min(weight, 1 - weight_so_far);
  sum += (value - rest) * within;
  weight_so_far += within;
  if (within < weight) {
    channel *= sum / rest;
    sum = rest + (value - rest) * (weight - within);
    weight_so_far = std::min(weight - within, 1.0F);
  }
}

void apply_poses(const RigData& rig, const Animator& animator, std::span<float> channels,
                 Scratch scratch) {
  if (std::ranges::all_of(animator.poses, [](PoseState pose) { return pose.weight == 0; })) {
    return;
  }
  const std::span<float> sum = scratch.take<float>(channels.size());
  const std::span<float> weights = scratch.take<float>(channels.size());
  fill_neutral(rig, sum);
  std::ranges::fill(weights, 0);
  for (std::size_t i = 0; i < rig.poses.size(); ++i) {
    const float weight = animator.poses[i].weight;
    for (const auto [channel, value] : rows(rig.settings, rig.poses[i].settings)) {
      const float rest = rig.rest_values[channel];
      if (rig.blendings[channel] == Blending::choice) {
        sum[channel] = weight >= 0.5F ? value : sum[channel];
      } else if (rig.blendings[channel] == Blending::factor && rest != 0 && weights[channel] > 0) {
        add_factor(value, rest, weight, weights[channel], sum[channel], channels[channel]);
      } else {
        sum[channel] += (value - rest) * weight;
        weights[channel] = std::min(weights[channel] + weight, 1.0F);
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
    if (row.transitions.count > 0) {
      make_room_to_mix(rig, animator.layers.back());
    }
    if (row.first_state >= 0) {
      enter_state(rig, animator.layers.back(), row.first_state, 0);
    }
  }
  for (const ParameterRow& row : rig.parameters) {
    animator.parameters.push_back(row.value);
  }
  animator.spent = Buffer<std::uint8_t>(rig.parameters.size() * rig.layers.size());
  animator.poses = Buffer<PoseState>(rig.poses.size());
  return animator;
}

void assign_parameter(Animator& animator, std::uint32_t parameter, float value) {
  animator.parameters[parameter] = value;
  std::ranges::fill(spent_flags(animator, parameter), 0);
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
  for (std::uint32_t i = 0; i < animator.parameters.size(); ++i) {
    retire_trigger(rig, animator, i);
  }
}

void apply_animator(const RigData& rig, Animator& animator, std::span<float> channels,
                    Scratch scratch) {
  for (LayerState& layer : animator.layers) {
    apply_layer({rig, animator.parameters}, layer, channels, scratch);
  }
  apply_poses(rig, animator, channels, scratch);
}

}  // namespace pliant
