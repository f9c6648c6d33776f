// Other tools hide things by scaling their bone to 0. Nothing can be bound to such a bone, and keys
// that multiply its scale could never raise it.
#pragma once

#include <cmath>

#include <pliant/character.hpp>

namespace pliant {

// As invisible, but not quite flat.
inline Transform unflattened(Transform rest) {
  constexpr float least_scale = 1e-4F;
  for (float* scale : {&rest.scale_x, &rest.scale_y}) {
    *scale = std::abs(*scale) < least_scale ? least_scale : *scale;
  }
  return rest;
}

}  // namespace pliant
