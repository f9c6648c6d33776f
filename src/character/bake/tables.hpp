// bake() in two steps, for a host that bakes often and keeps its atlas and its curves.
#pragma once

#include <vector>

#include <pliant/character.hpp>
#include <pliant/rig.hpp>

#include "character/atlas.hpp"
#include "character/bake/curves.hpp"
#include "character/bake/numbering.hpp"

namespace pliant {

// The art that some mesh draws, also in the rigs of props: what the atlas must hold, in order.
std::vector<const Art*> used_art(const Character& character);

enum class SoundFiles { kept, left_empty };

// Of a character that is sound.
Rig bake_rig(const Numbering& numbering, const Atlas& atlas, SoundFiles sound_files,
             CurveCache& curves);

}  // namespace pliant
