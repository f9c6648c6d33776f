#include "edit/controls/grids.hpp"

#include <algorithm>
#include <set>

#include "character/lookup.hpp"
#include "runtime/channels.hpp"
#include "runtime/rows/motion.hpp"

namespace pliant::edit {
namespace {

// How many cells lie between neighbours along the axis.
std::size_t stride_of(const Grid& grid, std::size_t axis) {
  std::size_t stride = 1;
  for (std::size_t faster = 0; faster < axis; ++faster) {
    stride *= grid.axes[faster].stops.size();
  }
  return stride;
}

Pose blend_of_cells(const Pose& from, const Pose& to, float fraction) {
  Pose blend;
  const auto add = [&](const Pose& pose, float share) {
    for (const Delta& delta : pose) {
      const float neutral = neutral_delta(delta.channel.property);
      auto found = std::ranges::find(blend, delta.channel, &Delta::channel);
      if (found == blend.end()) {
        found = blend.insert(found, {delta.channel, neutral});
      }
      found->value += (delta.value - neutral) * share;
    }
  };
  add(from, 1 - fraction);
  add(to, fraction);
  std::erase_if(blend, [](const Delta& delta) {
    return delta.value == neutral_delta(delta.channel.property);
  });
  return blend;
}

// A stop that the axis has already keeps its cells as they are.
void resample_axis(Grid& grid, std::size_t axis, std::vector<float> stops) {
  const std::vector<float>& old = grid.axes[axis].stops;
  const std::size_t stride = stride_of(grid, axis);
  std::vector<Pose> poses;
  for (std::size_t block = 0; block < grid.poses.size(); block += stride * old.size()) {
    for (const float stop : stops) {
      const auto above = std::upper_bound(old.begin() + 1, old.end() - 1, stop);
      const auto low = static_cast<std::size_t>(above - old.begin() - 1);
      const float fraction = std::clamp((stop - old[low]) / (*above - old[low]), 0.0F, 1.0F);
      for (std::size_t inner = 0; inner < stride; ++inner) {
        const Pose& from = grid.poses[block + low * stride + inner];
        const Pose& to = grid.poses[block + (low + 1) * stride + inner];
        const Pose& nearer = fraction == 0 ? from : to;
        poses.push_back(fraction == 0 || fraction == 1 ? nearer
                                                       : blend_of_cells(from, to, fraction));
      }
    }
  }
  grid.poses = std::move(poses);
  grid.axes[axis].stops = std::move(stops);
}

}  // namespace

std::string add_empty_grid(Character& character, const std::vector<std::string>& controls) {
  if (controls.empty()) {
    throw Error("a grid needs a control", "choose one or two");
  }
  Grid grid = {.id = free_id(character.grids, controls.front())};
  std::size_t cells = 1;
  for (const std::string& id : controls) {
    const Control& control = get_by_id(character.controls, id, "control");
    const std::set<float> stops = {control.min, control.rest, control.max};
    grid.axes.push_back({id, {stops.begin(), stops.end()}});
    cells *= stops.size();
    if (grid.axes.size() > max_grid_axes) {
      throw Error("a grid has at most four controls", "make two grids");
    }
  }
  grid.poses.resize(cells);
  return character.grids.emplace_back(std::move(grid)).id;
}

std::size_t add_stop(Grid& grid, std::size_t axis, float value) {
  std::vector<float> stops = grid.axes[axis].stops;
  if (std::ranges::count(stops, value) > 0) {
    throw Error(in_quotes(grid.axes[axis].control) + " has a stop at " + number_text(value),
                "move the control to another value first");
  }
  const auto place = std::ranges::lower_bound(stops, value) - stops.begin();
  stops.insert(stops.begin() + place, value);
  resample_axis(grid, axis, std::move(stops));
  return static_cast<std::size_t>(place);
}

void remove_stop(Grid& grid, std::size_t axis, std::size_t stop) {
  std::vector<float> stops = grid.axes[axis].stops;
  if (stops.size() <= 2) {
    throw Error("a grid needs two stops for each control", "add another first, or remove the grid");
  }
  stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(stop));
  resample_axis(grid, axis, std::move(stops));
}

void bring_stops_into_range(const Character& character, Grid& grid) {
  for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
    const Control& control = get_by_id(character.controls, grid.axes[axis].control, "control");
    std::vector<float> stops = grid.axes[axis].stops;
    if (stops.front() < control.min && control.min < stops[1]) {
      stops.front() = control.min;
    }
    if (stops.back() > control.max && control.max > stops[stops.size() - 2]) {
      stops.back() = control.max;
    }
    resample_axis(grid, axis, std::move(stops));
  }
}

std::size_t opposite_cell(const Grid& grid, std::size_t cell, std::size_t axis) {
  const std::size_t stride = stride_of(grid, axis);
  const std::size_t count = grid.axes[axis].stops.size();
  const std::size_t stop = cell / stride % count;
  return cell - stop * stride + (count - 1 - stop) * stride;
}

float neutral_delta(Property property) { return blending_of(property) == Blending::factor ? 1 : 0; }

}  // namespace pliant::edit
