// From a figure and its plan to a character. The same input always gives the same result.
#pragma once

#include <string>
#include <vector>

#include <pliant/character.hpp>

#include "rigger/plan.hpp"

namespace pliant {

struct Built {
  Character character;
  std::vector<std::string> notes;  // what was left out or held back, and why
};

// `figure` has a transparent background, and something visible on it.
Built build_character(const Image& figure, const Plan& plan);

}  // namespace pliant
