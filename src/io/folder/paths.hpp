// Paths within a character's folder, the same on every kind of disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace pliant {

// The names in a folder, sorted. None if it can't be listed.
std::vector<std::string> names_in(const std::filesystem::path& folder);

// `relative` as the disk spells it: a name that is not there stands for one in another letter case.
std::filesystem::path spelling_in(const std::filesystem::path& folder, std::string_view relative);

// False if links lead `path` out of the folder.
bool stays_within(const std::filesystem::path& folder, const std::filesystem::path& path);

// Hands out file names that any system accepts, and that differ by more than letter case.
class FileNamer {
 public:
  explicit FileNamer(const std::vector<std::string>& taken);

  // "Left arm" and ".png" give left_arm.png, then left_arm-2.png.
  std::string name(std::string_view id, std::string_view extension);

 private:
  std::unordered_set<std::string> taken_;
};

}  // namespace pliant
