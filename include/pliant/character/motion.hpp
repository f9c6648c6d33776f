// What moves a character: poses, clips and controls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <pliant/channel.hpp>
#include <pliant/math.hpp>
#include <pliant/rig.hpp>

namespace pliant {

// One number that can move.
struct Channel {
  std::string target;  // the id of the property's owner; empty for the character itself
  Property property = Property::x;

  friend bool operator==(const Channel&, const Channel&) = default;
};

// A change on top of the animated value. Scales and colours multiply it, choices (a variant, a
// flip, what is worn) replace it, and the others add to it.
struct Delta {
  Channel channel;
  float value = 0;
  std::string name;  // in place of `value`, for a variant, `inherit`, or a prop's clip or pose
};

using Pose = std::vector<Delta>;

struct NamedPose {
  std::string id;
  Pose deltas;
  // Sent whenever the pose is struck.
  std::string event;
  std::string sound;
};

enum class Ease : std::uint8_t {
  linear,
  step,
  bezier,
  faceted,  // a Bézier drawn as ten straight pieces, as some other tools play theirs
  sine_in,
  sine_out,
  sine_in_out,
  quad_in,
  quad_out,
  quad_in_out,
  cubic_in,
  cubic_out,
  cubic_in_out,
  back_in,
  back_out,
  back_in_out,
  elastic_in,
  elastic_out,
  elastic_in_out,
  bounce_in,
  bounce_out,
  bounce_in_out,
};

// A bone's keys are relative to its rest transform: scales multiply it, the others add to it. All
// other keys replace the value. Choices always step.
struct Key {
  float time = 0;
  float value = 0;
  Ease ease = Ease::linear;  // of the way to the next key
  // With Ease::bezier or faceted. x is a fraction of the time to the next key; y is an offset from
  // this key's value for `leave`, and from the next key's for `arrive`.
  Vec2 leave = {1.0F / 3, 0};
  Vec2 arrive = {2.0F / 3, 0};
  std::string name;  // in place of `value`, for a variant, `inherit`, or a prop's clip or pose
};

// Keys in order of time. The first and last values hold before and after them.
struct Track {
  Channel channel;
  std::vector<Key> keys;
};

// Starts in a pose, and eases to that of the next step.
struct Step {
  std::string pose;  // empty for the rest pose
  float duration = 0;
  Ease ease = Ease::linear;  // not one with handles
  Pose changes;              // in place of the pose's own deltas on the same channels
};

// In a clip that loops, the last step eases to the first, and the sequence repeats to fill the
// clip. In any other, the last step holds.
struct Sequence {
  std::string name;
  std::vector<Step> steps;
  float weight = 1;
  bool muted = false;
};

// An event, a sound or both, for the host.
struct Cue {
  float time = 0;
  std::string event;
  float value = 0;
  std::string text;
  std::string sound;
  float volume = 1;
};

struct Clip {
  std::string name;
  float duration = 0;  // with 0, that of its longest sequence
  LoopMode loop = LoopMode::loop;
  std::vector<Track> tracks;
  std::vector<Sequence> sequences;  // they add to the tracks and to each other
  std::vector<Cue> cues;
};

struct Sound {
  std::string id;
  std::vector<std::byte> file;  // WAV, Ogg, MP3 or FLAC, which the host decodes
};

// A sound for as long as the character or scene is shown.
struct Ambience {
  std::string sound;
  float volume = 1;
  bool loop = true;
};

// A number for hosts, trackers and clips to set. Grids turn it into movement.
struct Control {
  std::string id;
  float min = 0;
  float max = 1;
  float rest = 0;
};

struct GridAxis {
  std::string control;
  std::vector<float> stops;  // at least two values of the control, rising
};

// Blends between poses by the values of one to four controls. Its poses can't make choices, other
// than depth, or change controls.
struct Grid {
  std::string id;
  std::vector<GridAxis> axes;
  std::vector<Pose> poses;  // for each combination of stops; the first axis changes fastest
};

// How the standard controls move by themselves in an actor that is alive. 0 turns each off.
struct Life {
  float blinks = 16;   // a minute
  float breaths = 14;  // a minute
  // Fractions of the controls' ranges.
  float glance = 0.35F;
  float sway = 0.15F;
};

}  // namespace pliant
