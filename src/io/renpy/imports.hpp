// Finds out from a game's scripts whether it takes renpy_rigging from outside itself.
#pragma once

#include <filesystem>
#include <string>

namespace pliant::renpy {

// The script that adds a folder to Python's path, in a game that imports the package. Empty if
// there is none: a game that only imports it has had it removed, to make way for Pliant's.
std::string script_that_finds_rigging(const std::filesystem::path& game);

}  // namespace pliant::renpy
