// Checks every index of a rig once, so that playing it needs no checks.
#pragma once

#include <string_view>

#include "runtime/rig_data.hpp"

namespace pliant {

// What kind of table is at fault, or nothing. The rig must have its layout and its props' rigs.
std::string_view unsound_table(const RigData& rig);

}  // namespace pliant
