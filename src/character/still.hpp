// A picture as a character that doesn't move.
#pragma once

#include <pliant/character.hpp>
#include <pliant/image.hpp>

namespace pliant {

// One quad on one bone, with the picture as its canvas.
Character still_character(Image picture);

}  // namespace pliant
