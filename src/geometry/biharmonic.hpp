// The smoothest weights between 0 and 1 that follow anchors and pins.
#pragma once

#include <span>
#include <vector>

#include "geometry/anchors.hpp"

namespace pliant {

// For each handle, its weight at every vertex. Each handle is solved alone, so their sum is only
// close to 1. `pins` holds each vertex's handle or `no_handle`. Every triangle must have an area,
// and on an island with neither anchor nor pin the weights are zero.
std::vector<std::vector<float>> bounded_biharmonic_weights(const TriangleMesh& mesh,
                                                           std::span<const Anchor> anchors,
                                                           std::span<const int> pins,
                                                           int handle_count);

}  // namespace pliant
