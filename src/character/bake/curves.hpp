// Keys of any easing, as the cubic pieces that the runtime samples.
#pragma once

#include <span>
#include <vector>

#include <pliant/character.hpp>

#include "runtime/rig_data.hpp"

namespace pliant {

// Steps, lines and cubic easings come out exact. The others stay within about a ten-thousandth of
// the change between their keys. There must be at least one key.
std::vector<CurvePiece> to_pieces(std::span<const Key> keys);

// The exact sum of two curves.
std::vector<CurvePiece> summed(std::span<const CurvePiece> one, std::span<const CurvePiece> other);

// Two curves of steps as one: `over`, and wherever that is NaN, `under`.
std::vector<CurvePiece> overlaid(std::span<const CurvePiece> under,
                                 std::span<const CurvePiece> over);

}  // namespace pliant
