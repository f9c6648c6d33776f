// Where a drawing is cut off rather than ending.
#pragma once

#include <vector>

#include <pliant/image.hpp>

#include "geometry/segment.hpp"

namespace pliant {

// The straight stretches along which the figure was cropped, whether at the edge of the canvas or
// inside its padding. They are horizontal or vertical, run rightwards or downwards, and lie on
// boundaries between pixels. Soles, hair and flat heads that only reach an edge are not cuts.
std::vector<Segment> find_cuts(const Image& figure);

}  // namespace pliant
