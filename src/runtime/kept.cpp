#include "runtime/kept.hpp"

#include <algorithm>
#include <bit>

namespace pliant {
namespace {

const SettingRow* place_of(const ChannelValues& values, std::uint32_t channel) {
  return std::ranges::lower_bound(values, channel, {}, &SettingRow::channel);
}

}  // namespace

const float* find_value(const ChannelValues& values, std::uint32_t channel) {
  const SettingRow* place = place_of(values, channel);
  return place != values.end() && place->channel == channel ? &place->value : nullptr;
}

void put_value(ChannelValues& values, std::uint32_t channel, float value) {
  const SettingRow* place = place_of(values, channel);
  if (place != values.end() && place->channel == channel) {
    values[place - values.begin()].value = value;
  } else {
    values.insert(place, {channel, value});
  }
}

void drop_value(ChannelValues& values, std::uint32_t channel) {
  if (find_value(values, channel) != nullptr) {
    values.erase(place_of(values, channel));
  }
}

Buffer<std::uint32_t> find_moved_channels(const RigData& rig) {
  Buffer<std::uint8_t> is_moved(rig.layout.size());
  for (const TrackRow& track : rig.tracks) {
    is_moved[track.channel] = 1;
  }
  for (const SettingRow& setting : rig.settings) {
    is_moved[setting.channel] = 1;
  }
  for (const std::uint32_t channel : rig.grid_channels) {
    is_moved[channel] = 1;
  }
  std::fill_n(&is_moved[rig.layout.control(0)], rig.controls.size(), 1);

  Buffer<std::uint32_t> moved;
  for (std::uint32_t channel = rig.layout.of_bones(); channel < is_moved.size(); ++channel) {
    if (is_moved[channel] != 0) {
      moved.push_back(channel);
    }
  }
  return moved;
}

KeptChannels keep_rest(const RigData& rig) {
  KeptChannels kept = {{}, Buffer<Lag>(rig.bones.size()), ChannelValues(rig.moved_channels.size())};
  kept.of_bones.append(rig.rest_values.first(rig.layout.of_bones()));
  std::ranges::transform(rig.moved_channels, kept.others.begin(), [&](std::uint32_t channel) {
    return SettingRow{channel, rig.rest_values[channel]};
  });
  return kept;
}

void keep_too(const RigData& rig, KeptChannels& kept, std::uint32_t channel) {
  if (channel >= kept.of_bones.size()) {
    put_value(kept.others, channel, kept_value(rig, kept, channel));
  }
}

std::span<const std::uint32_t> keep_changes(KeptChannels& kept, std::span<const float> channels,
                                            std::span<std::uint32_t> room) {
  std::size_t count = 0;
  for (auto& [channel, value] : kept.others) {
    if (std::bit_cast<std::uint32_t>(value) != std::bit_cast<std::uint32_t>(channels[channel])) {
      value = channels[channel];
      room[count++] = channel;
    }
  }
  return room.first(count);
}

float kept_value(const RigData& rig, const KeptChannels& kept, std::uint32_t channel) {
  if (channel < kept.of_bones.size()) {
    return kept.of_bones[channel];
  }
  const float* value = find_value(kept.others, channel);
  return value != nullptr ? *value : rig.rest_values[channel];
}

}  // namespace pliant
