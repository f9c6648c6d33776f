// Decides which file each art is saved in, given what the folder holds already.
#pragma once

#include <filesystem>
#include <vector>

#include <pliant/character.hpp>

namespace pliant {

// Paths are relative to the character's folder.

struct ArtPlace {
  // False for art whose old file has the same pixels.
  bool is_new = true;
  // Where it is to end up.
  std::filesystem::path path;
  // Where it goes first. It differs while the old character still needs the file at `path`.
  std::filesystem::path first_path;
};

struct ArtPlan {
  std::filesystem::path art_folder;
  std::vector<ArtPlace> places;                 // for each art
  std::vector<std::filesystem::path> leftover;  // what only the old character used
};

// The folder's art/, as the disk spells it.
std::filesystem::path art_folder_in(const std::filesystem::path& folder);

// Changes nothing. The folder need not exist.
ArtPlan plan_art(const std::vector<Art>& art, const std::filesystem::path& folder);

}  // namespace pliant
