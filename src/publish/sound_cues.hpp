// Which sounds an actor plays during a take, and when.
#pragma once

#include <optional>
#include <vector>

#include <pliant/actor.hpp>

#include "raster/clip_frames.hpp"

namespace pliant {

// Times are those of the finished film. One that starts before 0 may still be heard then.
struct SoundCue {
  int sound = 0;
  float volume = 1;
  double start = 0;
  std::optional<double> loops_until;
};

// The actor is at the start of the take.
std::vector<SoundCue> sound_cues(Actor actor, const FrameTimes& frames);

}  // namespace pliant
