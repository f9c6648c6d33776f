// What a rig has, as lists.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <pliant/rig.hpp>

namespace pliant {

// The kinds that a summary lists by name alone, and only if the rig has any.
inline constexpr std::array optional_kinds = {Kind::constraint, Kind::outfit, Kind::prop,
                                              Kind::expression, Kind::pose,   Kind::state,
                                              Kind::parameter,  Kind::sound};

// The names point into the rig.
std::vector<std::string_view> names_in(const Rig& rig, Kind kind);
std::vector<ClipInfo> clips_of(const Rig& rig);
std::vector<ControlInfo> controls_of(const Rig& rig);
std::vector<PageInfo> pages_of(const Rig& rig);

}  // namespace pliant
