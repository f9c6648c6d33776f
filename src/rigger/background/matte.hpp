// Turning a small silhouette into the alpha of the full picture.
#pragma once

#include "rigger/background/ground.hpp"
#include "rigger/background/silhouette.hpp"

namespace pliant {

// Clears the ground from an opaque picture, and takes its colour out of the pixels along the edge.
void apply_matte(Image& picture, const Silhouette& silhouette, const Ground& ground);

}  // namespace pliant
