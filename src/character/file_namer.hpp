// Names for the files that are made from ids.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace pliant {

// For a name that people should still know: it is changed only if Windows would refuse it or open a
// device for it, or if it would be hidden or lead out of its folder.
std::string portable_name(std::string_view name);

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
