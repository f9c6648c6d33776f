// Judges whether a pose distorts a character more than a drawing can take.
#pragma once

#include <pliant/actor.hpp>
#include <pliant/character.hpp>

namespace pliant {

// A rig that moves like the character, and is quick to make because it has no atlas to speak of.
Rig bake_without_art(const Character& character);

// True if more than a speck of the character is folded over, or squashed or stretched to about half
// or twice its size.
bool is_strained(const Actor& actor);

}  // namespace pliant
