// The two ways to find an arm.
#pragma once

#include "rigger/planner/body.hpp"

namespace pliant::planner {

// In torso lengths.
inline constexpr float upper_arm_length = 0.54F;
inline constexpr float forearm_length = 0.44F;
inline constexpr float hand_length = 0.25F;

// Follows an arm that stands clear in the silhouette. Does nothing if there is none on this side,
// or if a correction puts the arm elsewhere.
bool trace_arm(const Survey& survey, Side side, Body& body);

// Tries poses for an arm that touches the body or lies in front of it, and keeps the one whose
// sides the outline and the line art follow best.
void fit_arm(const Survey& survey, Side side, Body& body);

}  // namespace pliant::planner
