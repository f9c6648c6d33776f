#include "edit/animate/simplify.hpp"

#include <cmath>
#include <optional>
#include <span>

#include "character/easing.hpp"
#include "runtime/channels.hpp"

namespace pliant::edit {
namespace {

constexpr float share_of_range = 0.02F;
constexpr int probes_between_keys = 8;

// Points of the curve as it is: a fraction of the run's time, and a value.
std::vector<Vec2> probes_of(std::span<const Key> run) {
  const float seconds = run.back().time - run.front().time;
  std::vector<Vec2> probes;
  for (std::size_t i = 0; i + 1 < run.size(); ++i) {
    for (int probe = 0; probe < probes_between_keys; ++probe) {
      const float fraction = static_cast<float>(probe) / probes_between_keys;
      const float time = std::lerp(run[i].time, run[i + 1].time, fraction);
      probes.push_back({(time - run.front().time) / seconds,
                        static_cast<float>(value_between(run[i], run[i + 1], fraction))});
    }
  }
  return probes;
}

// One Bézier for the whole run, if there is one near enough. With its handles at a third and two
// thirds of the time, its value is linear in their heights, so least squares give those.
std::optional<Key> fitted_key(std::span<const Key> run, float tolerance) {
  const std::vector<Vec2> probes = probes_of(run);
  Key key = {.time = run.front().time, .value = run.front().value, .ease = Ease::bezier};
  const auto shares = [](float t) { return Vec2{1 - t, t} * (3 * t * (1 - t)); };
  const auto miss = [&](Vec2 probe) {
    const auto [t, value] = probe;
    return value - std::lerp(key.value, run.back().value, t * t * (3 - 2 * t)) -
           dot(shares(t), {key.leave.y, key.arrive.y});
  };
  Affine normal = {{}, {}};
  Vec2 pull;
  for (const Vec2 probe : probes) {
    const Vec2 share = shares(probe.x);
    normal.x_axis += share * share.x;
    normal.y_axis += share * share.y;
    pull += share * miss(probe);
  }
  const Vec2 heights = inverse(normal) * pull;
  key.leave.y = heights.x;
  key.arrive.y = heights.y;
  const auto is_near = [&](Vec2 probe) { return std::abs(miss(probe)) <= tolerance; };
  return std::ranges::all_of(probes, is_near) ? std::optional(key) : std::nullopt;
}

// The last key that a Bézier from `first` may reach. It passes no peak, which an animator would
// want a key on.
std::size_t end_of_run(const Track& track, const ChosenKeys& chosen, std::size_t first) {
  const std::vector<Key>& keys = track.keys;
  std::size_t last = first;
  for (float way = 0; last + 1 < keys.size(); ++last) {
    const Key& key = keys[last];
    const Key& next = keys[last + 1];
    const float change = next.value - key.value;
    if (!chosen.has(key) || !chosen.has(next) || key.ease == Ease::step ||
        is_same_time(key.time, next.time) || change * way < 0) {
      break;
    }
    way = change != 0 ? change : way;
  }
  return last;
}

}  // namespace

void simplify_keys(Track& track, const ChosenKeys& chosen) {
  if (blending_of(track.channel.property) == Blending::choice) {
    return;
  }
  const auto [least, most] = std::ranges::minmax(track.keys, {}, &Key::value);
  const float tolerance = share_of_range * (most.value - least.value) + 1e-6F;
  std::vector<Key> kept;
  for (std::size_t first = 0; first < track.keys.size();) {
    kept.push_back(track.keys[first]);
    std::size_t next = first + 1;
    for (std::size_t last = end_of_run(track, chosen, first); last > next; --last) {
      const auto run = std::span(track.keys).subspan(first, last - first + 1);
      if (const std::optional<Key> key = fitted_key(run, tolerance)) {
        kept.back() = *key;
        next = last;
        break;
      }
    }
    first = next;
  }
  track.keys = std::move(kept);
}

}  // namespace pliant::edit
