// Each command that needs the plan gets the text of its file as "file".

#include "character/color_text.hpp"
#include "edit/arguments.hpp"
#include "edit/plan/landmarks.hpp"
#include "geometry/rounding.hpp"

namespace pliant::edit {
namespace {

Places places_in(const Edit& edit) {
  const Json file = parse_json(edit.arguments.at("file").text());
  return edited_landmarks(JsonReader(file), edit.plan);
}

// To a tenth of a pixel, as the file has them.
void keep_places(const Places& places, PlanEdits& plan) {
  for (const auto& [name, place] : places) {
    plan.landmarks[name] = rounded(place, 1);
  }
}

void run_move_landmark(Edit& edit) {
  keep_places(move_landmark(places_in(edit), edit.arguments.at("name").text(),
                            edit.arguments.at("to").point()),
              edit.plan);
}

void run_place_feature(Edit& edit) {
  keep_places(feature_between(edit.arguments.at("feature").text(),
                              edit.arguments.at("from").point(), edit.arguments.at("to").point()),
              edit.plan);
}

void run_forget_landmark(Edit& edit) {
  for (const std::string& name :
       landmarks_with(places_in(edit), edit.arguments.at("name").text())) {
    edit.plan.landmarks[name].reset();
  }
}

void run_describe_figure(Edit& edit) {
  edit.plan.kind = text_or(edit.arguments, "kind", edit.plan.kind);
  if (const std::optional<JsonReader> shut = edit.arguments.find("shut")) {
    const std::vector<std::string> names = texts_of(*shut);
    edit.plan.shut.emplace(names.begin(), names.end());
  }
}

void run_paint_mask(Edit& edit) {
  const JsonReader color = edit.arguments.at("color");
  const std::optional<Rgba> parsed = parse_color(color.text());
  if (!parsed) {
    throw color.error("is not a colour", "give that of a part");
  }
  MaskStroke stroke = {*parsed, edit.arguments.at("radius").number()};
  for (const JsonReader point : edit.arguments.at("points").items()) {
    stroke.points.push_back(point.point());
  }
  edit.plan.strokes.push_back(std::move(stroke));
}

void run_plan_built(Edit& edit) {
  edit.plan = {.build = edit.arguments.at("build").integer(0, 1 << 30)};
}

Json answer_plan_file(Question& question) {
  const Json file = parse_json(question.arguments.at("file").text());
  return print_json(edited_plan(JsonReader(file), question.plan));
}

Json answer_plan_edits(Question& question) {
  const PlanEdits& plan = question.plan;
  JsonArray strokes;
  for (const auto& [color, radius, points] : plan.strokes) {
    strokes.emplace_back(JsonObject{{"color", color_text(color)},
                                    {"radius", radius},
                                    {"points", JsonArray(points.begin(), points.end())}});
  }
  const bool is_edited = !plan.landmarks.empty() || !plan.kind.empty() || plan.shut;
  return JsonObject{{"build", plan.build}, {"edited", is_edited}, {"strokes", strokes}};
}

}  // namespace

Commands plan_commands() {
  return {{{"move_landmark", run_move_landmark, Needs::nothing},
           {"place_feature", run_place_feature, Needs::nothing},
           {"forget_landmark", run_forget_landmark, Needs::nothing},
           {"describe_figure", run_describe_figure, Needs::nothing},
           {"paint_mask", run_paint_mask, Needs::nothing},
           {"plan_built", run_plan_built, Needs::nothing}},
          {{"plan_file", answer_plan_file, false}, {"plan_edits", answer_plan_edits, false}}};
}

}  // namespace pliant::edit
