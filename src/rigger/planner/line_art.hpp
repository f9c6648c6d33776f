// The lines and colour edges inside a figure.
#pragma once

#include "rigger/planner/silhouette.hpp"

namespace pliant::planner {

// From 0 for equal colours to about 1 for black against white.
float colour_distance(Rgba a, Rgba b);

struct Edge {
  Vec2 normal;         // a unit vector across the edge, either way
  float strength = 0;  // 0 to 1
};

// The edge at each pixel. The outline is not one of them.
Plane<Edge> find_edges(const Silhouette& silhouette);

// How clearly an edge runs across `normal`, anywhere within `slack` of `point` along it: 0 to 1.
float edge_across(const Plane<Edge>& edges, Vec2 point, Vec2 normal, float slack);

}  // namespace pliant::planner
