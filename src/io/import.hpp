// Opens the files of other tools.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "character/limits.hpp"
#include "formats/import.hpp"

namespace pliant {

// What a reader asked for.
struct ImportTrail {
  std::vector<std::filesystem::path> used;
  std::set<std::filesystem::path> withheld;  // since they lie outside the project
  std::set<std::string> pictures;            // as it spelled them
  Tally pixels{limits::pixels};              // of those
};

// The files around one of another tool's, for its reader, to which those outside don't exist.
ImportFolder folder_beside(const std::filesystem::path& file, ImportTrail& trail);

// The one file in a folder that is another tool's character. Throws Error if there are several.
std::optional<std::filesystem::path> importable_in(const std::filesystem::path& folder);

// None if the text, which is that of the file, is in no format of another tool's. Throws an Error
// that names the file.
std::optional<Imported> import_document(const std::filesystem::path& file, std::string_view text);

// The same, and adds each file that the character is made from to `used`.
std::optional<Imported> import_document(const std::filesystem::path& file, std::string_view text,
                                        std::vector<std::filesystem::path>& used);

// Throws, with advice, for a file that is known to be of a kind that can't be read.
void refuse_unreadable(const std::filesystem::path& file);

}  // namespace pliant
