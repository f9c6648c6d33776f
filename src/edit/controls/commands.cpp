// The commands of the Controls and Constraints modes.
#include "character/json/sections.hpp"
#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/arguments.hpp"
#include "edit/controls/cells.hpp"
#include "edit/controls/constraint_marks.hpp"
#include "edit/controls/constraints.hpp"
#include "edit/controls/grids.hpp"
#include "geometry/rounding.hpp"

namespace pliant::edit {
namespace {

Grid& grid_in(Edit& edit) {
  return get_by_id(edit.character.grids, edit.arguments.at("grid").text(), "grid");
}

Constraint& constraint_in(Edit& edit) {
  return get_by_id(edit.character.constraints, edit.arguments.at("id").text(), "constraint");
}

void run_add_grid(Edit& edit) {
  edit.result = add_empty_grid(edit.character, texts_of(edit.arguments.at("controls")));
}

void run_add_stop(Edit& edit) {
  Grid& grid = grid_in(edit);
  edit.result = add_stop(grid, index_of(edit.arguments.at("axis"), grid.axes.size()),
                         edit.arguments.at("value").number());
}

void run_remove_stop(Edit& edit) {
  Grid& grid = grid_in(edit);
  const std::size_t axis = index_of(edit.arguments.at("axis"), grid.axes.size());
  remove_stop(grid, axis, index_of(edit.arguments.at("stop"), grid.axes[axis].stops.size()));
}

// A cell is edited as it is seen, so the stops come into range first.
std::pair<Grid&, std::size_t> cell_in(Edit& edit) {
  Grid& grid = grid_in(edit);
  bring_stops_into_range(edit.character, grid);
  return {grid, index_of(edit.arguments.at("cell"), grid.poses.size())};
}

void run_set_cell(Edit& edit) {
  const auto [grid, cell] = cell_in(edit);
  grid.poses[cell] = pose_from_json(edit.arguments.at("pose"));
  for (Delta& delta : grid.poses[cell]) {
    delta.value = rounded(delta.value, 4);
  }
}

template <void (*change)(Character&, Grid&, std::size_t)>
void run_on_cell(Edit& edit) {
  const auto [grid, cell] = cell_in(edit);
  change(edit.character, grid, cell);
}

// Any geometry can hold it until it is pushed somewhere.
void run_shape_cell(Edit& edit) {
  const auto [grid, cell] = cell_in(edit);
  std::vector<Geometry>& geometries = edit.character.geometries;
  if (geometries.empty()) {
    throw Error("there is no mesh to shape", "add a part first");
  }
  const std::string shape = own_shape(edit.character, grid, cell);
  edit.result =
      shape.empty() ? own_deform(edit.character, grid, cell, geometries.back()).id : shape;
}

void run_add_constraint(Edit& edit) {
  edit.result = add_constraint(edit.character, edit.arguments.at("type").choice(rule_names),
                               edit.arguments.at("bone").text());
}

void run_set_chain(Edit& edit) {
  set_chain(edit.character, constraint_in(edit), edit.arguments.at("first").text(),
            edit.arguments.at("last").text());
}

void run_place_target(Edit& edit) {
  place_target(edit.character, constraint_in(edit), edit.arguments.at("at").point());
}

void run_shift_path_point(Edit& edit) {
  shift_path_point(edit.character, edit.preview, constraint_in(edit),
                   static_cast<std::size_t>(edit.arguments.at("point").integer(0, 1 << 20)),
                   edit.arguments.at("by").point());
}

void run_drag_limit(Edit& edit) {
  constexpr auto ends = std::to_array<std::string_view>({"min", "max"});
  drag_limit(edit.character, edit.preview, constraint_in(edit),
             edit.arguments.at("end").choice(ends) == 1, edit.arguments.at("from").point(),
             edit.arguments.at("to").point());
}

Json answer_grid(Question& question) {
  Grid grid = get_by_id(question.character.grids, question.arguments.at("id").text(), "grid");
  bring_stops_into_range(question.character, grid);
  JsonArray axes;
  for (const auto& [control, stops] : grid.axes) {
    axes.emplace_back(
        JsonObject{{"control", control}, {"stops", JsonArray(stops.begin(), stops.end())}});
  }
  JsonArray poses;
  for (const Pose& pose : grid.poses) {
    poses.emplace_back(pose_to_json(pose));
  }
  return JsonObject{{"id", grid.id}, {"axes", axes}, {"poses", poses}};
}

Json answer_constraint_marks(Question& question) {
  const auto points_json = [](const std::vector<Vec2>& points) {
    return JsonArray(points.begin(), points.end());
  };
  JsonArray all;
  for (const Constraint& constraint : question.character.constraints) {
    const ConstraintMarks marks = marks_of(question.character, question.preview, constraint);
    JsonArray fans;
    std::ranges::transform(marks.fans, std::back_inserter(fans), points_json);
    all.emplace_back(JsonObject{{"id", constraint.id},
                                {"target", marks.target ? Json(*marks.target) : Json()},
                                {"fans", fans},
                                {"path", points_json(marks.path)},
                                {"points", points_json(marks.path_points)}});
  }
  return all;
}

}  // namespace

Commands control_commands() {
  return {{{"add_grid", run_add_grid},
           {"add_stop", run_add_stop},
           {"remove_stop", run_remove_stop},
           {"set_cell", run_set_cell},
           {"shape_cell", run_shape_cell},
           {"reset_cell", run_on_cell<reset_cell>},
           {"mirror_cell", run_on_cell<mirror_cell>},
           {"reverse_cell", run_on_cell<reverse_cell>},
           {"add_constraint", run_add_constraint},
           {"set_chain", run_set_chain},
           {"place_target", run_place_target},
           {"shift_path_point", run_shift_path_point},
           {"drag_limit", run_drag_limit}},
          {{"grid", answer_grid}, {"constraint_marks", answer_constraint_marks}}};
}

}  // namespace pliant::edit
