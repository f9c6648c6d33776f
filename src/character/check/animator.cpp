// Checks parameters, blends, layers and state machines.
#include <algorithm>

#include "character/check/report.hpp"
#include "character/text.hpp"
#include "runtime/rows/motion.hpp"

namespace pliant::checking {
namespace {

void check_blend(const Blend& blend, const Character& character, const Index& index,
                 Report& report) {
  report.about("blend", blend.name);
  report.expect_found(index.parameters, blend.x);
  report.expect_found_unless_empty(index.parameters, blend.y);
  if (blend.points.empty() || blend.points.size() > max_blend_points) {
    report.error("blend-points", "has " + std::to_string(blend.points.size()) + " points",
                 "give it 1 to " + std::to_string(max_blend_points));
    return;
  }
  Culprits nested("point");
  Culprits repeated("point");
  Culprits off_axis("point");
  for (std::size_t i = 0; i < blend.points.size(); ++i) {
    const BlendPoint& point = blend.points[i];
    report.expect_sane("points", {point.at.x, point.at.y});
    // Blends are entered after the clips, under their own indices.
    const std::optional<std::size_t> clip = report.expect_found(index.clips, point.clip);
    nested.add_if(
        clip && (*clip >= character.clips.size() || character.clips[*clip].name != point.clip), i);
    repeated.add_if(
        std::ranges::count(std::span(blend.points).first(i), point.at, &BlendPoint::at) > 0, i);
    off_axis.add_if(blend.y.empty() && point.at.y != 0, i);
  }
  report.error(nested, "blend-points", "is itself a blend", "name a clip");
  report.error(repeated, "blend-points", "stands where an earlier one does", "move it");
  report.error(off_axis, "blend-points", "has a y, but the blend has no parameter for it",
               "give the blend one, or remove the y");
}

void check_transition(const Transition& transition, const Ids& states, const Index& index,
                      Report& report) {
  report.expect_found_unless_empty(states, transition.from);
  report.expect_found(states, transition.to);
  report.expect_within("fade", transition.fade, 0, max_magnitude);
  report.expect_within("exit_time", transition.exit_time.value_or(0), 0, max_magnitude);
  for (const Condition& condition : transition.conditions) {
    report.expect_found(index.parameters, condition.parameter);
    report.expect_sane("condition", {condition.value});
  }
  if (transition.conditions.empty() && !transition.exit_time) {
    report.warning("instant-transition",
                   "has no condition and no exit_time, so it is taken at once",
                   "give it one; an exit_time of 1 waits for the clip's end");
  }
}

void check_layer(const Layer& layer, const Index& index, Report& report) {
  report.about("layer", layer.id);
  report.expect_within("weight", layer.weight, 0, 1);
  report.expect_all_found(index.bones, layer.bones);
  Ids states = {"this layer's state"};
  for (const State& state : layer.states) {
    states.add(state.id, states.in_order.size());
    report.about("state", state.id);
    report.expect_found_unless_empty(index.clips, state.clip);
    report.expect_sane("speed", {state.speed});
  }
  for (const Transition& transition : layer.transitions) {
    report.about("layer " + in_quotes(layer.id) + ", transition to", transition.to);
    check_transition(transition, states, index, report);
  }
}

}  // namespace

void check_animator(const Character& character, const Index& index, Report& report) {
  for (const Parameter& parameter : character.parameters) {
    report.about("parameter", parameter.id);
    report.expect_sane("value", {parameter.value});
  }
  for (const Blend& blend : character.blends) {
    check_blend(blend, character, index, report);
  }
  for (const Layer& layer : character.layers) {
    check_layer(layer, index, report);
  }
}

}  // namespace pliant::checking
