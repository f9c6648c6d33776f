#include "character/bake/motion.hpp"

#include "character/bake/curves.hpp"
#include "character/names.hpp"

namespace pliant {
namespace {

bool multiplies(Property property) {
  return property == Property::scale_x || property == Property::scale_y ||
         (property >= Property::red && property <= Property::opacity);
}

// The keys with the values that the channel itself takes.
std::vector<Key> absolute_keys(const Track& track, float rest, const Numbering& numbering) {
  const Property property = track.channel.property;
  std::vector<Key> keys = track.keys;
  for (Key& key : keys) {
    if (property == Property::variant) {
      key.value = variant_value(numbering, track.channel.target, key.variant);
      key.ease = Ease::step;
    } else if (owner_of(property) == Owner::bone && multiplies(property)) {
      key.value *= rest;
      key.leave.y *= rest;
      key.arrive.y *= rest;
    } else if (owner_of(property) == Owner::bone) {
      key.value += rest;
    }
  }
  return keys;
}

// For each channel, its delta in every pose.
using DeltaColumns = std::map<std::uint32_t, std::vector<float>>;

DeltaColumns delta_columns(const Grid& grid, const Numbering& numbering, bool multiplied) {
  DeltaColumns columns;
  for (std::size_t pose = 0; pose < grid.poses.size(); ++pose) {
    for (const Delta& delta : grid.poses[pose]) {
      if (multiplies(delta.channel.property) == multiplied) {
        std::vector<float>& column = columns[channel_index(numbering, delta.channel)];
        column.resize(grid.poses.size());
        column[pose] = multiplied ? delta.value - 1 : delta.value;
      }
    }
  }
  return columns;
}

}  // namespace

void bake_clip(const Clip& clip, const Numbering& numbering, RigDraft& draft) {
  const Range tracks = {next_row(draft.tracks), next_row(clip.tracks)};
  for (const Track& track : clip.tracks) {
    const std::uint32_t channel = channel_index(numbering, track.channel);
    const std::vector<Key> keys = absolute_keys(track, draft.rest_values[channel], numbering);
    draft.tracks.push_back({channel, append(draft.pieces, to_pieces(keys))});
  }
  draft.clips.push_back({add_name(draft, clip.name), clip.duration, clip.loop, tracks});
}

void bake_grid(const Grid& grid, const Numbering& numbering, RigDraft& draft) {
  GridRow row = {.axes = {next_row(draft.axes), next_row(grid.axes)}};
  for (const GridAxis& axis : grid.axes) {
    draft.axes.push_back({numbering.controls.at(axis.control), append(draft.stops, axis.stops)});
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

}  // namespace pliant
