// Tries src/system with no library but the standard one, so that it builds for every system.
#pragma once

#include <map>
#include <source_location>
#include <stdexcept>
#include <string>
#include <vector>

namespace pliant::checks {

using Words = std::vector<std::string>;

// By the program's first argument. Each gets the others, and works in the current folder.
using Checks = std::map<std::string, void (*)(const Words&)>;

Checks file_checks();
Checks process_checks();
Checks socket_checks();

// What the checks of processes start this program as.
Checks child_roles();

inline void expect(bool holds, std::source_location place = std::source_location::current()) {
  if (!holds) {
    throw std::runtime_error(std::string(place.file_name()) + ":" + std::to_string(place.line()));
  }
}

}  // namespace pliant::checks
