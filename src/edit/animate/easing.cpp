#include "edit/animate/easing.hpp"

#include <array>
#include <cmath>

#include <pliant/error.hpp>

#include "character/names.hpp"
#include "geometry/bezier.hpp"

namespace pliant::edit {
namespace {

Vec2 point_of(const Key& key) { return {key.time, key.value}; }

float slope_between(Vec2 from, Vec2 to) {
  return is_same_time(from.x, to.x) ? 0 : (to.y - from.y) / (to.x - from.x);
}

// Level at a peak and at either end. Within three times the gentler side, a cubic can't overshoot
// (Fritsch and Carlson, "Monotone Piecewise Cubic Interpolation", 1980).
float smooth_slope(const Track& track, std::size_t index) {
  if (index == 0 || index + 1 == track.keys.size()) {
    return 0;
  }
  const Vec2 before = point_of(track.keys[index - 1]);
  const Vec2 here = point_of(track.keys[index]);
  const Vec2 after = point_of(track.keys[index + 1]);
  const float arriving = slope_between(before, here);
  const float leaving = slope_between(here, after);
  const float steepest = 3 * std::min(std::abs(arriving), std::abs(leaving));
  return arriving * leaving <= 0 ? 0
                                 : std::clamp(slope_between(before, after), -steepest, steepest);
}

Handles bezier_handles(const Key& from, const Key& to) {
  const float seconds = to.time - from.time;
  return {{from.time + from.leave.x * seconds, from.value + from.leave.y},
          {from.time + from.arrive.x * seconds, to.value + from.arrive.y}};
}

void store_handles(Key& from, Vec2 end, const Handles& handles) {
  const auto fraction = [&](Vec2 handle) {
    return confine((handle.x - from.time) / (end.x - from.time), 0, 1);
  };
  from.leave = {fraction(handles.leave), handles.leave.y - from.value};
  from.arrive = {fraction(handles.arrive), handles.arrive.y - end.y};
  from.ease = has_handles(from.ease) ? from.ease : Ease::bezier;
}

// Changes one handle of a key, and gives where it then is. None if it has no such handle.
std::optional<Vec2> change_handle(Track& track, std::size_t key, bool is_leaving,
                                  const auto& change) {
  if (!is_leaving && key == 0) {
    return std::nullopt;
  }
  const std::size_t way = is_leaving ? key : key - 1;
  std::optional<Handles> handles = handles_after(track, way);
  if (!handles) {
    return std::nullopt;
  }
  Vec2& handle = is_leaving ? handles->leave : handles->arrive;
  handle = change(handle);
  handle.x = std::clamp(handle.x, track.keys[way].time, track.keys[way + 1].time);
  store_handles(track.keys[way], point_of(track.keys[way + 1]), *handles);
  return handle;
}

}  // namespace

void ease_keys(Track& track, const ChosenKeys& chosen, Ease ease) {
  if (blending_of(track.channel.property) == Blending::choice) {
    return;
  }
  for (std::size_t index = 0; index < track.keys.size(); ++index) {
    Key& key = track.keys[index];
    if (!chosen.has(key)) {
      continue;
    }
    key = {.time = key.time, .value = key.value, .ease = ease};
    if (has_handles(ease) && index + 1 < track.keys.size()) {
      const float third = (track.keys[index + 1].time - key.time) / 3;
      key.leave.y = third * smooth_slope(track, index);
      key.arrive.y = 0 - third * smooth_slope(track, index + 1);
    }
  }
}

Key split_bezier(Key& from, const Key& to, float time) {
  const Handles handles = bezier_handles(from, to);
  std::array<Vec2, 5> halves;
  float low = 0;
  float high = 1;
  for (int i = 0; i < 24; ++i) {
    const float middle = (low + high) / 2;
    halves = divided_bezier(point_of(from), handles.leave, handles.arrive, point_of(to), middle);
    (halves[2].x < time ? low : high) = middle;
  }
  const auto [leave, into, on_curve, out_of, arrive] = halves;
  Key key = {.time = time, .value = on_curve.y, .ease = from.ease};
  store_handles(from, point_of(key), {leave, into});
  store_handles(key, point_of(to), {out_of, arrive});
  return key;
}

std::optional<Handles> handles_after(const Track& track, std::size_t index) {
  if (index + 1 >= track.keys.size() || blending_of(track.channel.property) == Blending::choice) {
    return std::nullopt;
  }
  const Key& from = track.keys[index];
  const Key& to = track.keys[index + 1];
  if (is_same_time(from.time, to.time)) {
    return std::nullopt;
  }
  if (from.ease == Ease::linear) {
    return Handles{mix(point_of(from), point_of(to), 1.0F / 3),
                   mix(point_of(from), point_of(to), 2.0F / 3)};
  }
  return has_handles(from.ease) ? std::optional(bezier_handles(from, to)) : std::nullopt;
}

void drag_handle(Track& track, const HandleDrag& drag) {
  const std::optional<Vec2> moved =
      change_handle(track, drag.key, drag.is_leaving, [&](Vec2 /*old*/) { return drag.to; });
  if (!moved) {
    throw Error("that key has no handle there", "give it the Bézier ease first");
  }
  const Vec2 key = point_of(track.keys[drag.key]);
  if (drag.keeps_smooth && !is_same_time(moved->x, key.x)) {
    change_handle(track, drag.key, !drag.is_leaving, [&](Vec2 other) {
      return Vec2{other.x, key.y + (other.x - key.x) * slope_between(key, *moved)};
    });
  }
}

}  // namespace pliant::edit
