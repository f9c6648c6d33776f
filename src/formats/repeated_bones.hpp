// Other tools let a vertex list one bone twice, where a character's file has a weight for each
// bone.
#pragma once

#include <pliant/character.hpp>

namespace pliant {

// Makes them one influence, which skins and deforms the same. Either all of them have their
// points, or none.
void merge_repeated_bones(Character& character);

}  // namespace pliant
