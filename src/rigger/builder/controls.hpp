// The standard controls for the head and body.
#pragma once

#include <string>
#include <vector>

#include "rigger/builder/body.hpp"

namespace pliant {

// The character must have its bones and geometries. A control that would fold or smear this figure
// gets a smaller range; the result has a note for each of those.
std::vector<std::string> add_controls(const Body& body, Character& character);

bool has_deform(const Character& character, const std::string& id);

}  // namespace pliant
