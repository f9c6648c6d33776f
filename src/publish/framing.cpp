#include "publish/framing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <pliant/error.hpp>

#include "pixels/rect.hpp"
#include "publish/head_box.hpp"
#include "runtime/stepping.hpp"

namespace pliant {
namespace {

// All of the clip, so that each of its moments and each format gets the same frame.
Rect usual_area(const Subject& subject, const Take& take, const RenderOptions& options,
                Rasterizer& scout) {
  if (!take.clip) {
    return subject.make_actor().rig().canvas();
  }
  const Rect area = clip_area(subject.make_actor(), *take.clip, scout);
  // Over a longer time, sway and the like can reach further.
  const bool goes_on = options.duration && !subject.time;
  return goes_on ? grown_over(area, actor_for(subject, take), take.frames.times, scout) : area;
}

// A square that holds the head wherever it goes.
Rect face_area(const Subject& subject, std::span<const Take> takes) {
  Rect head;
  for (const Take& take : takes) {
    Actor actor = actor_for(subject, take);
    double now = 0;
    for (const double time : take.frames.times) {
      advance(actor, time - std::exchange(now, time));
      head = united(head, enclosing(head_box(actor)));
    }
  }
  if (head.empty()) {
    throw Error("the character has no part or bone called face or head",
                "crop to a rectangle, as X,Y,WIDTH,HEIGHT");
  }
  const int side = std::max(head.width, head.height);
  Rect square = {head.x - (side - head.width) / 2, head.y - (side - head.height) / 3, side, side};
  // A bust is cut off at the bottom of its canvas, and nothing under that should show.
  const int floor = subject.make_actor().rig().canvas().bottom();
  if (head.y + head.height / 2 < floor) {
    square.y = std::min(square.y, floor - side);
  }
  return square;
}

Rect area_for(const Subject& subject, const RenderOptions& options, std::span<const Take> takes) {
  if (const Rect* chosen = std::get_if<Rect>(&options.crop)) {
    return *chosen;
  }
  if (options.crop == Crop(CropTo::face)) {
    return face_area(subject, takes);
  }
  // The slivers that are drawn to find the frame are not worth starting threads for.
  Rasterizer scout(subject.pages);
  Rect area;
  for (const Take& take : takes) {
    area = options.crop == Crop(CropTo::figure)
               ? grown_over(area, actor_for(subject, take), take.frames.times, scout)
               : united(area, usual_area(subject, take, options, scout));
  }
  return area.empty() ? subject.make_actor().rig().canvas() : area;
}

// A figure stands on the bottom edge, which also hides where a bust is cut off. One that is too
// tall keeps its head. A crop is simply in the middle.
float top_margin(float spare, const Crop& crop) {
  const bool is_whole = crop == Crop(CropTo::nothing) || crop == Crop(CropTo::figure);
  return is_whole ? std::max(spare, 0.0F) : spare / 2;
}

}  // namespace

View view_for(const Subject& subject, const RenderOptions& options, std::span<const Take> takes) {
  const Rect area = area_for(subject, options, takes);
  if (options.width == 0 && options.height == 0) {
    return view_of(area, options.scale.value_or(1), options.background);
  }
  const Vec2 size = top_left({std::max(area.width, 1), std::max(area.height, 1)});
  const auto fit = [](int pixels, float units) {
    return pixels > 0 ? static_cast<float>(pixels) / units : std::numeric_limits<float>::max();
  };
  const float scale =
      options.scale.value_or(std::min(fit(options.width, size.x), fit(options.height, size.y)));
  const auto side = [scale](int pixels, float units) {
    return pixels > 0 ? pixels : std::max(1.0, std::round(static_cast<double>(units) * scale));
  };
  const double width = side(options.width, size.x);
  const double height = side(options.height, size.y);
  require_drawable_size(width, height);

  // As in view_of(), the area takes whole pixels, so that its edges are sharp.
  const Vec2 filled = {static_cast<float>(side(0, size.x)), static_cast<float>(side(0, size.y))};
  View view = {.width = static_cast<int>(width),
               .height = static_cast<int>(height),
               .scale = {filled.x / size.x, filled.y / size.y},
               .background = options.background};
  const Vec2 spare = top_left({view.width, view.height}) - filled;
  view.origin = top_left(area) - Vec2{std::floor(spare.x / 2) / view.scale.x,
                                      std::floor(top_margin(spare.y, options.crop)) / view.scale.y};
  return view;
}

}  // namespace pliant
