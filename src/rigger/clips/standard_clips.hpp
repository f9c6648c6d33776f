// Gives a character the standard clips that its body can do.
#pragma once

#include <string>
#include <vector>

#include "rigger/builder/body.hpp"

namespace pliant {

// The character must have its controls. The result says why each missing clip was left out.
std::vector<std::string> add_standard_clips(Body body, Character& character);

}  // namespace pliant
