// Figures that are no bipeds: telling them apart, and giving them a skeleton.
#pragma once

#include "rigger/planner/body.hpp"

namespace pliant::planner {

// Only with good reason, since taking a person for a creature is the worse mistake.
bool is_creature(const Survey& survey);

// A skeleton along the medial axis, in the working copy's pixels.
Plan plan_creature(const Survey& survey);

}  // namespace pliant::planner
