// Saves the files of other tools.
#pragma once

#include <filesystem>

#include "formats/export.hpp"
#include "io/files.hpp"

namespace pliant {

// Into a folder, which is made if need be. Nothing is written unless every file can be. Other files
// there stay, but for the `stale` ones. Throws an Error that names the file.
void save_exported(const Exported& exported, const std::filesystem::path& folder,
                   Overwrite overwrite, const std::vector<std::string>& stale = {});

}  // namespace pliant
