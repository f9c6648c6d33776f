// Limits for a whole process that works on a stranger's files. Without confine(), there are none.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace pliant {

struct Confinement {
  std::vector<std::filesystem::path> folders;  // that may be read; canonical, and free of links
  std::int64_t most_pixels = 0;                // of a picture
};

// Call it while no other thread runs.
void confine(Confinement confinement);

// By spelling alone, so that the answer tells nothing about what else is on the disk.
bool is_out_of_bounds(const std::filesystem::path& path);

// Both throw Error.
void require_within_bounds(const std::filesystem::path& path);
void require_allowed_pixels(std::int64_t width, std::int64_t height);

}  // namespace pliant
