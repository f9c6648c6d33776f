// A character as one HTML file that makes no request, and so works from a disk or any server.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace pliant {

// The viewer, playing a .pliant file.
std::string character_page(std::string_view name, std::span<const std::byte> rig_file);

}  // namespace pliant
