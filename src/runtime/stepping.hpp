// The one meaning of "the state at a time", for every tool that asks for it.
#pragma once

#include <cmath>

#include <pliant/actor.hpp>

namespace pliant {

inline constexpr int steps_per_second = 60;

// The seconds after which a clip repeats, which for ping-pong is there and back.
constexpr float cycle_length(float duration, LoopMode loop) {
  return loop == LoopMode::ping_pong ? 2 * duration : duration;
}

constexpr float cycle_length(const ClipInfo& clip) {
  return cycle_length(clip.duration, clip.loop);
}

// Plays on for `seconds`, in steps of 1/60 s and a remainder.
inline void advance(Actor& actor, double seconds) {
  const double steps = std::floor(seconds * steps_per_second);
  for (long long step = 0; static_cast<double>(step) < steps; ++step) {
    actor.update(1.0F / steps_per_second);
  }
  actor.update(static_cast<float>(seconds - steps / steps_per_second));
}

}  // namespace pliant
