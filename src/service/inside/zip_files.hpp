// ZIP files to and from folders, streamed. Failures throw Error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace pliant::service {

// What may still be unpacked, by one file or several.
struct UnpackingBudget {
  std::int64_t limit = 0;  // in bytes
  std::int64_t spent = 0;
};

// A name in a ZIP file as a relative path. Refuses one that would leave the folder.
std::filesystem::path inner_path(std::string_view name);

// Into a new folder, which gets only ordinary files and folders.
void unpack_zip(const std::filesystem::path& file, const std::filesystem::path& folder,
                UnpackingBudget& budget);

// The files of a folder, not compressed again.
void pack_zip(const std::filesystem::path& folder, const std::filesystem::path& file);

}  // namespace pliant::service
