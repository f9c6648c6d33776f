#include "formats/cutout/read/amendments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <set>

namespace pliant::cutout {
namespace {

// Of pixels, degrees or factors: the rounding of two ways to one number.
constexpr float negligible = 2e-4F;

bool is_choice(const Delta& delta) {
  return blending_of(delta.channel.property) == Blending::choice;
}

// The numbers of a pose, as departures from what changes nothing.
void add_departures(const Pose& pose, float weight, Numbers& sum) {
  for (const Delta& delta : pose) {
    if (!is_choice(delta)) {
      const auto& [target, property] = delta.channel;
      sum[{target, property}] += (delta.value - neutral_value(property)) * weight;
    }
  }
}

// The stretch from one turning point to the next.
struct Stretch {
  float start = 0;  // in seconds
  float end = 0;
  std::array<Numbers, 4> lack;  // what the sequences fall short by, at each third
  Pose choices;
};

// A jump in a track must fall on the very time at which the sum of the steps' durations does.
std::map<double, float> seconds_of_frames(const Clip& clip, const Animation& animation) {
  std::map<double, float> seconds;
  for (std::size_t reel = 0; reel < animation.reels.size(); ++reel) {
    const std::vector<Frame>& frames = animation.reels[reel].frames;
    double sum = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
      sum += clip.sequences[reel].steps[i].duration;
      seconds.emplace(frames[i].start + frames[i].length, static_cast<float>(sum));
    }
  }
  return seconds;
}

std::vector<Stretch> stretches_of(const Clip& clip, const Animation& animation,
                                  const Reading& reading) {
  std::map<std::string, Pose> poses;
  for (const NamedPose& pose : reading.character.poses) {
    poses[pose.id] = pose.deltas;
  }
  const std::map<double, float> seconds = seconds_of_frames(clip, animation);
  const std::vector<double> points = turning_points(animation);
  std::vector<Stretch> stretches;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto known = seconds.find(points[i]);
    const float start = stretches.empty() ? 0 : stretches.back().end;
    const float end = known != seconds.end() ? known->second : static_cast<float>(points[i] / 1000);
    Stretch& stretch = stretches.emplace_back(Stretch{start, std::max(start, end)});
    for (std::size_t third = 0; third < stretch.lack.size(); ++third) {
      const Moment moment = {std::lerp(points[i - 1], points[i], static_cast<double>(third) / 3),
                             (points[i - 1] + points[i]) / 2};
      stretch.choices = deltas_of(stance_at(animation, moment), reading);
      add_departures(stretch.choices, 1, stretch.lack[third]);
      for (std::size_t reel = 0; reel < animation.reels.size(); ++reel) {
        if (const auto way = passage_at(animation, animation.reels[reel], moment)) {
          const float weight = clip.sequences[reel].weight;
          add_departures(poses[way->from->pose], weight * (way->progress - 1), stretch.lack[third]);
          add_departures(poses[way->to->pose], -weight * way->progress, stretch.lack[third]);
        }
      }
    }
    std::erase_if(stretch.choices, [](const Delta& delta) { return !is_choice(delta); });
  }
  return stretches;
}

// Continues the keys by the cubic through four values, which a Bézier with even handles is.
void add_cubic(std::vector<Key>& keys, float start, float end, const std::array<float, 4>& values) {
  const auto [a, b, c, d] = values;
  const bool is_level = a == b && b == c && c == d;
  if (!keys.empty() && keys.back().value == a) {
    keys.pop_back();
  }
  if (!is_level) {
    keys.push_back({.time = start,
                    .value = a,
                    .ease = Ease::bezier,
                    .leave = {1.0F / 3, (18 * (b - a) - 9 * (c - a) + 2 * (d - a)) / 6},
                    .arrive = {2.0F / 3, (18 * (c - d) - 9 * (b - d) + 2 * (a - d)) / 6}});
  } else if (keys.empty() || keys.back().ease != Ease::step || keys.back().value != a) {
    keys.push_back({start, a, Ease::step});
  }
  keys.push_back({end, d, Ease::step});
}

Track track_of(const ChannelKey& channel, const std::vector<Stretch>& stretches,
               const Character& character) {
  const auto& [target, property] = channel;
  // Keys on a bone are relative. Those on a part or a constraint replace its value.
  const float scale =
      property == Property::opacity ? find_by_id(character.parts, target)->color.opacity : 1;
  Track track = {{target, property}};
  for (const Stretch& stretch : stretches) {
    std::array<float, 4> values = {};
    std::ranges::transform(stretch.lack, values.begin(), [&](const Numbers& lack) {
      const auto found = lack.find(channel);
      const bool counts = found != lack.end() && std::abs(found->second) > negligible / 16;
      return (neutral_value(channel.second) + (counts ? found->second : 0)) * scale;
    });
    add_cubic(track.keys, stretch.start, stretch.end, values);
  }
  return track;
}

void add_tracks(Clip& clip, const std::vector<Stretch>& stretches, const Character& character) {
  std::set<ChannelKey> lacking;
  for (const Stretch& stretch : stretches) {
    for (const auto& [channel, lack] : stretch.lack | std::views::join) {
      if (std::abs(lack) > negligible) {
        lacking.insert(channel);
      }
    }
  }
  for (const ChannelKey& channel : lacking) {
    clip.tracks.push_back(track_of(channel, stretches, character));
  }
}

// The choice that leaves a channel as it is without the clip.
Delta at_rest(const Channel& channel, const Character& character) {
  if (channel.property == Property::variant) {
    return {channel, 0, find_by_id(character.parts, channel.target)->variant};
  }
  const bool is_dress =
      channel.property == Property::worn || channel.property == Property::attached;
  return {channel, is_dress ? -1.0F : 0.0F};
}

// Every choice that the clip or its poses make, at rest.
std::map<ChannelKey, Delta> choices_at_rest(const Animation& animation,
                                            const std::vector<Stretch>& stretches,
                                            const Character& character) {
  std::map<ChannelKey, Delta> choices;
  const auto add = [&](const Pose& pose) {
    for (const Delta& delta : pose | std::views::filter(is_choice)) {
      choices[{delta.channel.target, delta.channel.property}] = at_rest(delta.channel, character);
    }
  };
  for (const Stretch& stretch : stretches) {
    add(stretch.choices);
  }
  for (const Reel& reel : animation.reels) {
    for (const Frame& frame : reel.frames) {
      if (const NamedPose* pose = find_by_id(character.poses, frame.pose)) {
        add(pose->deltas);
      }
    }
  }
  return choices;
}

// An attachment plays its animation of the same name along, in place of any pose.
void start_attachments(const std::string& name, const Character& character,
                       std::map<ChannelKey, Delta>& choices) {
  for (const Prop& prop : character.props) {
    if (std::ranges::count(find_by_id(character.rigs, prop.rig)->clips, name, &Clip::name) > 0) {
      choices[{prop.id, Property::clip}] = {{prop.id, Property::clip}, 0, name};
      choices[{prop.id, Property::pose}] = {{prop.id, Property::pose}};
    }
  }
}

void add_switches(Clip& clip, const Animation& animation, const std::vector<Stretch>& stretches,
                  const Character& character) {
  const std::map<ChannelKey, Delta> resting = choices_at_rest(animation, stretches, character);
  const auto is_same = [](const Delta& one, const Delta& other) {
    return one.value == other.value && one.name == other.name;
  };
  Sequence switches = {.name = std::string(switches_name)};
  float step_start = 0;
  for (const Stretch& stretch : stretches) {
    std::map<ChannelKey, Delta> choices = resting;
    for (const Delta& delta : stretch.choices) {
      choices[{delta.channel.target, delta.channel.property}] = delta;
    }
    start_attachments(clip.name, character, choices);
    const auto deltas = choices | std::views::values;
    if (switches.steps.empty() ||
        !std::ranges::equal(deltas, switches.steps.back().changes, is_same)) {
      switches.steps.push_back({.ease = Ease::step, .changes = {deltas.begin(), deltas.end()}});
      step_start = stretch.start;
    }
    switches.steps.back().duration = stretch.end - step_start;
  }
  if (!switches.steps.empty() && !switches.steps[0].changes.empty()) {
    clip.sequences.push_back(std::move(switches));
  }
}

}  // namespace

void amend(Clip& clip, const Animation& animation, const Reading& reading) {
  const std::vector<Stretch> stretches = stretches_of(clip, animation, reading);
  add_tracks(clip, stretches, reading.character);
  add_switches(clip, animation, stretches, reading.character);
}

}  // namespace pliant::cutout
