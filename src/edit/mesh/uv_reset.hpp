// Takes back what was done to UVs by hand.
#pragma once

#include <pliant/character.hpp>

namespace pliant::edit {

// Afterwards each vertex shows the pixel that lies under it, on every mesh of the geometry. The art
// lies where the part is now: its origin says only where it was drawn, so the UVs must tell.
void reset_uvs(Character& character, const Geometry& geometry);

}  // namespace pliant::edit
