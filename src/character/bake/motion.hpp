// Bakes what writes channels. The draft must have its rest values.
#pragma once

#include "character/bake/draft.hpp"
#include "character/bake/numbering.hpp"

namespace pliant {

void bake_clip(const Clip& clip, const Numbering& numbering, RigDraft& draft);
void bake_grid(const Grid& grid, const Numbering& numbering, RigDraft& draft);

}  // namespace pliant
