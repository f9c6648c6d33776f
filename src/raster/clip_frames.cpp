#include "raster/clip_frames.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <pliant/error.hpp>

#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

// Durations and key times are floats. A frame that is due at the same moment as a key, or as the
// start of a loop, must not fall just before it by rounding.
constexpr double time_slack = 1e-6;

// A clip is searched for its extent in steps that meet every 1/60 s and every 1/100 s; a very long
// one in longer steps.
constexpr double search_step = 1.0 / 300;
constexpr double max_search_steps = 50'000;

// Posing is cheap and drawing is not, so a pose is drawn only if its meshes reach further than any
// before, or once in this many steps.
constexpr int steps_per_drawing = 15;

// Fainter pixels, such as an edge's blur when it moves by a hair, don't enlarge the frame.
constexpr int least_framed_alpha = 8;

// Where meshes reach further out than this, the time to draw them is not worth the few pixels won.
constexpr int max_searched_side = 16'384;
constexpr double max_searched_pixels = 4e6;

// Once through, and for ping-pong back again.
double cycle_length(const ClipInfo& clip) {
  return clip.loop == LoopMode::ping_pong ? 2.0 * clip.duration : clip.duration;
}

double warm_up_length(const ClipInfo& clip) {
  return clip.loop == LoopMode::once ? 0 : cycle_length(clip);
}

Rect shown_within(Rect strip, const DrawList& list, Rasterizer& rasterizer) {
  if (strip.empty() || std::max(strip.width, strip.height) > max_searched_side ||
      static_cast<double>(strip.width) * strip.height > max_searched_pixels) {
    return strip;
  }
  const Rect shown = extent(alpha_mask(rasterizer.draw(list, view_of(strip)), least_framed_alpha));
  return {strip.x + shown.x, strip.y + shown.y, shown.width, shown.height};
}

// Draws only the strips where the meshes stick out of the area so far.
Rect grown_to_hold(Rect area, const Actor& actor, Rasterizer& rasterizer) {
  const Rect meshes = enclosing(actor.bounds());
  const Rect all = united(area, meshes);
  const std::array<Rect, 4> strips = {{
      {all.x, all.y, all.width, area.y - all.y},
      {all.x, area.bottom(), all.width, all.bottom() - area.bottom()},
      {all.x, area.y, area.x - all.x, area.height},
      {area.right(), area.y, all.right() - area.right(), area.height},
  }};
  for (const Rect strip : strips) {
    const Rect shown = shown_within(intersection(strip, meshes), actor.draw_list(), rasterizer);
    area = shown.empty() ? area : united(area, shown);
  }
  return area;
}

}  // namespace

FrameTimes frame_times(const ClipInfo& clip, double fps) {
  if (!std::isfinite(fps) || fps <= 0) {
    throw Error("the frame rate is not a positive number", "use one such as 25");
  }
  const double length = cycle_length(clip);
  const double count = std::max(1.0, std::floor(length * (1 + time_slack) * fps));
  if (count > max_frame_count) {
    throw Error("the clip '" + std::string(clip.name) + "' would take over " +
                    std::to_string(max_frame_count) + " frames",
                "use fewer frames a second or a shorter clip");
  }
  FrameTimes frames = {.seconds_each = length / count};
  for (int i = 0; i < count; ++i) {
    double fraction = i / count;
    if (clip.loop == LoopMode::once) {
      fraction = count > 1 ? i / (count - 1) : 1;
    }
    frames.times.push_back((warm_up_length(clip) + fraction * length) * (1 + time_slack));
  }
  return frames;
}

Rect clip_area(Actor actor, int clip, Rasterizer& rasterizer) {
  const ClipInfo info = actor.rig().clip(clip);
  const double length = warm_up_length(info) + cycle_length(info);
  const double step = std::max(search_step, length / max_search_steps);
  Rect area = actor.rig().canvas();
  Rect reached = area;
  actor.play(clip);
  for (int i = 0; i * step < length + step; ++i) {
    actor.update(i == 0 ? 0 : static_cast<float>(step));
    const Rect reached_now = united(reached, enclosing(actor.bounds()));
    if (reached_now != reached || i % steps_per_drawing == 0) {
      area = grown_to_hold(area, actor, rasterizer);
    }
    reached = reached_now;
  }
  return area;
}

}  // namespace pliant
