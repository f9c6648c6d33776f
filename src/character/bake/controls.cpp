// Bakes controls and their grids.
#include "character/bake/stages.hpp"

namespace pliant {
namespace {

// For each channel, its delta in every pose.
using DeltaColumns = std::map<std::uint32_t, std::vector<float>>;

DeltaColumns delta_columns(const Grid& grid, const Numbering& numbering, bool multiplied) {
  DeltaColumns columns;
  for (std::size_t pose = 0; pose < grid.poses.size(); ++pose) {
    for (const Delta& delta : grid.poses[pose]) {
      if ((blending_of(delta.channel.property) == Blending::factor) == multiplied) {
        std::vector<float>& column = columns[channel_index(numbering, delta.channel)];
        column.resize(grid.poses.size());
        column[pose] = multiplied ? delta.value - 1 : delta.value;
      }
    }
  }
  return columns;
}

void bake_grid(const Grid& grid, const Numbering& numbering, RigDraft& draft) {
  GridRow row = {.axes = {next_row(draft.axes), next_row(grid.axes)}};
  for (const GridAxis& axis : grid.axes) {
    draft.axes.push_back(
        {numbering.index(Kind::control, axis.control), append(draft.stops, axis.stops)});
  }

  const std::array kinds = {delta_columns(grid, numbering, false),
                            delta_columns(grid, numbering, true)};
  row.added_count = static_cast<std::uint32_t>(kinds[0].size());
  row.channels = append(draft.grid_channels, kinds | std::views::join | std::views::keys);
  row.first_delta = next_row(draft.grid_deltas);
  for (std::size_t pose = 0; pose < grid.poses.size(); ++pose) {
    for (const std::vector<float>& column : kinds | std::views::join | std::views::values) {
      draft.grid_deltas.push_back(column[pose]);
    }
  }
  draft.grids.push_back(row);
}

}  // namespace

void bake_controls(const Numbering& numbering, RigDraft& draft) {
  for (const Control& control : numbering.character->controls) {
    draft.rest_values[numbering.layout.control(next_row(draft.controls))] = control.rest;
    draft.controls.push_back({add_name(draft, control.id), control.min, control.max});
  }
  for (const Grid& grid : numbering.character->grids) {
    bake_grid(grid, numbering, draft);
  }
}

}  // namespace pliant
