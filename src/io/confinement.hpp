// Keeps what someone else's file has Pliant read within its folder or project.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include <pliant/error.hpp>

namespace pliant {

// False if `..` or links lead `path` out of the folder.
bool stays_within(const std::filesystem::path& folder, const std::filesystem::path& path);

// Whether a file in `folder` may have `path` read: by system/project.hpp, or by the limits below.
bool is_in_project(const std::filesystem::path& folder, const std::filesystem::path& path);

// What to say of a path that is not, which it names.
Error out_of_project(const std::filesystem::path& path);

// Each throws an Error that names the path. The last is for folders that only Pliant writes into,
// and looks at all within.
void require_within(const std::filesystem::path& folder, const std::filesystem::path& path);
void require_in_project(const std::filesystem::path& folder, const std::filesystem::path& path);
void require_free_of_links(const std::filesystem::path& folder);

// Limits for a whole process that works on a stranger's files. Without confine(), there are none.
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
