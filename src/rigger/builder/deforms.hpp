// The shapes that bones alone can't give a flat picture.
#pragma once

#include <string>
#include <vector>

#include "rigger/builder/skin.hpp"

namespace pliant {

// Weights from -1 to 1 turn the head or the trunk: its middle slides while its outline stays.
inline constexpr const char* head_across = "head_across";
inline constexpr const char* head_up = "head_up";
inline constexpr const char* trunk_across = "trunk_across";

// From 0 to 1, widens the chest.
inline constexpr const char* trunk_swell = "trunk_swell";

// From -1 to 1, swings whatever hangs or sticks out from the head: pigtails, ears, a hat's tip.
inline constexpr const char* loose_across = "loose_across";
inline constexpr const char* loose_flare = "loose_flare";

// Blended bones make a joint thinner as it bends. This deform of an arm's bone restores its width.
inline std::string bend_deform(const std::string& bone) { return bone + "_bend"; }
float bend_weight(float degrees);

// Those that move any vertex of the skin. None moves a cut.
std::vector<Deform> make_deforms(const Body& body, const Skin& skin);

}  // namespace pliant
