// The one meaning of "the state at a time", for every tool that asks for it.
#pragma once

#include <cmath>

#include <pliant/actor.hpp>

namespace pliant {

inline constexpr int steps_per_second = 60;

// Plays on for `seconds`, in steps of 1/60 s and a remainder.
inline void advance(Actor& actor, double seconds) {
  const double steps = std::floor(seconds * steps_per_second);
  for (long long step = 0; static_cast<double>(step) < steps; ++step) {
    actor.update(1.0F / steps_per_second);
  }
  actor.update(static_cast<float>(seconds - steps / steps_per_second));
}

}  // namespace pliant
