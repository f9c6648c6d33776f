// Decides which file each art and sound is saved in, given what the folder holds already.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <variant>
#include <vector>

#include <pliant/character.hpp>

namespace pliant {

// The subfolders that a character keeps its files in, in the order of Asset's alternatives.
inline constexpr std::array<std::string_view, 2> asset_folders = {"art", "sounds"};

using Asset = std::variant<const Art*, const Sound*>;

// Paths are relative to the character's folder.
struct AssetPlace {
  Asset asset;
  // False if its old file has the same pixels or bytes.
  bool is_new = true;
  // Where it is to end up.
  std::filesystem::path path;
  // Where it goes first. It differs while the old character still needs the file at `path`.
  std::filesystem::path first_path;
};

struct AssetPlan {
  std::vector<AssetPlace> places;               // for all_art(), then all_sounds()
  std::vector<std::filesystem::path> leftover;  // what only the old character used
};

// Changes nothing. The folder need not exist.
AssetPlan plan_assets(const Character& character, const std::filesystem::path& folder);

}  // namespace pliant
