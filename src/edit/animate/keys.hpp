// The keys of a clip's tracks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <vector>

#include <pliant/character.hpp>

namespace pliant::edit {

// Times that differ only by rounding are one moment.
bool is_same_time(float a, float b);

// Null if the clip has none for the channel.
auto* find_track(auto& clip, const Channel& channel) {
  const auto found = std::ranges::find(clip.tracks, channel, &Track::channel);
  return found == clip.tracks.end() ? nullptr : &*found;
}

bool has_key_at(const Track& track, float time);

Delta track_value(const Track& track, float time);

// Changes the key at that time, or adds one that eases as its neighbour does. A Bézier is cut in
// two, and keeps its shape unless the value departs from it.
void put_key(Track& track, float time, const Delta& value);

// Lengthens the clip, if its time ends before that.
void reach_time(Clip& clip, float time);

// Keys go by their times, which stay true as others come and go. Both keys of a jump count.
struct ChosenKeys {
  Channel channel;
  std::multiset<float> times;

  bool has(const Key& key) const;
};

struct Chosen {
  std::vector<ChosenKeys> keys;
  std::vector<std::size_t> cues;
};

// A track goes with its last key.
void remove_chosen(Clip& clip, const Chosen& chosen);

// Lays the keys and cues of `copied` over the clip's, with the earliest at `time`.
Chosen paste_keys(Clip& clip, Clip copied, float time);

// Ends each track with the value that it starts with.
void close_loop(Clip& clip);

}  // namespace pliant::edit
