// Checks a rig once when it is loaded, so that playing it needs no checks.
#pragma once

#include <string_view>

#include "runtime/rig_data.hpp"

namespace pliant {

// Names the first kind of table that is not sound; empty if every index is in range.
std::string_view unsound_table(const RigData& rig);

// The rig must be sound.
DrawCapacity draw_capacity(const RigData& rig);

}  // namespace pliant
