#include "formats/cutout/read/playback.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <set>

#include "character/easing.hpp"

namespace pliant::cutout {
namespace {

// The share of its time after which an ease has gone half of the way.
double halfway(Ease ease) {
  constexpr double root_of_half = 1 / std::numbers::sqrt2;
  if (ease == Ease::quad_in) {
    return root_of_half;
  }
  return ease == Ease::quad_out ? 1 - root_of_half : 0.5;
}

const Frame& frame_after(const Frame& frame, const Reel& reel, bool loops) {
  if (&frame != &reel.frames.back()) {
    return *std::next(&frame);
  }
  return loops ? reel.frames.front() : frame;
}

// The last one that has started.
const Frame& frame_at(const Reel& reel, double time) {
  return *std::prev(std::ranges::upper_bound(reel.frames, time, {}, &Frame::start));
}

// What the nearer stance doesn't say, the farther one does: part by part, but dress as a whole.
Choices switched(Choices nearer, const Choices& farther) {
  nearer.z.insert(farther.z.begin(), farther.z.end());
  nearer.visible.insert(farther.visible.begin(), farther.visible.end());
  if (nearer.overlays.empty()) {
    nearer.overlays = farther.overlays;
  }
  if (nearer.attachments.empty()) {
    nearer.attachments = farther.attachments;
  }
  return nearer;
}

Stance blended(const Passage& passage) {
  const Stance& from = *passage.from->stance;
  const Stance& to = *passage.to->stance;
  Stance stance = {from.numbers, passage.is_past_middle ? switched(to.choices, from.choices)
                                                        : switched(from.choices, to.choices)};
  stance.numbers.insert(to.numbers.begin(), to.numbers.end());
  for (auto& [key, value] : stance.numbers) {
    const float start = number_in(from.numbers, key);
    float way = number_in(to.numbers, key) - start;
    if (key.second == Property::rotation) {
      way -= 360 * std::floor((way + 180) / 360);  // half a turn goes anticlockwise
    }
    value = start + way * passage.progress;
  }
  return stance;
}

struct Share {
  Stance stance;
  float weight = 1;
};

// Scales are summed like the rest, not multiplied, and z and visibility are lost.
Stance combined(const std::vector<Share>& shares) {
  Stance sum;
  for (const auto& [stance, weight] : shares) {
    for (const auto& [key, value] : stance.numbers) {
      const float before = number_in(sum.numbers, key);
      float& total = sum.numbers[key];
      total = key.second == Property::opacity ? before * (1 + (value - 1) * weight)
                                              : total + value * weight;
    }
    for (const auto& [name, on] : stance.choices.overlays) {
      sum.choices.overlays[name] = on;
    }
    for (const auto& [name, state] : stance.choices.attachments) {
      sum.choices.attachments[name] = state;
    }
  }
  if (const auto most = std::ranges::max_element(shares, {}, &Share::weight);
      most != shares.end()) {
    sum.choices.flip_x = most->stance.choices.flip_x;
    sum.choices.flip_y = most->stance.choices.flip_y;
  }
  return sum;
}

}  // namespace

double length_of(const Animation& animation) {
  double longest = 0;
  for (const Reel& reel : animation.reels) {
    longest = std::max(longest, reel.muted ? 0 : reel.length());
  }
  return longest;
}

std::vector<double> turning_points(const Animation& animation) {
  const double end = length_of(animation);
  std::set<double> points = {0, end};
  for (const Reel& reel : animation.reels) {
    points.insert(reel.length());
    for (const Frame& frame : reel.frames) {
      points.insert(frame.start);
      points.insert(frame.start +
                    frame.length * halfway(frame_after(frame, reel, animation.loops).arrival));
    }
  }
  return {points.begin(), points.upper_bound(end)};
}

std::optional<Passage> passage_at(const Animation& animation, const Reel& reel, Moment moment) {
  if (reel.muted || moment.inside >= reel.length()) {
    return std::nullopt;
  }
  const Frame& from = frame_at(reel, moment.inside);
  const Frame& to = frame_after(from, reel, animation.loops);
  const double fraction = std::clamp((moment.time - from.start) / from.length, 0.0, 1.0);
  return Passage{&from, &to,
                 static_cast<float>(value_between({0, 0, to.arrival}, {1, 1}, fraction)),
                 moment.inside - from.start >= from.length * halfway(to.arrival)};
}

Stance stance_at(const Animation& animation, Moment moment) {
  std::vector<Share> shares;
  for (const Reel& reel : animation.reels) {
    if (const std::optional<Passage> passage = passage_at(animation, reel, moment)) {
      shares.push_back({blended(*passage), reel.weight});
    }
  }
  // A reel that plays alone has no weight.
  Stance stance = shares.size() == 1 ? std::move(shares[0].stance) : combined(shares);
  if (!animation.reels.empty() && !animation.reels[0].frames.empty()) {
    const Choices& overrides = frame_at(animation.reels[0], moment.inside).overrides;
    stance.choices.overlays.insert(overrides.overlays.begin(), overrides.overlays.end());
    stance.choices.attached = overrides.attached;
    (animation.steps_flip ? stance.choices.step_flips_x : stance.choices.flip_x) ^=
        overrides.flip_x;
    (animation.steps_flip ? stance.choices.step_flips_y : stance.choices.flip_y) ^=
        overrides.flip_y;
  }
  return stance;
}

}  // namespace pliant::cutout
