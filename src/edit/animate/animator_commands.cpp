#include "edit/animate/animator_commands.hpp"

#include <algorithm>
#include <utility>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/arguments.hpp"
#include "edit/preview.hpp"
#include "edit/references.hpp"
#include "runtime/animator/sampling.hpp"

namespace pliant::edit {
namespace {

Blend& blend_in(Edit& edit) {
  return get_by_id(edit.character.blends, edit.arguments.at("blend").text(), "blend");
}

bool has_point_at(const Blend& blend, Vec2 at) {
  return std::ranges::count(blend.points, at, &BlendPoint::at) > 0;
}

// Two points can't share a place, so one that would steps to the right.
void add_blend_point(Blend& blend, BlendPoint point) {
  point.at.y = blend.y.empty() ? 0 : point.at.y;
  for (std::size_t tries = 0; tries < blend.points.size() && has_point_at(blend, point.at);
       ++tries) {
    point.at.x += 1;
  }
  blend.points.push_back(std::move(point));
}

void run_add_blend(Edit& edit) {
  Character& character = edit.character;
  if (character.clips.empty()) {
    throw Error("there are no clips to blend", "make some in Animate first");
  }
  const auto number =
      std::ranges::find(character.parameters, ParameterType::number, &Parameter::type);
  Blend blend = {unused_id(character, Kind::clip, "blend")};
  blend.x =
      number != character.parameters.end()
          ? number->id
          : character.parameters.emplace_back(Parameter{free_id(character.parameters, "speed")}).id;
  for (const Clip& clip :
       std::span(character.clips).first(std::min<std::size_t>(character.clips.size(), 2))) {
    add_blend_point(blend, {clip.name});
  }
  edit.result = blend.name;
  character.blends.push_back(std::move(blend));
}

void run_add_blend_point(Edit& edit) {
  add_blend_point(blend_in(edit),
                  {edit.arguments.at("clip").text(), edit.arguments.at("at").point()});
}

// It stays where it is while it is dragged over another.
void run_move_blend_point(Edit& edit) {
  Blend& blend = blend_in(edit);
  Vec2 to = edit.arguments.at("to").point();
  to.y = blend.y.empty() ? 0 : to.y;
  BlendPoint& point = blend.points[index_of(edit.arguments.at("point"), blend.points.size())];
  if (!has_point_at(blend, to)) {
    point.at = to;
  }
}

void run_set_blend_y(Edit& edit) {
  Blend& blend = blend_in(edit);
  blend.y = edit.arguments.at("parameter").text();
  for (BlendPoint& point : std::exchange(blend.points, {})) {
    add_blend_point(blend, std::move(point));
  }
}

void run_add_state(Edit& edit) {
  Character& character = edit.character;
  if (character.layers.empty()) {
    character.layers.push_back({"base"});
  }
  const std::string clip = edit.arguments.at("clip").text();
  State state = {unused_id(character, Kind::state, clip.empty() ? "empty" : clip), clip};
  edit.result = state.id;
  get_by_id(character.layers, text_or(edit.arguments, "layer", character.layers[0].id), "layer")
      .states.push_back(std::move(state));
}

// A new transition waits for its clip's end, lest it be taken at once. That wait ends with its
// first condition, and comes back when the last one goes.
void run_set_conditions(Edit& edit) {
  Layer& layer = get_by_id(edit.character.layers, edit.arguments.at("layer").text(), "layer");
  Transition& transition =
      layer.transitions[index_of(edit.arguments.at("transition"), layer.transitions.size())];
  if (transition.conditions.empty() && transition.exit_time == 1.0F) {
    transition.exit_time.reset();
  }
  transition.conditions.clear();
  for (const JsonReader each : edit.arguments.at("conditions").items()) {
    const Parameter& parameter =
        get_by_id(edit.character.parameters, each.at("parameter").text(), "parameter");
    const auto test = static_cast<Comparison>(each.at("test").choice(comparison_names));
    transition.conditions.push_back({parameter.id, test, number_or(each, "value", 0)});
  }
  if (transition.conditions.empty() && !transition.exit_time) {
    transition.exit_time = 1;
  }
}

// For each layer, its state and how far that is through its clip.
Json answer_layer_status(Question& question) {
  const Actor& actor = question.preview.actor();
  JsonObject layers;
  for (const Layer& layer : question.character.layers) {
    const LayerStatus status = actor.status(question.preview.index(Kind::layer, layer.id));
    const float seconds = status.clip < 0 ? 0 : actor.rig().clip(status.clip).duration;
    layers.push_back(
        {layer.id,
         JsonObject{{"state", status.state < 0 ? "" : actor.rig().name(Kind::state, status.state)},
                    {"progress", seconds > 0 ? std::min(status.time / seconds, 1.0F) : 0}}});
  }
  return layers;
}

Json answer_trigger(Question& question) {
  const std::string& id = question.arguments.at("id").text();
  question.preview.actor().set_parameter(question.preview.index(Kind::parameter, id), 1);
  return {};
}

Json answer_enter_state(Question& question) {
  const std::string& id = question.arguments.at("id").text();
  question.preview.actor().set_state(question.preview.index(Kind::state, id));
  return {};
}

// Of each of its points, with its parameters at a place.
Json answer_blend_weights(Question& question) {
  const Preview& preview = question.preview;
  const Blend& blend =
      get_by_id(question.character.blends, question.arguments.at("blend").text(), "blend");
  const Vec2 at = question.arguments.at("at").point();
  std::vector<float> parameters(question.character.parameters.size());
  if (!blend.y.empty()) {
    parameters[preview.index(Kind::parameter, blend.y)] = at.y;
  }
  parameters[preview.index(Kind::parameter, blend.x)] = at.x;
  const RigData& rig = preview.actor().rig().data();
  const BlendWeights weights =
      blend_weights(rig, rig.clips[preview.index(Kind::clip, blend.name)], parameters);
  return JsonArray(weights.begin(), weights.begin() + std::ssize(blend.points));
}

}  // namespace

void add_animator_commands(Commands& commands) {
  commands.operations.insert(commands.operations.end(), {{"add_blend", run_add_blend},
                                                         {"add_blend_point", run_add_blend_point},
                                                         {"move_blend_point", run_move_blend_point},
                                                         {"set_blend_y", run_set_blend_y},
                                                         {"add_state", run_add_state},
                                                         {"set_conditions", run_set_conditions}});
  commands.queries.insert(commands.queries.end(), {{"layer_status", answer_layer_status},
                                                   {"trigger", answer_trigger},
                                                   {"enter_state", answer_enter_state},
                                                   {"blend_weights", answer_blend_weights}});
}

}  // namespace pliant::edit
