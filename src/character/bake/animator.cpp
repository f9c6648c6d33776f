// Bakes parameters, blends, layers and their state machines. The clips must have been baked.
#include "character/bake/stages.hpp"

namespace pliant {
namespace {

void bake_blend(const Blend& blend, const Numbering& numbering, RigDraft& draft) {
  const Range points = {next_row(draft.blend_points), next_row(blend.points)};
  for (const BlendPoint& point : blend.points) {
    draft.blend_points.push_back({numbering.index(Kind::clip, point.clip), point.at});
  }
  draft.clips.push_back({.name = add_name(draft, blend.name),
                         .duration = draft.clips[draft.blend_points[points.first].clip].duration,
                         .loop = LoopMode::loop,
                         .points = points,
                         .x_parameter = numbering.optional_index(Kind::parameter, blend.x),
                         .y_parameter = numbering.optional_index(Kind::parameter, blend.y)});
}

void bake_transition(const Transition& transition, const Numbering& numbering, RigDraft& draft) {
  draft.transitions.push_back({numbering.optional_index(Kind::state, transition.from),
                               numbering.index(Kind::state, transition.to),
                               {next_row(draft.conditions), next_row(transition.conditions)},
                               transition.exit_time.value_or(-1),
                               transition.fade});
  for (const auto& [parameter, test, value] : transition.conditions) {
    draft.conditions.push_back({numbering.index(Kind::parameter, parameter), test, value});
  }
}

void bake_layer(const Layer& layer, const Numbering& numbering, RigDraft& draft) {
  const std::uint32_t index = next_row(draft.layers);
  draft.layers.push_back(
      {add_name(draft, layer.id),
       layer.additive,
       layer.weight,
       add_list(draft, numbering, Kind::bone, layer.bones),
       layer.states.empty() ? -1 : static_cast<std::int32_t>(draft.states.size()),
       {next_row(draft.transitions), next_row(layer.transitions)}});
  for (const State& state : layer.states) {
    draft.states.push_back({add_name(draft, state.id), index,
                            numbering.optional_index(Kind::clip, state.clip), state.speed});
  }
  for (const Transition& transition : layer.transitions) {
    bake_transition(transition, numbering, draft);
  }
}

}  // namespace

void bake_animator(const Numbering& numbering, RigDraft& draft) {
  const Character& character = *numbering.character;
  for (const Parameter& parameter : character.parameters) {
    draft.parameters.push_back({add_name(draft, parameter.id), parameter.type, parameter.value});
  }
  for (const Blend& blend : character.blends) {
    bake_blend(blend, numbering, draft);
  }
  for (const Layer& layer : character.layers) {
    bake_layer(layer, numbering, draft);
  }
  if (character.layers.empty()) {
    bake_layer({.id = "base"}, numbering, draft);
  }
}

}  // namespace pliant
