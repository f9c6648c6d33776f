// Areas of the ground's colour that the drawing surrounds: the white of an eye, or a gap under an
// arm.
#pragma once

#include "pixels/mask.hpp"
#include "rigger/background/ground.hpp"

namespace pliant {

// Whether much of a figure is bare ground between its lines.
bool is_line_drawing(const Mask& ink, const Mask& figure);

// The ink, and those areas between it that are part of the figure. In doubt an area stays, since a
// hole in a shirt is worse than a filled gap. `contrast` is each pixel's distance from the ground.
Mask with_enclosures(const Mask& ink, const Plane<float>& contrast, float tolerance,
                     GroundKind kind);

}  // namespace pliant
