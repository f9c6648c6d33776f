// Makes the plan. On its own it is the built-in planner, which has only geometry and image
// analysis.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <pliant/image.hpp>

#include "rigger/plan.hpp"

namespace pliant {

// What a person says about a picture: a few landmarks, or a whole plan with or without edits.
struct Corrections {
  Landmarks landmarks;
  std::optional<BodyKind> kind;
  std::optional<std::set<std::string>> shut;  // all the eyes and mouths that are drawn so
  std::vector<std::string> warnings;  // about the file that they were read from, a line each
  std::string parts_file;             // the masks that this file names
  Plane<Shown> parts;                 // empty, or background wherever nothing was painted
  // What a person saw in a whole plan and left alone. It stays where it is, and is no correction.
  Landmarks standing;

  bool has_masks() const {
    return std::ranges::any_of(parts.values, [](Shown part) { return part != Shown::background; });
  }
};

// To the precision of the plan file: 0.1 px, and 0.01 in confidence.
Landmark rounded(Landmark landmark);

// Plans a figure on a transparent background. Its landmarks are rounded, so that it comes back from
// the plan file unchanged.
//
// A given landmark takes confidence 1, and what was guessed from it follows. A landmark or kind
// that only repeats the planner's own finding is no correction, and keeps its confidence.
// With `sight`, which is what the learned planner saw, geometry only fills in what that lacks.
// Throws Error if the picture is empty, a landmark lies far outside it, or the masks have another
// size.
Plan plan_figure(const Image& figure, Corrections corrections = {}, std::optional<Plan> sight = {});

// The corrections without all that only repeats the planner's own findings. Those landmarks are
// left `standing`. Throws as plan_figure() does.
Corrections without_findings(const Image& figure, Corrections corrections,
                             const std::optional<Plan>& sight);

}  // namespace pliant
