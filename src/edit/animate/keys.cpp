#include "edit/animate/keys.hpp"

#include <cmath>
#include <iterator>
#include <limits>
#include <span>

#include "character/bake/curves.hpp"
#include "character/names.hpp"
#include "character/sequences.hpp"
#include "edit/animate/easing.hpp"
#include "runtime/animator/sampling.hpp"

namespace pliant::edit {
namespace {

constexpr float time_tolerance = 1e-4F;

std::size_t keys_until(const Track& track, float time) {
  const auto next = std::ranges::upper_bound(track.keys, time + time_tolerance, {}, &Key::time);
  return static_cast<std::size_t>(next - track.keys.begin());
}

// As the key at `index`.
Key key_between(Track& track, std::size_t index, float time) {
  if (track.keys.empty()) {
    return {.time = time};
  }
  if (index == 0 || index == track.keys.size()) {
    return {.time = time, .ease = track.keys[index == 0 ? 0 : index - 1].ease};
  }
  Key& before = track.keys[index - 1];
  return has_handles(before.ease) ? split_bezier(before, track.keys[index], time)
                                  : Key{.time = time, .ease = before.ease};
}

float earliest_time(const Clip& clip) {
  float earliest = std::numeric_limits<float>::max();
  for (const Track& track : clip.tracks) {
    for (const Key& key : track.keys) {
      earliest = std::min(earliest, key.time);
    }
  }
  for (const Cue& cue : clip.cues) {
    earliest = std::min(earliest, cue.time);
  }
  return earliest;
}

}  // namespace

bool is_same_time(float a, float b) { return std::abs(a - b) <= time_tolerance; }

bool has_key_at(const Track& track, float time) {
  const std::size_t count = keys_until(track, time);
  return count > 0 && is_same_time(track.keys[count - 1].time, time);
}

Delta track_value(const Track& track, float time) {
  const std::size_t count = keys_until(track, time);
  const Key& before = track.keys[count == 0 ? 0 : count - 1];
  const bool holds = count == 0 || count == track.keys.size() || is_same_time(before.time, time) ||
                     blending_of(track.channel.property) == Blending::choice;
  if (holds) {
    return {track.channel, before.value, before.name};
  }
  return {track.channel, sample_curve(to_pieces(std::span(&before, 2)), time)};
}

void put_key(Track& track, float time, const Delta& value) {
  std::size_t count = keys_until(track, time);
  if (!has_key_at(track, time)) {
    Key key = key_between(track, count, time);
    track.keys.insert(track.keys.begin() + static_cast<std::ptrdiff_t>(count++), std::move(key));
  }
  track.keys[count - 1].value = value.value;
  track.keys[count - 1].name = value.name;
}

void reach_time(Clip& clip, float time) {
  if (time > duration_of(clip) + time_tolerance) {
    clip.duration = time;
  }
}

bool ChosenKeys::has(const Key& key) const {
  const auto next = times.lower_bound(key.time);
  return (next != times.end() && is_same_time(*next, key.time)) ||
         (next != times.begin() && is_same_time(*std::prev(next), key.time));
}

void remove_chosen(Clip& clip, const Chosen& chosen) {
  for (const ChosenKeys& keys : chosen.keys) {
    if (Track* track = find_track(clip, keys.channel)) {
      std::erase_if(track->keys, [&](const Key& key) { return keys.has(key); });
    }
  }
  std::erase_if(clip.tracks, [](const Track& track) { return track.keys.empty(); });
  for (std::size_t index = clip.cues.size(); index-- > 0;) {
    if (std::ranges::count(chosen.cues, index) > 0) {
      clip.cues.erase(clip.cues.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
}

Chosen paste_keys(Clip& clip, Clip copied, float time) {
  const float earliest = earliest_time(copied);
  Chosen pasted;
  for (Track& from : copied.tracks) {
    ChosenKeys& keys = pasted.keys.emplace_back(ChosenKeys{from.channel});
    for (Key& key : from.keys) {
      key.time = time + (key.time - earliest);
      keys.times.insert(key.time);
      reach_time(clip, key.time);
    }
    Track* found = find_track(clip, from.channel);
    Track& track = found != nullptr ? *found : clip.tracks.emplace_back(Track{from.channel});
    std::erase_if(track.keys, [&](const Key& key) { return keys.has(key); });
    track.keys.insert(track.keys.end(), from.keys.begin(), from.keys.end());
    std::ranges::stable_sort(track.keys, {}, &Key::time);
  }
  for (Cue& cue : copied.cues) {
    cue.time = time + (cue.time - earliest);
    reach_time(clip, cue.time);
    pasted.cues.push_back(clip.cues.size());
    clip.cues.push_back(std::move(cue));
  }
  return pasted;
}

void close_loop(Clip& clip) {
  for (Track& track : clip.tracks) {
    put_key(track, duration_of(clip), track_value(track, 0));
  }
}

}  // namespace pliant::edit
