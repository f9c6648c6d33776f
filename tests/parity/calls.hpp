// Turns a line of the script into a call of Actor.
#pragma once

#include <map>
#include <string>

#include <pliant/actor.hpp>

namespace pliant::parity {

struct Cast {
  Actor hero;
  Actor coat;
  std::map<std::string, int> added_layers;
};

// Throws for a call or a name that doesn't exist.
void perform(const std::string& line, Cast& cast);

}  // namespace pliant::parity
