// Samples a character for Ren'Py builds that can load no library. _samples.py reads the result.
//
// Every mix of expressions, outfits and props would be too much, so each slot is stored only for
// the choices that change it: the eyes for each expression, the body for each outfit.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <pliant/rig.hpp>

namespace pliant::renpy {

// The length of a JSON index in four bytes, the index, and the bytes that it points into. `rig` is
// the game's, with speaking twins after the first `expression_count` expressions.
std::vector<std::byte> sample_character(const Rig& rig, int expression_count,
                                        const Affine& placement, std::vector<std::string>& notes);

}  // namespace pliant::renpy
