// ffmpeg, which encodes video and decodes compressed sound. It is a program that the user installs.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "system/native/process.hpp"

namespace pliant {

// It prints only errors. If it isn't installed, the Error says that `purpose`, such as "writing
// video", needs it, and how to get it.
std::unique_ptr<Process> start_ffmpeg(std::vector<std::string> arguments, std::string_view purpose);

// A path that ffmpeg can't take for an option or an address.
std::string file_argument(const std::filesystem::path& path);

// The arguments that open a user's sound file, and nothing else that it may name.
std::vector<std::string> sound_input(const std::filesystem::path& path);

}  // namespace pliant
