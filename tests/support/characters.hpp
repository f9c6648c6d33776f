// Small characters, built through the public interface.
#pragma once

#include <pliant/character.hpp>

namespace pliant {

// A strip of 160 x 40 on the bones "upper" and "lower", of 80 each, which share its middle evenly.
Character two_bone_arm();

// Adds a part, with a mesh of this variant if the part exists: a square of one colour on one bone.
void add_square(Character& character, const std::string& part, const std::string& bone, Rect rect,
                Rgba color, const std::string& variant = "default");

}  // namespace pliant
