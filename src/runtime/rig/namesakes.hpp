// Matches the bones of two rigs by name.
#pragma once

#include <cstdint>

#include "runtime/rig_data.hpp"

namespace pliant {

// For each bone of `from`, the bone of `to` that has its name, or -1. Among twins, it is the one
// with more of its ancestors' names, the nearer ones first. No two get the same.
Buffer<std::int32_t> find_namesakes(const RigData& from, const RigData& to);

}  // namespace pliant
