// What the cache holds, as bytes that give it back to the last bit. Only this version of the
// program reads them, and only if their checksum is right, which anyone can arrange.
#pragma once

#include <string>
#include <string_view>

#include "io/rigging/rig_folder.hpp"
#include "rigger/background/background.hpp"
#include "rigger/plan.hpp"

namespace pliant::rigging {

// Change it with any of the layouts.
inline constexpr std::string_view packing_version = "1";

// Only what differs from the picture is stored.
std::string pack_figure(const Isolated& isolated, const Image& picture);
Isolated unpack_figure(std::string_view bytes, Image picture);

// A sight has only landmarks and parts.
std::string pack_sight(const Plan& sight);
Plan unpack_sight(std::string_view bytes, const Image& figure);

std::string pack_outcome(const RigOutcome& outcome);
RigOutcome unpack_outcome(std::string_view bytes);

}  // namespace pliant::rigging
