// What is wrong with a source, and what it holds.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <pliant/rig.hpp>

#include "character/check.hpp"

namespace pliant {

struct CheckReport {
  std::string source;
  std::vector<Finding> findings;
  // Without errors, the character is baked, so that a pass means that it plays.
  std::optional<Rig> rig;
  std::vector<std::string> notices;
};

// Throws Error if the source can't be read at all.
CheckReport check_source(const std::filesystem::path& path);

// A line for each finding, then a summary, then the verdict.
std::string check_text(const CheckReport& report);

}  // namespace pliant
