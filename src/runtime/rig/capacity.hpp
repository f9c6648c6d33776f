// How much room an actor sets aside, so that stepping it needs no more.
#pragma once

#include "runtime/rig_data.hpp"

namespace pliant {

// The rig must be sound, and its props' rigs have their capacities.
Capacity capacity_of(const RigData& rig);

// Rows can be shared, so a small file could otherwise ask every actor for gigabytes.
bool is_affordable(const Capacity& capacity);

// In one update, it may pass all the cues of a clip, and finish that and the next.
std::size_t events_of_a_layer(const RigData& rig);

SolverRoom solver_room_of(const RigData& rig);

}  // namespace pliant
