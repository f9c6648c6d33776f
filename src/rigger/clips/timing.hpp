// The shapes in time that clips are written with.
#pragma once

#include <initializer_list>

#include "rigger/numbers.hpp"

namespace pliant {

struct Beat {
  float time = 0;
  float value = 0;
};

// Eases from each beat to the next, and holds before the first and after the last.
inline float eased(float time, std::initializer_list<Beat> beats) {
  Beat before = *beats.begin();
  for (const Beat& beat : beats) {
    if (time < beat.time) {
      return before.value + (beat.value - before.value) * smooth_ramp(time, before.time, beat.time);
    }
    before = beat;
  }
  return before.value;
}

// A sine wave of period 1. Subtracting from `cycles` makes a motion lag behind another.
inline float swing(float cycles) { return direction(360 * cycles).y; }

// The same rhythm, from 0 up to 1 and back.
inline float pulse(float cycles) { return 0.5F - 0.5F * direction(360 * cycles).x; }

}  // namespace pliant
