// Where and when to take the pictures of a clip.
#pragma once

#include <vector>

#include <pliant/actor.hpp>

#include "raster/rasterizer.hpp"

namespace pliant {

inline constexpr int max_frame_count = 10'000;

struct FrameTimes {
  std::vector<double> times;  // to play the clip for, from its start; rising
  double seconds_each = 0;    // how long a frame shows
};

// Evenly spaced frames, at most `fps` a second, which together last as long as the clip. A clip
// that repeats is taken on its second time round, when whatever trails behind the body has caught
// up, and stops short of its first frame. Any other ends on its last pose.
// Throws Error if `fps` is not positive or there would be over max_frame_count.
FrameTimes frame_times(const ClipInfo& clip, double fps);

// The smallest rectangle that holds the canvas and all that shows at any time of a clip. It goes by
// pixels, not by meshes, which reach beyond their art: a portrait's cut edge stays on its edge.
Rect clip_area(Actor actor, int clip, Rasterizer& rasterizer);

}  // namespace pliant
