// The whole way from a picture to a character.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "rigger/planner/planner.hpp"

namespace pliant {

struct Rigged {
  Plan plan;
  Character character;
  std::vector<std::string> notes;  // what a person should look at, or may miss; a line each
};

// Gets the name of each stage as it starts, and the fraction of the work that is done.
using StageReport = std::function<void(std::string_view stage, float fraction)>;

// Throws Error if the picture shows nothing, or a correction doesn't fit it.
Rigged rig_picture(
    Image picture, const Corrections& corrections = {},
    const StageReport& report = [](std::string_view, float) {});

// One line on what the character has.
std::string describe(const Rigged& rigged);

}  // namespace pliant
