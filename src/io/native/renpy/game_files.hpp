// What an export finds in a game's folder, and what it brings besides the character.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/renpy/renpy.hpp"

namespace pliant::renpy {

GameFacts survey_game(const std::filesystem::path& game, const std::vector<std::string>& files);

// For the voice files that are newer than their tracks.
void add_mouth_tracks(const std::filesystem::path& game, const std::vector<std::string>& files,
                      const GameFacts& facts, Exported& exported);

}  // namespace pliant::renpy
