// A small, sound character that uses every field of the document.
#pragma once

#include <pliant/character.hpp>

namespace pliant {

// No field is at its default everywhere, and no two fields of one thing are equal.
Character full_character();

}  // namespace pliant
