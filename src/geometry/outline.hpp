// From a mask to polygons around it.
#pragma once

#include <vector>

#include "geometry/grid_point.hpp"
#include "pixels/mask.hpp"

namespace pliant {

// Loops around every island and hole, between `margin` and about `margin + slack` pixels from the
// mask and within its rectangle. No loop touches itself or another. For a mask that is mostly
// noise, the margin grows until a few thousand corners are enough.
std::vector<Loop> outline(const Mask& mask, float margin, float slack);

// Loops with fewer corners that enclose all that the `traced` ones do, stay within `slack` pixels
// of them and inside `frame`, and still touch nothing. Traced loops have a point at every pixel.
std::vector<Loop> simplified_outwards(const std::vector<Loop>& traced, float slack, Rect frame);

}  // namespace pliant
