// Finds why a sound character doesn't move as was meant.
#pragma once

#include <vector>

#include <pliant/character.hpp>
#include <pliant/rig.hpp>

#include "character/check.hpp"

namespace pliant {

// All findings are warnings. `rig` is the character baked. Unlike check(), this looks at shapes and
// poses, and so takes longer than baking should.
std::vector<Finding> diagnose(const Character& character, const Rig& rig);

}  // namespace pliant
