// The steady part of a sound: in each bin, the least power of the last second and a half. Speech
// leaves every bin quiet now and then, and a fan doesn't.
#pragma once

#include <array>

#include "voice/numbers.hpp"

namespace pliant::inline voice {

class NoiseFloor {
 public:
  enum class Hint {
    noise,
    voice,
    held_note,  // time passes more slowly, so that it takes long to become part of the floor
  };

  void learn(const Spectrum& power, Hint hint);

  // Leaves what stands clear of the floor, and returns the floor's whole power.
  float subtract_from(Spectrum& power) const;

 private:
  Spectrum smoothed_ = {};
  std::array<Spectrum, 6> minima_ = {};  // of successive stretches of time, as a ring
  int newest_ = 0;
  int age_ = 0;
  int noise_frames_ = 0;  // the first in a row
};

}  // namespace pliant::inline voice
