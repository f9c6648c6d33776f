// Lines made of many short steps, such as the centre line of a limb.
#pragma once

#include <vector>

#include <pliant/math.hpp>

namespace pliant::planner {

// Never empty.
using Path = std::vector<Vec2>;

float length(const Path& path);

// The point this far from the path's start, or the nearer end if there is none.
Vec2 point_along(const Path& path, float travelled);

// The unit vector in which the path runs there, over a stretch of `span` on either side.
Vec2 heading_along(const Path& path, float travelled, float span);

// How far from the start the path comes nearest to `point`.
float travel_to(const Path& path, Vec2 point);

// The path between two distances from its start, in steps of about a pixel.
Path stretch(const Path& path, float from, float to);

// The path without the stairs of the pixel grid. Its ends stay.
Path smoothed(Path path);

}  // namespace pliant::planner
