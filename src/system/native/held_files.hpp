// Files and folders that a process holds, and that the system lets go of however it ends.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "system/files.hpp"

namespace pliant {

// Held until its last copy goes.
using FileLock = std::shared_ptr<void>;

// Null if the file is locked already. One that can't be made or locked at all counts as won.
FileLock try_to_lock(const std::filesystem::path& file);

// A new folder for this account alone, whose path starts with `prefix`. Throws filesystem_error.
std::filesystem::path create_private_folder(const std::filesystem::path& prefix);

// Null if it is locked already, another account's, or no folder, such as a link to one. Let go of
// the lock before removing the folder.
FileLock try_to_lock_folder(const std::filesystem::path& folder);

// Open for reading, even once its folder is removed.
struct HeldFile {
  File file;
  std::int64_t size = 0;
};

// Its path may be gone afterwards. Holds nothing for anything but an ordinary file, such as a link.
HeldFile hold_file(const std::filesystem::path& path);

// For any thread. Returns the number of bytes, which is 0 at the end or on a failure.
std::size_t read_at(const HeldFile& held, std::int64_t offset, std::span<char> bytes);

// Lets the program have as many files open as the system allows, and tells how many that is.
std::size_t raise_open_file_limit();

}  // namespace pliant
