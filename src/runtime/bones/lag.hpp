// Constraints work on matrices. The angles and scales that those amount to are seldom asked for, so
// a bone's channels are left behind until they are.
#pragma once

#include <cstdint>

#include <pliant/math.hpp>
#include <pliant/rig.hpp>

namespace pliant {

enum class Lag : std::uint8_t { none, rotation, all };

// The transform that `behind` should be for a bone to have that matrix.
Transform caught_up(Transform behind, Lag lag, const Affine& parent, const Affine& matrix,
                    Inherit inherit);

}  // namespace pliant
