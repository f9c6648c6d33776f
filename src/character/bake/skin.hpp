// Bakes a geometry into blocks of skin and deform terms.
#pragma once

#include "character/bake/draft.hpp"
#include "character/bake/numbering.hpp"

namespace pliant {

void bake_geometry(const Geometry& geometry, const Numbering& numbering, RigDraft& draft);

}  // namespace pliant
