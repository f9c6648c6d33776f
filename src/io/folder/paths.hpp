// Paths within a character's folder, the same on every kind of disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pliant {

// The folder that holds it, which for a bare name is ".".
std::filesystem::path folder_of(const std::filesystem::path& document);

// The names in a folder, sorted. None if it can't be listed.
std::vector<std::string> names_in(const std::filesystem::path& folder);

// `relative` as the disk spells it: a name that is not there stands for one in another letter case.
std::filesystem::path spelling_in(const std::filesystem::path& folder, std::string_view relative);

// Where a path leads that a file in `folder` spells, with either kind of slash. That may be
// anywhere.
std::filesystem::path path_from(const std::filesystem::path& folder, std::string written);

// Whether it names a file within whatever folder it starts from, links aside.
bool is_way_down(const std::filesystem::path& relative);

std::filesystem::path without_end_slash(const std::filesystem::path& folder);

}  // namespace pliant
