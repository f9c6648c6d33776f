// A frame works its channels out in scratch memory. Most are at rest for good, so an actor keeps
// only those that can move: to answer its host, and to tell what has changed.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/bones/lag.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {

// Values for some channels, in order of channel.
using ChannelValues = Buffer<SettingRow>;

// Null if the channel is not among them.
const float* find_value(const ChannelValues& values, std::uint32_t channel);

// Adds the channel if need be.
void put_value(ChannelValues& values, std::uint32_t channel, float value);

void drop_value(ChannelValues& values, std::uint32_t channel);

struct KeptChannels {
  Buffer<float> of_bones;  // all of theirs
  Buffer<Lag> lags;        // for each bone
  ChannelValues others;
};

// For RigData::moved_channels.
Buffer<std::uint32_t> find_moved_channels(const RigData& rig);

KeptChannels keep_rest(const RigData& rig);

// For a channel that the host is about to move.
void keep_too(const RigData& rig, KeptChannels& kept, std::uint32_t channel);

// Keeps all but the bones' channels. Returns those that have changed, in order, written to `room`.
std::span<const std::uint32_t> keep_changes(KeptChannels& kept, std::span<const float> channels,
                                            std::span<std::uint32_t> room);

float kept_value(const RigData& rig, const KeptChannels& kept, std::uint32_t channel);

}  // namespace pliant
