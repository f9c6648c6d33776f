// Turns sampled motion into a few keys that a person can edit.
#pragma once

#include <span>
#include <vector>

#include <pliant/character.hpp>

namespace pliant {

// Bezier keys that pass within `tolerance` of samples spread evenly from 0 to `duration`. With
// `loops`, the first and last samples are one moment, and the curve is smooth through it.
std::vector<Key> fit_keys(std::span<const float> samples, float duration, bool loops,
                          float tolerance);

}  // namespace pliant
