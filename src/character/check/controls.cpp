// Checks controls and their grids.
#include <algorithm>

#include "character/check/report.hpp"
#include "character/text.hpp"
#include "runtime/channels.hpp"
#include "runtime/rows/motion.hpp"

namespace pliant::checking {
namespace {

void check_control(const Control& control, Report& report) {
  report.about("control", control.id);
  if (!report.expect_sane("range", {control.min, control.max, control.rest})) {
    return;
  }
  const std::string range = number_text(control.min) + " to " + number_text(control.max);
  if (control.min >= control.max) {
    report.error("control-range", "runs from " + range, "make min less than max");
  } else if (control.rest < control.min || control.rest > control.max) {
    report.error("control-rest", "rests at " + number_text(control.rest),
                 "use a value in its range, " + range);
  }
}

void check_axes(const Grid& grid, const Index& index, Report& report) {
  Culprits repeated("axis");
  Culprits insane("axis");
  Culprits not_rising("axis");
  std::unordered_set<std::string_view> controls;
  for (std::size_t i = 0; i < grid.axes.size(); ++i) {
    const std::vector<float>& stops = grid.axes[i].stops;
    report.expect_found(index.controls, grid.axes[i].control);
    repeated.add_if(!controls.insert(grid.axes[i].control).second, i);
    insane.add_if(!std::ranges::all_of(stops, [](float stop) { return is_sane(stop); }), i);
    const auto falls = std::ranges::adjacent_find(stops, std::ranges::greater_equal());
    not_rising.add_if(stops.size() < 2 || falls != stops.end(), i);
  }
  report.error(repeated, "grid-axes", "has the control of an earlier axis", "merge the two");
  report.expect_sane(insane);
  report.error(not_rising, "grid-stops", "does not have two or more rising stops",
               "make each stop larger than the one before");
}

void check_grid_shape(const Grid& grid, Report& report) {
  if (grid.axes.empty() || grid.axes.size() > max_grid_axes) {
    report.error("grid-axes", "has " + std::to_string(grid.axes.size()) + " axes",
                 "give it 1 to " + std::to_string(max_grid_axes));
    return;
  }
  double combinations = 1;  // a double can't overflow
  std::string product;
  for (const GridAxis& axis : grid.axes) {
    combinations *= static_cast<double>(axis.stops.size());
    product += product.empty() ? "" : " x ";
    product += std::to_string(axis.stops.size());
  }
  if (combinations != static_cast<double>(grid.poses.size())) {
    report.error("grid-poses",
                 "has " + std::to_string(grid.poses.size()) + " poses for " + product + " stops",
                 "give one for each combination of stops");
  }
}

void check_grid_poses(const Grid& grid, const Index& index, Report& report) {
  Culprits unblendable("pose");
  Pose all;
  for (std::size_t i = 0; i < grid.poses.size(); ++i) {
    for (const Delta& delta : grid.poses[i]) {
      const Property property = delta.channel.property;
      const bool is_choice =
          blending_of(property) == Blending::choice && property != Property::depth;
      unblendable.add_if(is_choice || property == Property::value, i);
      all.push_back(delta);
    }
  }
  check_deltas(all, index, report);
  report.error(unblendable, "grid-channel",
               "makes a choice or changes a control, which no grid can",
               "key it in a clip instead");
}

}  // namespace

void check_controls(const Character& character, const Index& index, Report& report) {
  for (const Control& control : character.controls) {
    check_control(control, report);
  }
  for (const Grid& grid : character.grids) {
    report.about("grid", grid.id);
    check_axes(grid, index, report);
    check_grid_shape(grid, report);
    check_grid_poses(grid, index, report);
  }
  const Life& life = character.life;
  report.about("life");
  report.expect_within("blinks", life.blinks, 0, 120);
  report.expect_within("breaths", life.breaths, 0, 120);
  report.expect_within("glance", life.glance, 0, 1);
  report.expect_within("sway", life.sway, 0, 1);
}

}  // namespace pliant::checking
