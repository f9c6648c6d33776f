// A character on disk: character.json, and its art as PNGs in art/.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "io/files.hpp"

namespace pliant {

inline constexpr std::string_view character_file_name = "character.json";

// `path` is the folder, or the JSON file in it. The character may be unsound: see check().
Character load_character_folder(const std::filesystem::path& path);

// Something kept beside the character, such as plan.json.
struct ExtraFile {
  std::string name;
  std::string text;
};

// Throws what save_character_folder() would about the place, so that long work can fail before it
// starts. An empty folder counts as free.
void require_writable_folder(const std::filesystem::path& folder, Overwrite overwrite);

// Atomic: however it fails or is interrupted, the folder holds the old character or the new one,
// whole. Of the files that were there, it replaces or removes only character.json, the extra files,
// and what the old character used in art/. Files whose content is the same are not touched.
void save_character_folder(const Character& character, const std::filesystem::path& folder,
                           Overwrite overwrite, const std::vector<ExtraFile>& extras = {});

}  // namespace pliant
