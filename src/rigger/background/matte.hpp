// Turning a small foreground into the alpha of the full picture.
#pragma once

#include "rigger/background/foreground.hpp"
#include "rigger/background/ground.hpp"

namespace pliant {

// Clears the ground from an opaque picture, and takes its colour out of the pixels along the edge.
void apply_matte(Image& picture, const Foreground& foreground, const Ground& ground);

}  // namespace pliant
