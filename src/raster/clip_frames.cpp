#include "raster/clip_frames.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <pliant/error.hpp>

#include "pixels/mask.hpp"
#include "pixels/rect.hpp"
#include "runtime/stepping.hpp"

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

// Springs take about this long to forget how they started.
constexpr double least_warm_up = 2;

// Of a long run of frames, at least this many are searched for what shows.
constexpr std::size_t least_searched_frames = 200;

// Whole cycles, so that what follows starts where the clip does.
double warm_up_length(const ClipInfo& clip) {
  const double cycle = cycle_length(clip);
  if (clip.loop == LoopMode::once || cycle <= 0) {
    return 0;
  }
  return cycle * std::ceil(least_warm_up / cycle * (1 - time_slack));
}

double frame_count(double length, const Timing& timing) {
  const double frames = length * timing.fps;
  if (timing.pace == Pace::exact_length) {
    return std::max(1.0, std::floor(frames * (1 + time_slack)));
  }
  // A length that was asked for, such as a voice's, is never cut short.
  return std::max(1.0, timing.duration ? std::ceil(frames * (1 - time_slack)) : std::round(frames));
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
  if (area.empty()) {
    return shown_within(meshes, actor.draw_list(), rasterizer);
  }
  const Rect all = united(area, meshes);
  const std::array<Rect, 4> strips = {{
      {all.x, all.y, all.width, area.y - all.y},
      {all.x, area.bottom(), all.width, all.bottom() - area.bottom()},
      {all.x, area.y, area.x - all.x, area.height},
      {area.right(), area.y, all.right() - area.right(), area.height},
  }};
  for (const Rect strip : strips) {
    const Rect shown = shown_within(intersection(strip, meshes), actor.draw_list(), rasterizer);
    area = united(area, shown);
  }
  return area;
}

}  // namespace

FrameTimes frame_times(const ClipInfo& clip, const Timing& timing) {
  if (!std::isfinite(timing.fps) || timing.fps <= 0) {
    throw Error("the frame rate is not a positive number", "use one such as 25");
  }
  const bool is_whole = timing.start == 0 && !timing.duration;
  const double length = timing.duration.value_or(cycle_length(clip) - timing.start);
  if (!is_whole && length <= 0) {
    throw Error("the clip is over by the start that was asked for",
                "start earlier, or give a duration");
  }
  const double count = frame_count(length, timing);
  if (count > timing.max_frames) {
    throw Error("it would be over the limit of " + std::to_string(timing.max_frames) + " frames",
                "use fewer frames a second or a shorter time");
  }
  FrameTimes frames = {
      .seconds_each = timing.pace == Pace::exact_length ? length / count : 1 / timing.fps,
      .warm_up = warm_up_length(clip)};
  for (int i = 0; i < count; ++i) {
    double time = is_whole ? length * i / count : timing.start + i * frames.seconds_each;
    if (is_whole && clip.loop == LoopMode::once) {
      time = count > 1 ? length * i / (count - 1) : length;
    }
    frames.times.push_back((frames.warm_up + time) * (1 + time_slack));
  }
  return frames;
}

Rect grown_over(Rect area, Actor actor, std::span<const double> times, Rasterizer& rasterizer) {
  const std::size_t stride = std::max<std::size_t>(times.size() / least_searched_frames, 1);
  Rect reached = area;
  for (std::size_t i = 0; i < times.size(); ++i) {
    advance(actor, times[i] - (i > 0 ? times[i - 1] : 0));
    const Rect reached_now = united(reached, enclosing(actor.bounds()));
    if (reached_now != reached || i % stride == 0) {
      area = grown_to_hold(area, actor, rasterizer);
    }
    reached = reached_now;
  }
  return area;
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
