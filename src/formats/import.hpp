// What every reader of another tool's format is given, and gives back.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <pliant/character.hpp>

namespace pliant {

// The folder of the file that is being read. Paths are relative to it, with either kind of slash
// and in any letter case. What lies outside the file's project is not there. Reading throws an
// Error that names the file.
struct ImportFolder {
  std::function<bool(const std::string& path)> has;
  std::function<std::vector<std::string>(const std::string& folder)> names_in;  // sorted
  std::function<std::string(const std::string& path)> text;
  std::function<std::vector<std::byte>(const std::string& path)> bytes;
  std::function<std::optional<Image>(const std::string& path)> picture;  // none if it is not there
};

struct Imported {
  Character character;
  std::vector<std::string> notes;  // a line for each feature that was dropped or changed
};

struct ImportedClip {
  Clip clip;
  std::vector<std::string> notes;
};

}  // namespace pliant
