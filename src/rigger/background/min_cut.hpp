// Dividing a picture in two along its edges.
#pragma once

#include <pliant/image.hpp>

namespace pliant {

// Moves `coverage` (0 to 1) towards the division that collects most `pull` inside, less the length
// of its boundary. A pixel of boundary costs 1 in flat colour and little along a strong edge.
Plane<float> min_cut(const Image& picture, const Plane<float>& pull, Plane<float> coverage,
                     int steps);

}  // namespace pliant
