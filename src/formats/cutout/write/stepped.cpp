#include "formats/cutout/write/stepped.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <ranges>

#include "character/bake/numbering.hpp"
#include "character/sequences.hpp"
#include "formats/cutout/eases.hpp"
#include "formats/cutout/read/playback.hpp"
#include "formats/cutout/write/json_edits.hpp"
#include "formats/cutout/write/stops.hpp"
#include "runtime/rig_data.hpp"
#include "runtime/stepping.hpp"

namespace pliant::cutout {
namespace {

// Of pixels, degrees and hundredths of a scale. Joints stray a little between two poses under a
// stretched bone, but what a constraint does must not pass for that.
constexpr float stray_allowed = 3;
constexpr float stray_under_constraints = 0.05F;

// A sequence that plays, with the puppet at each of its stops.
struct Strand {
  const Sequence* sequence = nullptr;
  std::vector<Stop> stops;
  std::vector<PuppetState> states;
};

PuppetState state_in(const Settings& settings, const Numbering& numbering, const Puppet& puppet) {
  Actor actor = resting_actor(puppet);
  for (const auto& [channel, value, name] : settings | std::views::values) {
    if (!numbering.has_owner(channel)) {
      continue;
    }
    const std::uint32_t index = channel_index(numbering, channel);
    const float rest = puppet.rig.data().rest_values[index];
    const Blending blending = blending_of(channel.property);
    const float number = blending == Blending::factor ? rest * value : rest + value;
    actor.hold(
        channel.property, static_cast<int>(numbering.layout.address(index).index),
        blending == Blending::choice ? named_value(numbering, channel, name, value) : number);
  }
  actor.update(0);
  return state_of(puppet, actor);
}

std::optional<std::vector<Strand>> strands_of(const Clip& clip, const Puppet& puppet) {
  const Numbering numbering = number(puppet.character);
  std::vector<Strand> strands;
  for (const Sequence& sequence : clip.sequences) {
    if (sequence.muted || sequence.weight == 0 || sequence.steps.empty()) {
      continue;
    }
    std::optional<std::vector<Stop>> stops = stops_of(sequence, clip, puppet.character);
    if (!stops) {
      return std::nullopt;
    }
    Strand& strand = strands.emplace_back(Strand{&sequence, std::move(*stops)});
    for (const Stop& stop : strand.stops) {
      strand.states.push_back(state_in(stop.settings, numbering, puppet));
    }
  }
  return strands;
}

bool has_same_choices(const PuppetState& one, const PuppetState& other) {
  const auto is_same = [](const CardState& first, const CardState& second) {
    return first.visible == second.visible && first.rank == second.rank;
  };
  return std::ranges::equal(one.cards, other.cards, is_same) && one.overlays == other.overlays &&
         one.attached == other.attached && one.prop_poses == other.prop_poses;
}

// A fade or a control can switch a part on the way to a stop. Tracks together drop their choices.
bool keeps_choices(const std::vector<Strand>& strands, bool loops, const PuppetState& rest) {
  for (const Strand& strand : strands) {
    const std::vector<PuppetState>& states = strand.states;
    for (std::size_t i = 0; i < states.size(); ++i) {
      const bool moves_on = strand.stops[i].length > 0 && (loops || i + 1 < states.size());
      if ((moves_on && !has_same_choices(states[i], states[(i + 1) % states.size()])) ||
          (strands.size() > 1 && !has_same_choices(states[i], rest))) {
        return false;
      }
    }
  }
  return true;
}

// The numbers that a pose of the state has.
Stance stance_of(const PuppetState& state, const PuppetState& rest, bool with_cards) {
  Stance stance;
  const auto add = [&](const std::string& name, const Transform& from, const Transform& to) {
    const Json change = movement_from(from, to);
    const JsonReader keys(change);
    stance.numbers[{name, Property::x}] = point_or(keys, "pos").x;
    stance.numbers[{name, Property::y}] = point_or(keys, "pos").y;
    stance.numbers[{name, Property::rotation}] = number_or(keys, "rot");
    if (given(keys, "scale")) {
      stance.numbers[{name, Property::scale_x}] = scale_or_one(keys).x;
      stance.numbers[{name, Property::scale_y}] = scale_or_one(keys).y;
    }
  };
  for (std::size_t i = 0; i < state.joints.size(); ++i) {
    add("joint " + std::to_string(i), rest.joints[i], state.joints[i]);
  }
  for (std::size_t i = 0; with_cards && i < state.cards.size(); ++i) {
    add("card " + std::to_string(i), rest.cards[i].place, state.cards[i].place);
  }
  return stance;
}

float stray_between(const Numbers& one, const Numbers& other) {
  float worst = 0;
  for (const Numbers* numbers : {&one, &other}) {
    for (const ChannelKey& key : *numbers | std::views::keys) {
      const float gap = number_in(one, key) - number_in(other, key);
      const float scale = blending_of(key.second) == Blending::factor ? 100 : 1;
      worst = std::max(
          worst, std::abs(key.second == Property::rotation ? wrap_degrees(gap) : gap * scale));
    }
  }
  return worst;
}

// By the format's rules. The pieces of a mesh that bends are only near to it anyway, so they count
// only where tracks are summed.
bool plays_as_taken(const std::vector<Strand>& strands, bool loops, const Take& take,
                    const Sampling& sampling) {
  const bool with_cards = strands.size() > 1;
  std::deque<Stance> stances;
  Animation animation = {.loops = loops};
  std::vector<double> jumps;
  for (const Strand& strand : strands) {
    Reel& reel = animation.reels.emplace_back(Reel{.weight = strand.sequence->weight});
    for (std::size_t i = 0; i < strand.stops.size(); ++i) {
      const Stop& stop = strand.stops[i];
      stances.push_back(stance_of(strand.states[i], sampling.rest, with_cards));
      reel.frames.push_back(
          {"", &stances.back(), stop.start * 1000, stop.length * 1000, stop.arrival});
      jumps.push_back(reel.length());
    }
  }
  const float allowed =
      sampling.puppet.character.constraints.empty() ? stray_allowed : stray_under_constraints;
  for (std::size_t i = 0; i < take.times.size(); ++i) {
    const auto time = static_cast<double>(take.times[i]);
    const auto is_near = [time](double jump) { return std::abs(jump - time) < 2; };
    if (std::ranges::none_of(jumps, is_near) &&
        stray_between(stance_at(animation, {time, time}).numbers,
                      stance_of(take.states[i], sampling.rest, with_cards).numbers) > allowed) {
      return false;
    }
  }
  return true;
}

// That of a named pose if one has just those settings, and else a new one's.
std::string pose_for(const Stop& stop, const PuppetState& state, const std::string& new_name,
                     Sampling& sampling) {
  const Character& character = sampling.puppet.character;
  const auto fits = [&](const NamedPose& pose) {
    return is_same_pose(settings_of(pose.deltas), stop.settings);
  };
  if (const NamedPose* own = find_by_id(character.poses, stop.pose); own != nullptr && fits(*own)) {
    return own->id;
  }
  if (const auto other = std::ranges::find_if(character.poses, fits);
      other != character.poses.end()) {
    return other->id;
  }
  Json pose = still_of(state, sampling);
  const auto twin = std::ranges::find(sampling.poses, pose, &JsonMember::value);
  return twin != sampling.poses.end() ? twin->key : add_pose(new_name, std::move(pose), sampling);
}

// A frame of the first track starts its pose's sound, which then needs no place on the timeline.
void settle_pose_sound(Json& frame, long start, JsonArray& sounds, const Sampling& sampling) {
  const std::string name = text_or(JsonReader(frame), "pose");
  const Json* path =
      member(std::ranges::find(sampling.poses, name, &JsonMember::key)->value, "sound");
  if (path == nullptr) {
    return;
  }
  const auto heard = std::ranges::find_if(sounds, [&](const Json& sound) {
    const float time = number_or(JsonReader(sound), "start_ms");
    return *member(sound, "path") == *path && std::abs(time - static_cast<float>(start)) < 2;
  });
  if (heard != sounds.end()) {
    sounds.erase(heard);
  } else {
    slot(frame, "sound") = "";
  }
}

// `sounds` is null for all but the first track.
JsonArray frames_of(const Strand& strand, const std::string& clip, JsonArray* sounds,
                    Sampling& sampling) {
  JsonArray frames;
  for (std::size_t i = 0; i < strand.stops.size(); ++i) {
    const Stop& stop = strand.stops[i];
    const long start = std::lround(stop.start * 1000);
    const long ms = std::lround((stop.start + stop.length) * 1000) - start;
    const std::string pose =
        pose_for(stop, strand.states[i], clip + " " + std::to_string(i + 1), sampling);
    Json& frame = frames.emplace_back(JsonObject{{"pose", pose}, {"ms", ms}});
    if (stop.arrival != Ease::linear) {
      slot(frame, "ease") = std::ranges::find(named_eases, stop.arrival, &NamedEase::ease)->name;
    }
    // A pose can hide an attachment, but only a frame can show it.
    for (const auto& [prop, on] : strand.states[i].attached) {
      if (on) {
        slot(slot(frame, "attachments"), prop) = true;
      }
    }
    if (sounds != nullptr && ms > 0) {
      settle_pose_sound(frame, start, *sounds, sampling);
    }
  }
  return frames;
}

Json tracks_of(const std::vector<Strand>& strands, const std::string& clip, JsonArray& sounds,
               Sampling& sampling) {
  JsonArray tracks;
  for (const Strand& strand : strands) {
    JsonArray frames = frames_of(strand, clip, tracks.empty() ? &sounds : nullptr, sampling);
    tracks.emplace_back(JsonObject{{"name", strand.sequence->name},
                                   {"weight", strand.sequence->weight},
                                   {"frames", std::move(frames)}});
  }
  return tracks;
}

}  // namespace

std::optional<Json> animation_of_steps(const Clip& clip, const Take& take, Sampling& sampling) {
  const double whole = cycle_length(duration_of(clip), clip.loop);
  if (!clip.tracks.empty() || whole < 0.001 || whole > longest_clip) {
    return std::nullopt;
  }
  const std::optional<std::vector<Strand>> strands = strands_of(clip, sampling.puppet);
  const bool loops = clip.loop != LoopMode::once;
  // A track that plays alone has no weight.
  if (!strands || strands->empty() ||
      (strands->size() == 1 && strands->at(0).sequence->weight != 1) ||
      !keeps_choices(*strands, loops, sampling.rest) ||
      !plays_as_taken(*strands, loops, take, sampling)) {
    return std::nullopt;
  }
  JsonArray sounds = take.sounds;
  Json animation;
  if (strands->size() > 1) {
    slot(animation, "tracks") = tracks_of(*strands, clip.name, sounds, sampling);
  } else {
    JsonArray frames = frames_of(strands->at(0), clip.name, &sounds, sampling);
    (sounds.empty() ? animation : slot(animation, "frames")) = std::move(frames);
  }
  if (!sounds.empty()) {
    slot(animation, "sounds") = std::move(sounds);
  }
  return animation;
}

}  // namespace pliant::cutout
