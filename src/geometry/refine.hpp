// Adding points to a triangulation until its triangles are small enough and well shaped.
#pragma once

#include <functional>

#include <pliant/math.hpp>

#include "geometry/triangulation.hpp"

namespace pliant {

// Afterwards no edge is longer than `edge_length` at its middle, and no angle is under 22 degrees
// except at details of the outline much smaller than that length. Lengths too short to be met with
// about 16,000 points are raised. The outline moves by a few grid steps at most, and only outwards.
void refine(Triangulation& mesh, const std::function<float(Vec2)>& edge_length);

}  // namespace pliant
