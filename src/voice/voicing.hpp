// Tells a voice from noise of any colour, without waiting to see whether it is steady.
#pragma once

#include <span>

namespace pliant::inline voice {

inline constexpr int voicing_window = 400;

// From -1 to 1: how like the samples are to those `lag` before them.
float likeness(std::span<const float> samples, std::size_t lag);

// Under 1 for noise, and over it for a voice, however loud.
float measure_voicing(std::span<const float, voicing_window> samples);

}  // namespace pliant::inline voice
