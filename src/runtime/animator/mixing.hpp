// Blending whole sets of channels, each in its own way.
#pragma once

#include <span>

#include "runtime/rig_data.hpp"

namespace pliant {

// Moves `from` a share of the way to `to`. Choices switch halfway.
//
// Rotations go the short way. `turns`, unless empty, has each bone's way from the last call, or 0
// at first; the new way is the one nearest to it, so a bone keeps to the side that it set out on.
void mix_channels(const RigData& rig, std::span<float> from, std::span<const float> to, float share,
                  std::span<float> turns = {});

// The pose that adds nothing: the rest values, with NaN for each choice.
void fill_neutral(const RigData& rig, std::span<float> pose);

// Lays a share of a pose's departures from the neutral one over the channels.
void add_channels(const RigData& rig, std::span<float> channels, std::span<const float> pose,
                  float share);

}  // namespace pliant
