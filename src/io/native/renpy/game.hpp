// Puts a character into a Ren'Py game on the disk. formats/renpy makes the character's files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/renpy/renpy.hpp"
#include "io/files.hpp"

namespace pliant {

// Adds what the source knows and its rig doesn't, such as the pictures that it was rigged from.
RenpyCharacter renpy_character(const std::filesystem::path& source, Baked baked);

struct GameRequest {
  std::filesystem::path project;  // or its folder `game`; it is made if need be
  std::filesystem::path share;    // has the plugin in `renpy`, and the libraries in `platforms`
  // Files of earlier exports are always replaced. This is for others that are in the way.
  Overwrite overwrite = Overwrite::no;
};

struct GameOutcome {
  std::string summary;
  std::vector<std::string> notes;
};

// Writes the character, the plugin, and a mouth track for each of the game's voice files.
GameOutcome export_to_game(const RenpyCharacter& character, const GameRequest& request);

}  // namespace pliant
