// The stance that renpy-rigging gives an animation at each moment. Times are in milliseconds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/cutout/stance.hpp"

namespace pliant::cutout {

struct Frame {
  std::string pose;                // empty for the rest pose
  const Stance* stance = nullptr;  // of that pose
  double start = 0;
  double length = 0;
  Ease arrival = Ease::linear;  // of the way to this frame
  Choices overrides;            // count only in the first reel
  std::optional<std::string> sound;
};

// What the format calls a track.
struct Reel {
  std::string name;
  std::vector<Frame> frames;
  float weight = 1;
  bool muted = false;

  double length() const { return frames.empty() ? 0 : frames.back().start + frames.back().length; }
};

struct Animation {
  std::vector<Reel> reels;
  bool loops = true;
  bool steps_flip = false;  // the frames' flips are changes of the clip's steps
};

double length_of(const Animation& animation);

// From 0 to the end. Between two of these, no choice changes and every number follows a cubic.
std::vector<double> turning_points(const Animation& animation);

// A time, and one that lies strictly between the same turning points: which tells on what side of a
// jump the first is taken.
struct Moment {
  double time = 0;
  double inside = 0;
};

// The way from one frame to the next.
struct Passage {
  const Frame* from = nullptr;
  const Frame* to = nullptr;
  float progress = 0;  // eased
  bool is_past_middle = false;
};

// None if the reel is muted, or is over.
std::optional<Passage> passage_at(const Animation& animation, const Reel& reel, Moment moment);

Stance stance_at(const Animation& animation, Moment moment);

}  // namespace pliant::cutout
