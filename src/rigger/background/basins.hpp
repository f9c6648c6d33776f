// Dividing the space between strokes as if their small gaps were closed.
#pragma once

#include "pixels/mask.hpp"

namespace pliant {

// The connected pieces of what is not ink, further split wherever a roomy area opens into another
// through a gap of at most `widest_gap`. Notches and corners stay with the area that they open
// into.
Islands find_basins(const Mask& ink, float widest_gap);

}  // namespace pliant
