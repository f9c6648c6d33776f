// From samples to a spectrum.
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

 private:
  void transform();

  std::array<Vec2, bin_count> turns_;  // half way round the unit circle
  std::array<float, window_size> window_;
  std::array<Vec2, transform_size> values_;
};

}  // namespace pliant::inline voice
