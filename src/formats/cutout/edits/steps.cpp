// Says a character's clips as frames.
#include <algorithm>
#include <cmath>

#include "character/json/document.hpp"
#include "character/sequences.hpp"
#include "formats/cutout/edits/terms.hpp"
#include "formats/cutout/read/amendments.hpp"

namespace pliant::cutout {
namespace {

constexpr double millisecond = 0.001;

bool is_switches(const Sequence& sequence) { return sequence.name == switches_name; }

bool has_owner(const Channel& channel, const Character& character) {
  const std::optional<Kind> kind = owner_of(channel.property);
  const auto lacks = [&](Kind wanted, const auto& things) {
    return kind == wanted && find_by_id(things, channel.target) == nullptr;
  };
  return !lacks(Kind::bone, character.bones) && !lacks(Kind::part, character.parts) &&
         !lacks(Kind::outfit, character.outfits);
}

Pose owned_deltas(Pose pose, const Character& character) {
  std::erase_if(pose, [&](const Delta& delta) { return !has_owner(delta.channel, character); });
  return pose;
}

// What the reader adds to a clip's frames, as text to compare, for all that `character` still has.
std::string amendments_of(const Clip& clip, const Character& character) {
  Character holder = {.clips = {{.tracks = clip.tracks}}};
  Clip& amendments = holder.clips[0];
  std::erase_if(amendments.tracks,
                [&](const Track& track) { return !has_owner(track.channel, character); });
  for (const Sequence& sequence : clip.sequences) {
    if (is_switches(sequence)) {
      for (Step& step : amendments.sequences.emplace_back(sequence).steps) {
        step.changes = owned_deltas(step.changes, character);
      }
    }
  }
  return character_to_json(holder, {});
}

// The reader ends a short track with two steps that rest. False if it has none.
bool drop_resting_steps(std::vector<Step>& steps) {
  const auto pair = std::ranges::adjacent_find(steps, [](const Step& first, const Step& second) {
    return first.duration == 0 && second.ease == Ease::step && second.pose.empty() &&
           second.changes.empty();
  });
  if (pair == steps.end()) {
    return false;
  }
  steps.erase(pair, pair + 2);
  return true;
}

bool can_override(Property property) {
  return property == Property::worn || property == Property::attached ||
         property == Property::flip_x || property == Property::flip_y;
}

// A step that must not play its pose's sound was read with that pose's deltas as its own.
void name_silenced_pose(Step& step, const Translation& translation) {
  const Character& character = translation.terms.character;
  const Settings changes = settings_of(step.changes);
  for (const NamedPose& pose : translation.read.poses) {
    if (pose.sound.empty() || find_by_id(character.poses, pose.id) == nullptr) {
      continue;
    }
    const Settings own = settings_of(owned_deltas(pose.deltas, character));
    const auto is_added = [&](const ChannelKey& key) {
      return can_override(key.second) && !own.contains(key);
    };
    if (!own.empty() && std::ranges::all_of(changed_channels(own, changes), is_added)) {
      step.pose = pose.id;
      std::erase_if(step.changes, [&](const Delta& delta) {
        return own.contains({delta.channel.target, delta.channel.property});
      });
      return;
    }
  }
}

// Leaves the step only the changes that a frame can hold, and makes a pose for the others.
void move_changes_to_pose(Step& step, std::string name, bool has_overrides, Terms& terms) {
  std::vector<NamedPose>& poses = terms.character.poses;
  const Settings named = settings_of(Step{step.pose}, terms.character);
  Settings wanted = settings_of(step, terms.character);
  step.changes.clear();
  for (const ChannelKey& key : changed_channels(named, wanted)) {
    if (has_overrides && can_override(key.second) && !named.contains(key)) {
      step.changes.push_back(wanted.extract(key).mapped());
    }
  }
  if (is_same_pose(named, wanted)) {
    return;
  }
  for (const auto& [made, origin] : terms.origins) {
    if (origin == step.pose && is_same_pose(settings_of(find_by_id(poses, made)->deltas), wanted)) {
      step.pose = made;
      return;
    }
  }
  while (find_by_id(poses, name) != nullptr) {
    name += "'";
  }
  const NamedPose* origin = find_by_id(poses, step.pose);
  poses.push_back({name, pose_from(wanted), "", origin != nullptr ? origin->sound : ""});
  terms.origins[name] = std::exchange(step.pose, name);
}

void add_pose_cues(const Sequence& sequence, const Character& character, std::vector<Cue>& cues) {
  double time = 0;
  for (const Step& step : sequence.steps) {
    const NamedPose* pose = find_by_id(character.poses, step.pose);
    if (pose != nullptr && !pose->sound.empty() && !sequence.muted && sequence.weight != 0) {
      cues.push_back({.time = static_cast<float>(time), .sound = pose->sound});
    }
    time += step.duration;
  }
}

void keep_only_sounds(Clip& clip, Losses& losses) {
  for (const Cue& cue : clip.cues) {
    if (!cue.event.empty()) {
      losses.add("events are left out", cue.event);
    }
    if (!cue.sound.empty() && cue.volume != 1) {
      losses.add("a sound plays at full volume", cue.sound);
    }
  }
  std::erase_if(clip.cues, [](const Cue& cue) { return cue.sound.empty(); });
}

void note_loop(const Clip& clip, Losses& losses) {
  if (clip.loop == LoopMode::once) {
    losses.add("a clip that plays once needs loop=False in the script", clip.name);
  } else if (clip.loop == LoopMode::ping_pong) {
    losses.add(
        "a clip that plays there and back needs PlayMode.PING_PONG in the script, where its last "
        "frame blends to its first",
        clip.name);
  }
}

void make_track(Clip& clip, std::size_t index, double duration, Translation& translation) {
  Sequence& sequence = clip.sequences[index];
  const bool rests = drop_resting_steps(sequence.steps);
  if (!rests && is_playing(sequence) && length_of(sequence) < duration - millisecond) {
    translation.losses.add("a sequence that is shorter than its clip ends, and doesn't repeat",
                           clip.name);
  }
  add_pose_cues(sequence, translation.terms.character, clip.cues);
  for (std::size_t i = 0; i < sequence.steps.size(); ++i) {
    Step& step = sequence.steps[i];
    if (step.changes.empty()) {
      continue;
    }
    if (step.pose.empty()) {
      name_silenced_pose(step, translation);
    }
    move_changes_to_pose(step, clip.name + " " + std::to_string(i + 1), index == 0,
                         translation.terms);
  }
}

bool make_animation(Clip& clip, Translation& translation) {
  const Clip* found = find_by_id(translation.read.clips, clip.name);
  const Clip old = found != nullptr ? *found : Clip();
  if (amendments_of(clip, translation.whole) != amendments_of(old, translation.whole)) {
    return false;
  }
  clip.tracks.clear();
  std::erase_if(clip.sequences, is_switches);
  const double duration = duration_of(clip);
  keep_only_sounds(clip, translation.losses);
  for (std::size_t i = 0; i < clip.sequences.size(); ++i) {
    make_track(clip, i, duration, translation);
  }
  const auto first = std::ranges::find_if(clip.sequences, is_playing);
  if (std::ranges::count_if(clip.sequences, is_playing) == 1 && first->weight != 1) {
    translation.losses.add("a sequence that plays alone has weight 1", clip.name);
  }
  if (clip.loop != old.loop) {
    note_loop(clip, translation.losses);
  }
  const double length = played_length(clip);
  return clip.duration == 0 || clip.duration == old.duration || length == 0 ||
         std::abs(clip.duration - length) < millisecond;
}

}  // namespace

bool is_playing(const Sequence& sequence) { return !sequence.muted && length_of(sequence) > 0; }

double played_length(const Clip& clip) {
  double longest = 0;
  for (const Sequence& sequence : clip.sequences) {
    longest = std::max(longest, sequence.muted ? 0 : length_of(sequence));
  }
  return longest;
}

bool make_frames(Translation& translation) {
  return std::ranges::all_of(translation.terms.character.clips,
                             [&](Clip& clip) { return make_animation(clip, translation); });
}

}  // namespace pliant::cutout
