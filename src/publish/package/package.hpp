// A character for someone who has no Pliant: its page, and all that streaming needs, as a folder
// and a zip. Every failure throws an Error.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/files.hpp"

namespace pliant {

// The package's one folder, and the file that shows it to be a package's. The relay reads that too.
inline constexpr std::string_view stream_folder = "stream";
inline constexpr std::string_view package_label = "pliant-package.json";

struct PackageFile {
  std::string path;  // with forward slashes
  Bytes bytes;
  bool is_program = false;
};

// `share` is the folder of what comes with the program.
std::vector<PackageFile> package_contents(std::string_view name,
                                          std::span<const std::byte> rig_file,
                                          const std::filesystem::path& share);

// With all the files in one folder of that name. The same files give the same bytes.
Bytes zipped(std::span<const PackageFile> files, const std::string& folder);

struct PackagePlace {
  std::filesystem::path folder;
  std::filesystem::path zip;
  Overwrite overwrite = Overwrite::no;
};

// `output` names the folder, or the zip beside it. Refuses what it can before the work starts.
PackagePlace package_place(const std::filesystem::path& output, Overwrite overwrite);

// Both are written before either appears. Other files in the folder stay, but for those in stream/.
void save_package(std::span<const PackageFile> files, const PackagePlace& place);

}  // namespace pliant
