// What a picture would look like without its figure.
#pragma once

#include "pixels/colour.hpp"
#include "pixels/mask.hpp"

namespace pliant {

enum class GroundKind {
  key,    // a green or blue screen: a colour that the figure is meant not to have
  tint,   // any other colour or gradient, which the figure would only match by chance
  blank,  // white or black, which figures are full of
  paper,  // grainy and unevenly lit
};

struct Ground {
  Plane<Rgb> colours;  // a small plane, to be stretched over the picture
  Mask seen;           // as small: where the ground lies bare
  Rgb typical;
  GroundKind kind = GroundKind::blank;
  float support = 0;  // the share of the border that it explains; the bottom counts for little

  bool is_pale() const { return luma(typical) > 130 && chroma(typical) < 60; }
};

// Follows the smooth colour along the border inwards, and continues it behind the figure.
Ground find_ground(const Image& picture);

}  // namespace pliant
