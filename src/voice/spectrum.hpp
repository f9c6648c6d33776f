// From samples to a spectrum, and from that to how clear a pitch it has.
#pragma once

#include <array>
#include <span>

#include <pliant/math.hpp>

#include "voice/numbers.hpp"

namespace pliant::inline voice {

// Tables and working room, which all channels share.
class Fourier {
 public:
  Fourier();

  void measure(std::span<const float, window_size> samples, Spectrum& power);

  // About 1 for a sound with a voice's pitch, and under 0.4 for noise.
  float periodicity(const Spectrum& power);

 private:
  void transform();

  std::array<Vec2, bin_count> turns_;  // half way round the unit circle
  std::array<float, window_size> window_;
  std::array<Vec2, transform_size> values_;
};

}  // namespace pliant::inline voice
