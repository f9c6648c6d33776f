// Keeps what was performed in the studio.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pliant {

// Whether it is a folder in Pliant's own format, and no scene.
bool is_character_folder(const std::filesystem::path& path);

// Adds a ChibiRigMotion take to the character folder as a clip, and gives the clip's name, which
// has a number if `name` was taken. Throws Error, and then changes nothing.
std::string keep_take(const std::filesystem::path& folder, const std::string& name,
                      std::string_view take);

}  // namespace pliant
