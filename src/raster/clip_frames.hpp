// Where and when to take the pictures of a clip.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <pliant/actor.hpp>

#include "raster/rasterizer.hpp"

namespace pliant {

inline constexpr int max_frame_count = 1'000'000;

// What to keep when a length is not a whole number of frames.
enum class Pace {
  exact_length,  // for formats in which each frame has a delay: the rate may be a little lower
  exact_rate,
};

struct Timing {
  double fps = 25;
  Pace pace = Pace::exact_length;
  double start = 0;                // in seconds of the clip
  std::optional<double> duration;  // without it, up to the clip's end
  int max_frames = max_frame_count;
};

struct FrameTimes {
  std::vector<double> times;  // to play the clip for, from its start; rising
  double seconds_each = 0;    // how long a frame shows
  double warm_up = 0;         // the part of each time that is only for springs to settle
};

// Evenly spaced frames. A clip that repeats has first gone round until whatever trails behind the
// body has caught up. The whole of it stops short of its first frame, and the whole of any other
// clip ends on its last pose. With a start or a duration, frames are exactly as far apart as they
// show. Throws Error if there would be none, or too many.
FrameTimes frame_times(const ClipInfo& clip, const Timing& timing);

// The smallest rectangle that holds the canvas and all that shows at any time of a clip. It goes by
// pixels, not by meshes, which reach beyond their art: a portrait's cut edge stays on its edge.
Rect clip_area(Actor actor, int clip, Rasterizer& rasterizer);

// Likewise for an area, which may be empty, and an actor that is played on to each of the times.
Rect grown_over(Rect area, Actor actor, std::span<const double> times, Rasterizer& rasterizer);

}  // namespace pliant
