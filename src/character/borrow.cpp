#include "character/borrow.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include <pliant/bake.hpp>

#include "character/bake/numbering.hpp"
#include "character/names.hpp"
#include "runtime/rig/namesakes.hpp"

namespace pliant {
namespace {

// A character with its rig, which knows the names and the rest values.
struct Party {
  explicit Party(const Character& document)
      : character(document), rig(bake(document).rig), numbering(number(document)) {}

  float rest(const Channel& channel) const {
    return rig.data().rest_values[channel_index(numbering, channel)];
  }

  // What a key would give the channel to leave it at rest.
  Key rest_key(const Channel& channel) const {
    if (channel.property == Property::variant) {
      return {.name = character.parts[numbering.index(Kind::part, channel.target)].variant};
    }
    if (channel.property == Property::inherit) {
      return {.name = std::string(name_of(static_cast<Inherit>(rest(channel))))};
    }
    return {.value = rest(channel)};
  }

  const Character& character;
  Rig rig;
  Numbering numbering;
};

struct Borrowing {
  Party from;
  Party to;
  Buffer<std::int32_t> bones;  // for each of the lender's, its namesake
  // The borrower's, and those that are added.
  std::vector<NamedPose> poses;
  std::vector<Sound> sounds;
};

// Such keys and deltas count from the rest of whichever bone they move.
bool is_relative_to_bone(Property property) {
  return owner_of(property) == Kind::bone && property != Property::inherit;
}

std::optional<Channel> namesake_channel(const Borrowing& loan, const Channel& channel) {
  const auto& [target, property] = channel;
  const std::optional<Kind> owner = owner_of(property);
  if (!owner) {
    return channel;
  }
  // The first two pick things in a third rig.
  if (property == Property::clip || property == Property::pose ||
      !loan.from.numbering.has_owner(channel)) {
    return std::nullopt;
  }
  const auto index = static_cast<int>(loan.from.numbering.index(*owner, target));
  const int own = owner == Kind::bone
                      ? loan.bones[index]
                      : loan.to.rig.data().find(*owner, loan.from.rig.name(*owner, index));
  if (own < 0) {
    return std::nullopt;
  }
  if (owner == Kind::bone) {
    return Channel{loan.to.numbering.skeleton.bones[own]->id, property};
  }
  return Channel{owner == Kind::part ? loan.to.character.parts[own].id : target, property};
}

// None for a variant that the borrower lacks. One that the lender lacks too hides the part.
std::optional<std::string> borrowed_name(const Borrowing& loan, const Channel& from,
                                         const Channel& to, const std::string& name) {
  if (from.property != Property::variant) {
    return name;
  }
  if (named_value(loan.from.numbering, from, name) < 0) {
    return "";
  }
  return named_value(loan.to.numbering, to, name) < 0 ? std::nullopt : std::optional(name);
}

std::optional<Track> borrowed_track(const Borrowing& loan, Track track) {
  const std::optional<Channel> channel = namesake_channel(loan, track.channel);
  if (!channel) {
    return std::nullopt;
  }
  for (Key& key : track.keys) {
    const std::optional<std::string> name = borrowed_name(loan, track.channel, *channel, key.name);
    if (!name) {
      return std::nullopt;
    }
    key.name = *name;
  }
  track.channel = *channel;
  return track;
}

std::optional<Delta> borrowed_delta(const Borrowing& loan, const Delta& delta) {
  const std::optional<Channel> channel = namesake_channel(loan, delta.channel);
  const std::optional<std::string> name =
      channel ? borrowed_name(loan, delta.channel, *channel, delta.name) : std::nullopt;
  if (!channel || !name) {
    return std::nullopt;
  }
  Delta own = {*channel, delta.value, *name};
  const float old_rest = loan.from.rest(delta.channel);
  const float new_rest = loan.to.rest(*channel);
  if (blending_of(channel->property) == Blending::factor &&
      !is_relative_to_bone(channel->property) && old_rest != new_rest) {
    // It must depart as far from another rest value, which no factor does from 0.
    if (new_rest == 0) {
      return std::nullopt;
    }
    own.value = 1 + (delta.value - 1) * old_rest / new_rest;
  }
  return own;
}

// Adds it under its id, or with a number if that is another's, unless it is there. Gives that id.
template <typename Thing>
std::string adopt(std::vector<Thing>& things, Thing thing, const auto& is_alike) {
  const std::string wanted = thing.id;
  for (int count = 2;; ++count) {
    const auto holder = std::ranges::find(things, thing.id, &Thing::id);
    if (holder == things.end()) {
      return things.emplace_back(std::move(thing)).id;
    }
    if (is_alike(*holder, thing)) {
      return thing.id;
    }
    thing.id = wanted + "#" + std::to_string(count);
  }
}

std::string adopt_sound(Borrowing& loan, const std::string& id) {
  if (id.empty()) {
    return id;
  }
  return adopt(loan.sounds, *std::ranges::find(loan.from.character.sounds, id, &Sound::id),
               [](const Sound& one, const Sound& other) { return one.file == other.file; });
}

bool is_pose_alike(const NamedPose& one, const NamedPose& other) {
  const auto is_delta_alike = [](const Delta& a, const Delta& b) {
    return a.channel == b.channel && a.value == b.value && a.name == b.name;
  };
  return one.event == other.event && one.sound == other.sound &&
         std::ranges::equal(one.deltas, other.deltas, is_delta_alike);
}

const NamedPose& lent_pose(const Party& lender, const std::string& id) {
  return lender.character.poses[lender.numbering.index(Kind::pose, id)];
}

// One of the lender's channels that a clip moves.
struct MovedChannel {
  Channel channel;
  bool has_track = false;
  bool is_always_set = false;  // by every step of some sequence
  bool is_lost = false;
};
using MovedChannels = std::map<std::uint32_t, MovedChannel>;  // by its index

// By their channels' indices. A step's own changes take the place of its pose's.
std::map<std::uint32_t, const Delta*> deltas_of(const Party& lender, const Step& step) {
  std::map<std::uint32_t, const Delta*> deltas;
  const auto add = [&](const Pose& pose) {
    for (const Delta& delta : pose) {
      if (lender.numbering.has_owner(delta.channel)) {
        deltas[channel_index(lender.numbering, delta.channel)] = &delta;
      }
    }
  };
  if (!step.pose.empty()) {
    add(lent_pose(lender, step.pose).deltas);
  }
  add(step.changes);
  return deltas;
}

void add_moved_channels(const Borrowing& loan, const Sequence& sequence, MovedChannels& moved) {
  std::map<std::uint32_t, std::size_t> step_counts;
  for (const Step& step : sequence.steps) {
    for (const auto& [index, delta] : deltas_of(loan.from, step)) {
      MovedChannel& entry = moved[index];
      entry.channel = delta->channel;
      entry.is_always_set |= ++step_counts[index] == sequence.steps.size();
      entry.is_lost |= !borrowed_delta(loan, *delta);
    }
  }
}

// A channel is left out as a whole if any of its values finds no place.
MovedChannels moved_channels(const Borrowing& loan, const Clip& clip) {
  MovedChannels moved;
  for (const Track& track : clip.tracks) {
    if (loan.from.numbering.has_owner(track.channel)) {
      moved[channel_index(loan.from.numbering, track.channel)] = {
          .channel = track.channel, .has_track = true, .is_lost = !borrowed_track(loan, track)};
    }
  }
  for (const Sequence& sequence : clip.sequences) {
    if (!sequence.muted && sequence.weight != 0) {
      add_moved_channels(loan, sequence, moved);
    }
  }
  return moved;
}

// Sequences set out from the lender's rest value, so a track holds that if the borrower's differs.
void add_rest_track(const Borrowing& loan, MovedChannel& moved, std::vector<Track>& tracks) {
  const Property property = moved.channel.property;
  if (moved.is_lost || moved.has_track || is_relative_to_bone(property) ||
      (moved.is_always_set && blending_of(property) == Blending::choice)) {
    return;
  }
  const std::optional<Track> track =
      borrowed_track(loan, {moved.channel, {loan.from.rest_key(moved.channel)}});
  if (!track) {
    moved.is_lost = true;
    return;
  }
  const Key own = loan.to.rest_key(track->channel);
  if (own.value != track->keys[0].value || own.name != track->keys[0].name) {
    tracks.push_back(*track);
  }
}

bool is_kept(const Borrowing& loan, const MovedChannels& moved, const Channel& channel) {
  if (!loan.from.numbering.has_owner(channel)) {
    return false;
  }
  const auto found = moved.find(channel_index(loan.from.numbering, channel));
  return found == moved.end() || !found->second.is_lost;
}

Pose borrowed_deltas(const Borrowing& loan, const MovedChannels& moved, const Pose& pose) {
  Pose kept;
  for (const Delta& delta : pose) {
    if (const std::optional<Delta> own = borrowed_delta(loan, delta);
        own && is_kept(loan, moved, delta.channel)) {
      kept.push_back(*own);
    }
  }
  return kept;
}

void borrow_step(Borrowing& loan, const MovedChannels& moved, Step& step) {
  step.changes = borrowed_deltas(loan, moved, step.changes);
  if (!step.pose.empty()) {
    NamedPose pose = lent_pose(loan.from, step.pose);
    pose.deltas = borrowed_deltas(loan, moved, pose.deltas);
    pose.sound = adopt_sound(loan, pose.sound);
    step.pose = adopt(loan.poses, std::move(pose), is_pose_alike);
  }
}

std::string unmatched_line(const Party& lender, const Clip& clip, const Channel& channel) {
  const Kind owner = owner_of(channel.property).value_or(Kind::bone);
  const auto index = static_cast<int>(lender.numbering.index(owner, channel.target));
  return clip.name + ": " + std::string(name_of(channel.property)) + " of " +
         std::string(name_of(owner)) + " " + std::string(lender.rig.name(owner, index));
}

Clip borrowed_clip(Borrowing& loan, const Clip& lent, std::vector<std::string>& unmatched) {
  MovedChannels moved = moved_channels(loan, lent);
  Clip clip = lent;
  clip.tracks.clear();
  for (const Track& track : lent.tracks) {
    if (const std::optional<Track> own = borrowed_track(loan, track);
        own && is_kept(loan, moved, track.channel)) {
      clip.tracks.push_back(*own);
    }
  }
  for (auto& [index, entry] : moved) {
    add_rest_track(loan, entry, clip.tracks);
    if (entry.is_lost) {
      unmatched.push_back(unmatched_line(loan.from, lent, entry.channel));
    }
  }
  for (Sequence& sequence : clip.sequences) {
    for (Step& step : sequence.steps) {
      borrow_step(loan, moved, step);
    }
  }
  for (Cue& cue : clip.cues) {
    cue.sound = adopt_sound(loan, cue.sound);
  }
  return clip;
}

}  // namespace

Borrowed borrow_clips(Character& character, const Character& lender) {
  Borrowing loan = {Party(lender), Party(character), {}, character.poses, character.sounds};
  loan.bones = find_namesakes(loan.from.rig.data(), loan.to.rig.data());
  Borrowed borrowed;
  std::vector<Clip> clips;
  clips.reserve(lender.clips.size());
  for (const Clip& clip : lender.clips) {
    clips.push_back(borrowed_clip(loan, clip, borrowed.unmatched));
  }
  for (const Blend& blend : lender.blends) {
    borrowed.unmatched.push_back(blend.name + ": a blend, which needs its own rig's parameters");
  }

  // Only now, since the loan points into the character.
  character.poses = std::move(loan.poses);
  character.sounds = std::move(loan.sounds);
  for (Clip& clip : clips) {
    const auto own = std::ranges::find(character.clips, clip.name, &Clip::name);
    const auto has_its_name = [&](const Blend& blend) { return blend.name == clip.name; };
    if (own != character.clips.end() || std::erase_if(character.blends, has_its_name) > 0) {
      borrowed.replaced.push_back(clip.name);
    }
    (own != character.clips.end() ? *own : character.clips.emplace_back()) = std::move(clip);
  }
  return borrowed;
}

}  // namespace pliant
