// Opens whatever a user names as a character. Every failure throws an Error that names the path.
#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include <pliant/bake.hpp>
#include <pliant/character.hpp>

#include "character/check.hpp"
#include "io/files.hpp"

namespace pliant {

// A character's or a scene's folder, its JSON file and a picture each give a Character, which may
// be unsound. A .pliant file gives a Baked. A file's content says which it is.
using Source = std::variant<Character, Baked>;

// `missing` is as for load_character_folder().
Source load_source(const std::filesystem::path& path, std::vector<Finding>* missing = nullptr);

// Bakes the source that came from `path`, unless it is baked already.
Baked to_baked(Source source, const std::filesystem::path& path, const BakeOptions& options = {});

// A sound character, from any source but a .pliant file.
Character load_character(const std::filesystem::path& path);

Baked load_baked(const std::filesystem::path& path, const BakeOptions& options = {});

// What to call the character in a title: its folder's name, or its file's without the extension.
std::string source_name(const std::filesystem::path& path);

// The bytes of a .pliant file.
Bytes encode_baked(const Baked& baked);

}  // namespace pliant
