// How the authoring layer reports bad input. The player throws nothing.
#pragma once

#include <stdexcept>
#include <string>

namespace pliant {

// what() is one line for the user: "[subject: ]cause; remedy".
class Error : public std::runtime_error {
 public:
  Error(const std::string& cause, const std::string& remedy)
      : std::runtime_error(cause + "; " + remedy) {}

  // From a line that has its remedy already, as the player's messages do.
  explicit Error(const std::string& line) : std::runtime_error(line) {}

  // The same error, naming the file or thing that it is about.
  Error about(const std::string& subject) const { return Error(subject + ": " + what()); }
};

}  // namespace pliant
