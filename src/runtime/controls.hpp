// Turning the values of controls into movement.
#pragma once

#include <span>

#include "runtime/rig_data.hpp"

namespace pliant {

// Keeps each control within its range, then lays every grid's blend of poses over the channels.
void apply_controls(const RigData& rig, std::span<float> channels);

}  // namespace pliant
