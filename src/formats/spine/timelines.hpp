// From Spine's timelines to tracks.
#pragma once

#include <functional>
#include <span>

#include "formats/spine/reading.hpp"

namespace pliant::spine {

// One of the numbers that a timeline's keys hold.
struct Column {
  Property property = Property::x;
  std::function<float(JsonReader key)> value;  // as the file has it
  float before_keys = 0;                       // as a key of ours has it
  float sign = 1;
};

// The way from a key to the next. `column` says which of its curves.
void set_curve(Key& key, const Key& next, JsonReader json, std::size_t column, float sign,
               Version version);

// Until its first key, a timeline leaves the setup pose.
void start_from(Key setup, std::vector<Key>& keys);

// Adds a track for each column, and lengthens the clip to the last key.
void read_timeline(JsonReader timeline, const std::string& target, std::span<const Column> columns,
                   Version version, Clip& clip);

// A track of choices, from the key that `read` makes of each of the timeline's.
Track read_steps(JsonReader timeline, Channel channel, Key setup,
                 const std::function<Key(JsonReader)>& read);

// Puts it in place of any on the same channel, as a later timeline overrules an earlier.
void add_track(Clip& clip, Track track);

// Deforms, and sequences of frames. The slots' own timelines must have been read.
void read_attachment_timelines(JsonReader animation, Reading& reading, Clip& clip);

}  // namespace pliant::spine
