// What an export finds in a game's folder, and what it brings besides the character.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/renpy/renpy.hpp"

namespace pliant::renpy {

// Sorted, relative, and with forward slashes. Hidden ones are left out.
std::vector<std::string> files_under(const std::filesystem::path& folder);

GameFacts survey_game(const std::filesystem::path& game, const std::vector<std::string>& files);

// The Python packages, their scripts and the player's libraries.
void add_plugin(const std::filesystem::path& share, const std::filesystem::path& game,
                Exported& exported);

// For the voice files that are newer than their tracks.
void add_mouth_tracks(const std::filesystem::path& game, const std::vector<std::string>& files,
                      const GameFacts& facts, Exported& exported);

}  // namespace pliant::renpy
