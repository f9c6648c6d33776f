// The environment's variables, and the user's own folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pliant {

// The value of a variable, or `usual` if that is empty.
std::string text_variable(const std::string& name, const std::string& usual = {});
std::filesystem::path folder_variable(const std::string& name,
                                      const std::filesystem::path& usual = {});

// The folders in a list such as PATH.
std::vector<std::filesystem::path> folders_variable(const std::string& name);

// For another program: each entry is NAME=VALUE.
using Environment = std::vector<std::string>;

Environment own_environment();

// Ours, with one variable added or replaced.
Environment environment_with(const std::string& name, const std::filesystem::path& value);

// Only what a program needs to start, with one folder as its PATH and one for temporary files.
Environment bare_environment(const std::filesystem::path& programs,
                             const std::filesystem::path& temporary);

// The program of this name in a folder of PATH, but never in a relative one. Empty if there is
// none.
std::filesystem::path find_program(const std::string& name);

// Where the user keeps documents; and where programs keep what they remember between runs, and what
// they could fetch again.
std::filesystem::path documents_folder();
std::filesystem::path state_folder();
std::filesystem::path cache_folder();

}  // namespace pliant
