// What a rig has, as lists.
#pragma once

#include <string_view>
#include <vector>

#include <pliant/rig.hpp>

namespace pliant {

// The names point into the rig.
std::vector<std::string_view> bones_of(const Rig& rig);
std::vector<std::string_view> parts_of(const Rig& rig);
std::vector<ClipInfo> clips_of(const Rig& rig);
std::vector<ControlInfo> controls_of(const Rig& rig);
std::vector<PageInfo> pages_of(const Rig& rig);

}  // namespace pliant
