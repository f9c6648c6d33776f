// Blinks, breath, glances and sway. They are functions of a seed and the time, so they don't depend
// on how that time is cut into steps.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/rig_data.hpp"

namespace pliant {

struct LifeState {
  bool on = false;
  std::uint32_t seed = 0;
  double time = 0;
  float presence = 0;  // eases between 0 and 1, so that life neither starts nor ends with a jump
};

LifeChannels find_life_channels(const RigData& rig);

// Scrambles a number, well enough that neighbouring ones give unrelated results.
std::uint32_t scrambled(std::uint32_t number);

void advance_life(LifeState& life, float seconds);

// Moves the controls from their rest values. It comes first in a frame, so that whatever else
// writes a control replaces it.
void apply_life(const RigData& rig, const LifeState& life, std::span<float> channels);

}  // namespace pliant
