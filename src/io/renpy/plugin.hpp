// The part of an export to Ren'Py that also runs in a browser. native/renpy looks at the game.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <pliant/character.hpp>

#include "formats/renpy/renpy.hpp"

namespace pliant::renpy {

// Sorted, relative, and with forward slashes. Hidden ones are left out.
std::vector<std::string> files_under(const std::filesystem::path& folder);

void add_slots_of(const Character& document, RenpyCharacter& character);

// The Python packages, their scripts and the player's libraries.
void add_plugin(const std::filesystem::path& share, const std::filesystem::path& game,
                Exported& exported);

}  // namespace pliant::renpy
