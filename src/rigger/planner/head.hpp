// Finding the head, from which the rest of a biped's proportions follow.
#pragma once

#include "rigger/planner/line_art.hpp"

namespace pliant::planner {

struct Head {
  Vec2 chin;
  float height = 1;    // from the chin to the top of the hair
  float evidence = 0;  // how much it looks like a head: 0 to 1
  Rgba face;
  Rgba hair;
};

// The place that looks most like an upright head. There is always one.
Head find_head(const Silhouette& silhouette, const Plane<Edge>& edges);

// The best head with its chin at a known place.
Head head_above(const Silhouette& silhouette, const Plane<Edge>& edges, Vec2 chin);

}  // namespace pliant::planner
