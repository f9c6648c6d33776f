#include "edit/animate/timing.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include <pliant/error.hpp>

#include "character/sequences.hpp"
#include "runtime/channels.hpp"

namespace pliant::edit {
namespace {

float retimed(float time, const Retiming& retiming) {
  const auto on_frame = [rate = retiming.frame_rate](float seconds) {
    return std::round(seconds * rate) / rate;
  };
  const float moved = retiming.about + (time - retiming.about) * retiming.scale + retiming.by;
  return retiming.frame_rate > 0 && is_same_time(time, on_frame(time)) ? on_frame(moved) : moved;
}

float first_chosen_time(const Clip& clip, const Chosen& chosen) {
  float first = std::numeric_limits<float>::max();
  for (const ChosenKeys& keys : chosen.keys) {
    for (const float time : keys.times) {
      first = std::min(first, time);
    }
  }
  for (const std::size_t cue : chosen.cues) {
    first = std::min(first, clip.cues[cue].time);
  }
  return first;
}

ChosenKeys move_keys(Track& track, const ChosenKeys& chosen, const Retiming& retiming) {
  const bool is_choice = blending_of(track.channel.property) == Blending::choice;
  ChosenKeys landed = {track.channel};
  std::vector<Key> moved;
  float last_time = 0;
  for (Key key : track.keys) {
    if (!chosen.has(key)) {
      continue;
    }
    const bool is_jump = is_same_time(std::exchange(last_time, key.time), key.time);
    key.time = std::max(0.0F, retimed(key.time, retiming));
    key.value += is_choice ? 0 : retiming.raise;
    // Keys that are squeezed onto one frame must not become a jump.
    if (!moved.empty() && !is_jump && is_same_time(moved.back().time, key.time)) {
      moved.pop_back();
    } else {
      landed.times.insert(key.time);
    }
    moved.push_back(std::move(key));
  }
  std::erase_if(track.keys, [&](const Key& key) { return chosen.has(key) || landed.has(key); });
  track.keys.insert(track.keys.end(), moved.begin(), moved.end());
  std::ranges::stable_sort(track.keys, {}, &Key::time);
  return landed;
}

}  // namespace

Chosen move_chosen(Clip& clip, const Chosen& chosen, Retiming retiming) {
  if (!(retiming.scale > 0)) {
    throw Error("keys can't be squeezed into no time", "use a scale above 0");
  }
  retiming.by -= std::min(retimed(first_chosen_time(clip, chosen), retiming), 0.0F);
  Chosen moved = {.cues = chosen.cues};
  for (const ChosenKeys& keys : chosen.keys) {
    if (Track* track = find_track(clip, keys.channel)) {
      for (const float time : moved.keys.emplace_back(move_keys(*track, keys, retiming)).times) {
        reach_time(clip, time);
      }
    }
  }
  for (const std::size_t index : chosen.cues) {
    clip.cues[index].time = std::max(0.0F, retimed(clip.cues[index].time, retiming));
    reach_time(clip, clip.cues[index].time);
  }
  return moved;
}

void stretch_clip(Clip& clip, float seconds) {
  const double before = duration_of(clip);
  if (seconds <= 0 || before <= 0) {
    throw Error("a clip of no length can't be stretched", "give it a length above 0");
  }
  const auto stretch = [&](float& time) { time = static_cast<float>(time / before * seconds); };
  stretch(clip.duration);
  for (Track& track : clip.tracks) {
    std::ranges::for_each(track.keys, stretch, &Key::time);
  }
  for (Sequence& sequence : clip.sequences) {
    std::ranges::for_each(sequence.steps, stretch, &Step::duration);
  }
  std::ranges::for_each(clip.cues, stretch, &Cue::time);
}

void add_step(Clip& clip, std::size_t sequence, Step step) {
  const bool has_no_steps =
      std::ranges::all_of(clip.sequences, [](const Sequence& each) { return each.steps.empty(); });
  if (clip.tracks.empty() && clip.cues.empty() && has_no_steps) {
    clip.duration = 0;
  }
  Sequence& longer =
      sequence < clip.sequences.size() ? clip.sequences[sequence] : clip.sequences.emplace_back();
  const float seconds = std::exchange(step.duration, 0);
  time_step(clip, longer, longer.steps.emplace_back(std::move(step)), seconds);
}

void time_step(Clip& clip, Sequence& sequence, Step& step, float seconds) {
  const bool ended_with_it = clip.duration != 0 && clip.tracks.empty() &&
                             is_same_time(clip.duration, static_cast<float>(length_of(sequence)));
  step.duration = seconds;
  const auto length = static_cast<float>(length_of(sequence));
  if (ended_with_it) {
    clip.duration = length;
  }
  reach_time(clip, length);
}

}  // namespace pliant::edit
