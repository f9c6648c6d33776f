#include "edit/animate/posing.hpp"

#include <cmath>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/animate/keys.hpp"
#include "runtime/animator/sampling.hpp"

namespace pliant::edit {
namespace {

// Finer than can be seen, and short in a file.
constexpr float steps_in_a_unit = 10'000;

Delta tidied(Delta delta) {
  delta.value = std::round(delta.value * steps_in_a_unit) / steps_in_a_unit + 0.0F;  // never -0
  return delta;
}

auto* find_delta(auto& pose, const Channel& channel) {
  const auto found = std::ranges::find(pose, channel, &Delta::channel);
  return found == pose.end() ? nullptr : &*found;
}

auto& clip_at(auto& character, const Place& place) {
  return get_by_id(character.clips, place.clip, "clip");
}

// Null for a moment of a clip.
auto own_deltas(auto& character, const Place& place) -> decltype(&character.poses[0].deltas) {
  if (place.step) {
    return &clip_at(character, place)
                .sequences[place.step->sequence]
                .steps[place.step->step]
                .changes;
  }
  return place.pose.empty() ? nullptr : &get_by_id(character.poses, place.pose, "pose").deltas;
}

// Its changes come first, and so are found first.
Pose deltas_of_step(const Character& character, const Step& step) {
  Pose deltas = step.changes;
  if (const NamedPose* pose = find_by_id(character.poses, step.pose)) {
    deltas.insert(deltas.end(), pose->deltas.begin(), pose->deltas.end());
  }
  return deltas;
}

// For a moment of a clip, those of all its steps: only their channels mean anything.
Pose deltas_at(const Character& character, const Place& place) {
  if (place.clip.empty()) {
    return place.pose.empty() ? Pose() : get_by_id(character.poses, place.pose, "pose").deltas;
  }
  const Clip& clip = clip_at(character, place);
  if (place.step) {
    return deltas_of_step(character, clip.sequences[place.step->sequence].steps[place.step->step]);
  }
  Pose all;
  for (const Sequence& sequence : clip.sequences) {
    for (const Step& step : sequence.steps) {
      std::ranges::move(deltas_of_step(character, step), std::back_inserter(all));
    }
  }
  return all;
}

bool is_moment(const Place& place) { return !place.clip.empty() && !place.step; }

std::string id_numbered(const Numbering& numbering, Kind kind, float value) {
  for (const auto& [id, index] : numbering.ids[static_cast<std::size_t>(kind)]) {
    if (static_cast<float>(index) == value) {
      return std::string(id);
    }
  }
  return {};
}

// The inverse of named_value().
std::string name_of_value(const Numbering& numbering, const Channel& channel, float value) {
  if (channel.property == Property::inherit) {
    return std::string(name_of(static_cast<Inherit>(value)));
  }
  if (channel.property == Property::variant) {
    const auto& variants = numbering.variants[numbering.index(Kind::part, channel.target)];
    const int index = chosen(value, variants.size());
    return index < 0 ? "" : std::string(variants[index].name);
  }
  return id_numbered(numbering.rig_of_prop(channel.target),
                     channel.property == Property::clip ? Kind::clip : Kind::pose, value);
}

void write_keys(Clip& clip, const PoseReader& reader, const Place& place, Pose values) {
  for (Delta& value : values) {
    const Track* track = find_track(clip, value.channel);
    const Delta own =
        track != nullptr ? track_value(*track, place.time) : reader.rest(value.channel);
    if (blending_of(value.channel.property) != Blending::choice) {
      value.value -= reader.value(place, value.channel).value - own.value;
    }
  }
  for (const Delta& value : values) {
    Track* track = find_track(clip, value.channel);
    if (track == nullptr) {
      track = &clip.tracks.emplace_back(Track{value.channel});
      put_key(*track, 0, reader.rest(value.channel));
    }
    put_key(*track, place.time, tidied(value));
    reach_time(clip, place.time);
  }
}

}  // namespace

PoseReader::PoseReader(const Character& character, const Preview& preview)
    : character_(&character), rig_(&preview.actor().rig().data()), numbering_(number(character)) {}

bool PoseReader::has(const Channel& channel) const {
  const std::optional<Kind> owner = owner_of(channel.property);
  return owner ? numbering_.ids[static_cast<std::size_t>(*owner)].contains(channel.target)
               : channel.target.empty();
}

Delta PoseReader::from_runtime(const Channel& channel, float value) const {
  if (takes_name(channel.property)) {
    return {channel, 0, name_of_value(numbering_, channel, value)};
  }
  if (owner_of(channel.property) != Kind::bone) {
    return {channel, value};
  }
  const float at_rest = rig_->rest_values[channel_index(numbering_, channel)];
  if (blending_of(channel.property) == Blending::factor) {
    return {channel, at_rest == 0 ? 1 : value / at_rest};
  }
  return {channel, value - at_rest};
}

Delta PoseReader::rest(const Channel& channel) const {
  if (!has(channel)) {
    throw Error(in_quotes(channel.target) + " has no " + std::string(name_of(channel.property)),
                "choose something that the character has");
  }
  return from_runtime(channel, rig_->rest_values[channel_index(numbering_, channel)]);
}

Delta PoseReader::from_delta(Delta delta) const {
  const Blending blending = blending_of(delta.channel.property);
  const float at_rest = rest(delta.channel).value;
  if (blending != Blending::choice) {
    delta.value = blending == Blending::factor ? at_rest * delta.value : at_rest + delta.value;
  }
  return delta;
}

Delta PoseReader::as_delta(Delta value) const {
  const Blending blending = blending_of(value.channel.property);
  const float at_rest = rest(value.channel).value;
  if (blending == Blending::factor) {
    value.value = at_rest == 0 ? 1 : value.value / at_rest;
  } else if (blending != Blending::choice) {
    value.value -= at_rest;
  }
  return tidied(std::move(value));
}

// What sequences add is left to the runtime. Without them, the keys' own digits are kept.
Delta PoseReader::in_clip(const Clip& clip, float time, const Channel& channel) const {
  Delta at_rest = rest(channel);
  if (const Pose stepped = deltas_at(*character_, {.clip = clip.name});
      find_delta(stepped, channel) != nullptr) {
    std::vector<float> channels(rig_->rest_values.begin(), rig_->rest_values.end());
    sample_clip(*rig_, rig_->clips[numbering_.index(Kind::clip, clip.name)], time, channels);
    return from_runtime(channel, channels[channel_index(numbering_, channel)]);
  }
  const Track* track = find_track(clip, channel);
  return track != nullptr ? track_value(*track, time) : at_rest;
}

Delta PoseReader::value(const Place& place, const Channel& channel) const {
  if (is_moment(place)) {
    return in_clip(clip_at(*character_, place), place.time, channel);
  }
  const Pose deltas = deltas_at(*character_, place);
  const Delta* delta = find_delta(deltas, channel);
  return delta != nullptr ? from_delta(*delta) : rest(channel);
}

bool PoseReader::is_set(const Place& place, const Channel& channel) const {
  if (is_moment(place)) {
    const Track* track = find_track(clip_at(*character_, place), channel);
    return track != nullptr && has_key_at(*track, place.time);
  }
  const Pose* own = own_deltas(*character_, place);
  return own != nullptr && find_delta(*own, channel) != nullptr;
}

Pose PoseReader::departures(const Place& place) const {
  Pose touched = deltas_at(*character_, place);
  if (is_moment(place)) {
    for (const Track& track : clip_at(*character_, place).tracks) {
      touched.push_back({track.channel});
    }
  }
  Pose values;
  for (const Delta& each : touched) {
    if (!has(each.channel) || find_delta(touched, each.channel) != &each) {
      continue;
    }
    Delta shown = tidied(value(place, each.channel));
    const Delta at_rest = tidied(rest(each.channel));
    if (shown.value != at_rest.value || shown.name != at_rest.name) {
      values.push_back(std::move(shown));
    }
  }
  return values;
}

void write_values(Character& character, const PoseReader& reader, const Place& place,
                  const Pose& values) {
  Pose* own = own_deltas(character, place);
  if (own == nullptr) {
    write_keys(clip_at(character, place), reader, place, values);
    return;
  }
  for (const Delta& value : values) {
    Delta* found = find_delta(*own, value.channel);
    (found != nullptr ? *found : own->emplace_back()) = reader.as_delta(value);
  }
}

void write_whole_pose(Character& character, const PoseReader& reader, const Place& place,
                      Pose values) {
  if (!place.pose.empty()) {
    get_by_id(character.poses, place.pose, "pose").deltas.clear();
  }
  for (const Delta& old : reader.departures(place)) {
    if (find_delta(values, old.channel) == nullptr) {
      values.push_back(reader.rest(old.channel));
    }
  }
  write_values(character, reader, place, values);
}

void clear_values(Character& character, const Place& place, std::span<const Channel> channels) {
  if (Pose* own = own_deltas(character, place)) {
    std::erase_if(
        *own, [&](const Delta& delta) { return std::ranges::count(channels, delta.channel) > 0; });
    return;
  }
  Chosen at_time;
  for (const Channel& channel : channels) {
    at_time.keys.push_back({channel, {place.time}});
  }
  remove_chosen(clip_at(character, place), at_time);
}

}  // namespace pliant::edit
