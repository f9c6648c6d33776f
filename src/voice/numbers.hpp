// The analysis's units, and arithmetic that gives the same bits on every machine.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace pliant::inline voice {

// All sound is first brought to this rate, which holds the first three formants.
inline constexpr int analysis_rate = 8000;

// A frame is one step of the analysis.
inline constexpr int frame_rate = 100;
inline constexpr int frame_step = analysis_rate / frame_rate;

// 40 ms: three periods of a deep voice.
inline constexpr int window_size = 320;

inline constexpr int transform_size = 512;
inline constexpr int bin_count = transform_size / 2;
inline constexpr float bin_hertz = static_cast<float>(analysis_rate) / transform_size;

// The power in each bin. They sum to the mean square of the samples.
using Spectrum = std::array<float, bin_count>;

// Far below any sound. Added to what decays, it keeps out denormal numbers, which are slow.
inline constexpr float least_power = 1e-18F;
inline constexpr float silent_decibels = -180;

// Within 0.02 dB.
inline float decibels(float power) {
  const auto bits = std::bit_cast<std::uint32_t>(power + least_power);
  const auto exponent = static_cast<float>(static_cast<int>(bits >> 23U) - 127);
  const float fraction = static_cast<float>(bits & 0x7FFFFFU) / 0x800000;
  return 3.0103F * (exponent + fraction + 0.3466F * fraction * (1 - fraction));
}

// 0 at `from` and 1 at `to`, and level beyond them.
inline float ramp(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

inline void approach(float& value, float goal, float share) { value += (goal - value) * share; }

}  // namespace pliant::inline voice
