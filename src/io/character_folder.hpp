// A character on disk: character.json, its art as PNGs in art/, and its sounds in sounds/.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "character/check.hpp"
#include "io/files.hpp"

namespace pliant {

inline constexpr std::string_view character_file_name = "character.json";
inline constexpr std::string_view scene_file_name = "scene.json";

// A folder's character.json, or else its scene.json, or else the one file of another tool's in it.
// Any other path comes back as it is.
std::filesystem::path document_at(const std::filesystem::path& path);

// The characters' folders in one that `pliant rig` made for a cast. Empty for any other path.
std::vector<std::filesystem::path> characters_in_cast(const std::filesystem::path& folder);

// `path` is the folder, or the JSON file in it. The character may be unsound: see check(). With
// `missing`, a file that is not there is listed in it and left empty, and is no error.
Character load_character_folder(const std::filesystem::path& path,
                                std::vector<Finding>* missing = nullptr);

// The same, for a JSON file that has been read.
Character character_from_document(const std::filesystem::path& document, std::string_view text,
                                  std::vector<Finding>* missing);

// Something kept beside the character, such as plan.json.
struct ExtraFile {
  std::string name;
  std::string text;  // or any bytes
};

// Throws what save_character_folder() would about the place, so that long work can fail before it
// starts. An empty folder counts as free. A save that was killed there is finished first.
void require_writable_folder(const std::filesystem::path& folder, Overwrite overwrite);

// Atomic: however it fails or is interrupted, the folder holds the old character or the new one,
// whole. Of the files that were there, it replaces or removes only character.json, the extra files,
// the `stale` ones, and what the old character used in art/ and sounds/. Files whose content is the
// same are not touched.
void save_character_folder(const Character& character, const std::filesystem::path& folder,
                           Overwrite overwrite, const std::vector<ExtraFile>& extras = {},
                           const std::vector<std::string_view>& stale = {});

}  // namespace pliant
