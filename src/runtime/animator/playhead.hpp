// A position in a clip or a blend, and how it moves.
#pragma once

#include <span>

#include "runtime/events.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {

// What playing depends on, besides time.
struct Playback {
  const RigData& rig;
  std::span<const float> parameters;
};

struct Playhead {
  std::int32_t clip = -1;
  LoopMode loop = LoopMode::once;
  float speed = 1;
  // Seconds into a clip, or the fraction of a blend. It stays on the end of a loop until it has to
  // move past, so that a clip which is left just then doesn't send its first cues again.
  double position = 0;
  double laps = 0;         // how often it has run into an end and gone on
  bool returning = false;  // on the way back of a ping-pong
  bool started = false;    // it has sent the cues of the place where it began
  bool finished = false;
};

Playhead start_of(const RigData& rig, int clip, float speed, std::optional<LoopMode> loop);

// Sends each cue that it passes or lands on. A blend sends those of its heaviest clip.
void advance_playhead(const Playback& playback, Playhead& playhead, double seconds,
                      const EventSink& sink);

void seek_playhead(const Playback& playback, Playhead& playhead, double seconds);

// Until it next has played that fraction of a cycle; infinite if it never will.
double seconds_until(const Playback& playback, const Playhead& playhead, double cycles);

// The position to show: the end of a loop is its start.
double shown_position(const RigData& rig, const Playhead& playhead);

double shown_seconds(const Playback& playback, const Playhead& playhead);

}  // namespace pliant
