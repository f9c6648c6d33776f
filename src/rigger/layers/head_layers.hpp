// Which pixels belong to the head's layers, and where they can't slide over the body.
#pragma once

#include "rigger/layers/separate.hpp"
#include "rigger/plan.hpp"

namespace pliant {

// Back to front. `trunk` is all that is not of the head.
enum class HeadStratum : std::uint8_t { back_hair, trunk, face, glasses, front_hair, accessory };

// Null if the head can be taken apart, and otherwise why not.
const char* why_not_layer_head(const Plan& plan);

// Its strata are those of HeadStratum. `features` is the pixels that the eyes, brows and mouth came
// from.
Division divide_head(const Image& figure, const Plan& plan, const Mask& features, const Pen& pen);

// Of those that have anything to draw.
Mask cells_owned_by(const Division& division, HeadStratum stratum);

// The cells where the head's layers meet the trunk with no edge in the picture to hide a seam.
Mask find_false_edges(const Image& figure, const Division& division);

}  // namespace pliant
