// The printed lines of ruled and squared paper, and an artist's guide lines.
#pragma once

#include <pliant/image.hpp>

namespace pliant {

// Zeroes the contrast with the ground along thin, straight, nearly level or upright lines that
// cross the whole picture, except where something is drawn over them.
void erase_rulings(Plane<float>& contrast, float tolerance);

}  // namespace pliant
