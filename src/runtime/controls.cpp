#include "runtime/controls.hpp"

#include <algorithm>

namespace pliant {
namespace {

struct Corner {
  std::uint32_t pose = 0;
  float weight = 1;
};

// The poses around the controls' values, with their multilinear weights.
struct Cell {
  std::array<Corner, 1 << max_grid_axes> corners;
  std::size_t count = 1;
};

Cell find_cell(const RigData& rig, const GridRow& grid, std::span<const float> channels) {
  Cell cell;
  std::uint32_t stride = 1;
  for (const AxisRow& axis : rows(rig.axes, grid.axes)) {
    const std::span<const float> stops = rows(rig.stops, axis.stops);
    const float value = channels[rig.layout.control(axis.control)];
    std::uint32_t low = 0;
    while (low + 2 < stops.size() && value >= stops[low + 1]) {
      ++low;
    }
    const float fraction = confine((value - stops[low]) / (stops[low + 1] - stops[low]), 0, 1);
    for (std::size_t i = 0; i < cell.count; ++i) {
      const Corner corner = cell.corners[i];
      cell.corners[i] = {corner.pose + low * stride, corner.weight * (1 - fraction)};
      cell.corners[cell.count + i] = {corner.pose + (low + 1) * stride, corner.weight * fraction};
    }
    cell.count *= 2;
    stride *= axis.stops.count;
  }
  return cell;
}

void apply_grid(const RigData& rig, const GridRow& grid, std::span<float> channels) {
  const Cell cell = find_cell(rig, grid, channels);
  for (std::uint32_t i = 0; i < grid.channels.count; ++i) {
    float delta = 0;
    for (const Corner& corner : std::span(cell.corners).first(cell.count)) {
      delta +=
          corner.weight * rig.grid_deltas[grid.first_delta + corner.pose * grid.channels.count + i];
    }
    float& value = channels[rig.grid_channels[grid.channels.first + i]];
    value = i < grid.added_count ? value + delta : value * (1 + delta);
  }
}

}  // namespace

void apply_controls(const RigData& rig, std::span<float> channels) {
  std::uint32_t channel = rig.layout.control(0);
  for (const ControlRow& control : rig.controls) {
    channels[channel] = confine(channels[channel], control.min, control.max);
    ++channel;
  }
  for (const GridRow& grid : rig.grids) {
    apply_grid(rig, grid, channels);
  }
}

}  // namespace pliant
