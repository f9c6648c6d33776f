// Edits the tracks and frames of animations.json.
#include <algorithm>
#include <cmath>

#include "character/sequences.hpp"
#include "formats/cutout/eases.hpp"
#include "formats/cutout/edits/editing.hpp"

namespace pliant::cutout {
namespace {

// For each step, the old one that it was, if any. Those before and after an insertion or a deletion
// are told by their poses, so that each keeps its own frame with its unknown keys.
std::vector<std::optional<std::size_t>> old_steps_of(const std::vector<Step>& before,
                                                     const std::vector<Step>& now) {
  const std::size_t most = std::min(before.size(), now.size());
  std::size_t head = 0;
  while (head < most && before[head].pose == now[head].pose) {
    ++head;
  }
  std::size_t tail = 0;
  while (head + tail < most && before.rbegin()[tail].pose == now.rbegin()[tail].pose) {
    ++tail;
  }
  std::vector<std::optional<std::size_t>> olds(now.size());
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (i + tail >= now.size()) {
      olds[i] = i + before.size() - now.size();
    } else if (i + tail < before.size()) {
      olds[i] = i;
    }
  }
  return olds;
}

// Whether the format's flip of the step, about each root joint, is one about the canvas's middle.
bool flips_about_middle(const Step& step, Property flip, const Character& character) {
  const Property axis = flip == Property::flip_x ? Property::x : Property::y;
  const Settings settings = settings_of(step, character);
  const auto side =
      static_cast<float>(axis == Property::x ? character.canvas.width : character.canvas.height);
  return std::ranges::all_of(character.bones, [&](const Bone& bone) {
    const float place = axis == Property::x ? bone.rest.x : bone.rest.y;
    return !bone.parent.empty() ||
           (std::abs(2 * place - side) <= 1 && !settings.contains({bone.id, axis}));
  });
}

void edit_flip(const Step& step, Property flip, bool is_on, Json& frame, Editing& editing) {
  const char* key = flip == Property::flip_x ? "flip_h" : "flip_v";
  erase_member(frame, key);
  if (is_on) {
    slot(frame, key) = true;
  }
  if (is_on && !flips_about_middle(step, flip, editing.now.character)) {
    editing.losses.add("a frame flips about the root joint, not about the canvas's middle");
  }
}

void edit_overrides(const Pose& before, const Step& step, Json& frame, Editing& editing) {
  const Settings now = settings_of(step.changes);
  for (const ChannelKey& channel : changed_channels(settings_of(before), now)) {
    const auto& [target, property] = channel;
    const std::optional<bool> on =
        now.contains(channel) ? std::optional(now.at(channel).value >= 0.5F) : std::nullopt;
    if (property == Property::worn || property == Property::attached) {
      set_toggle(frame, property == Property::worn ? "overlays" : "attachments", target, on);
    } else {
      edit_flip(step, property, on.value_or(false), frame, editing);
    }
    if (editing.is_attached) {
      editing.losses.add("an attachment's own flips and overlays have no effect");
    }
  }
}

void edit_frames(const std::vector<Step>& before, const std::vector<Step>& now, Json& list,
                 Editing& editing) {
  JsonArray& frames = as_array(list);
  const JsonArray old_frames = std::exchange(frames, JsonArray(now.size(), JsonObject()));
  const std::vector<std::optional<std::size_t>> olds = old_steps_of(before, now);
  const auto arrival = [](const std::vector<Step>& steps, std::optional<std::size_t> index) {
    return index ? steps[(*index + steps.size() - 1) % steps.size()].ease : Ease::linear;
  };
  for (std::size_t i = 0; i < now.size(); ++i) {
    const std::optional<std::size_t> old = olds[i];
    if (old && *old < old_frames.size()) {
      frames[i] = old_frames[*old];
    }
    if (!old || now[i].pose != before[*old].pose) {
      slot(frames[i], "pose") = now[i].pose.empty() ? "neutral" : now[i].pose;
    }
    if (!old || now[i].duration != before[*old].duration) {
      slot(frames[i], "ms") = std::lround(now[i].duration * 1000);
    }
    const auto* ease = std::ranges::find(named_eases, arrival(now, i), &NamedEase::ease);
    if (arrival(now, i) != arrival(before, old) && ease != named_eases.end()) {
      slot(frames[i], "ease") = ease->name;
    }
    edit_overrides(old ? before[*old].changes : Pose(), now[i], frames[i], editing);
  }
}

void edit_track(const Sequence& old, const Sequence& sequence, bool has_weight, Json& track,
                Editing& editing) {
  if (!sequence.steps.empty() || !old.steps.empty()) {
    edit_frames(old.steps, sequence.steps, slot(track, "frames"), editing);
  }
  if (sequence.name != old.name) {
    slot(track, "name") = sequence.name;
  }
  // A track that plays alone is read with weight 1, and one of no length as muted.
  if (has_weight && sequence.weight != number_or(JsonReader(track), "weight", 1)) {
    slot(track, "weight") = sequence.weight;
  }
  if (length_of(sequence) > 0 && sequence.muted != flag_or(JsonReader(track), "muted")) {
    slot(track, "muted") = sequence.muted;
  }
}

bool has_tracks(const Json& animation) {
  const Json* tracks = member(animation, "tracks");
  return tracks != nullptr && *tracks != Json();
}

bool needs_tracks(const Clip& clip) {
  return clip.sequences.size() != 1 || !clip.sequences[0].name.empty() ||
         (clip.sequences[0].muted && length_of(clip.sequences[0]) > 0);
}

void edit_animation(const Clip& before, const Clip& now, Json& json, Editing& editing) {
  const auto old = [&](std::size_t i) {
    return i < before.sequences.size() ? before.sequences[i] : Sequence();
  };
  if (!has_tracks(json) && !needs_tracks(now)) {
    if (std::holds_alternative<JsonObject>(json.data)) {
      edit_track(old(0), now.sequences[0], false, json, editing);
    } else {
      edit_frames(old(0).steps, now.sequences[0].steps, json, editing);
    }
    return;
  }
  if (!has_tracks(json)) {
    const JsonArray* frames = first_frames(json);
    const Json first = JsonObject{{"frames", frames != nullptr ? *frames : JsonArray()}};
    erase_member(json, "frames");
    slot(json, "tracks") = JsonArray(1, first);
  }
  JsonArray& tracks = as_array(slot(json, "tracks"));
  tracks.resize(now.sequences.size(), JsonObject());
  const bool several_play = std::ranges::count_if(now.sequences, is_playing) > 1;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const Sequence& sequence = now.sequences[i];
    const bool has_weight =
        (several_play && is_playing(sequence)) || sequence.weight != old(i).weight;
    edit_track(old(i), sequence, has_weight, tracks[i], editing);
  }
}

}  // namespace

JsonArray* first_frames(Json& animation) {
  Json* frames = &animation;
  if (has_tracks(animation)) {
    JsonArray& tracks = as_array(slot(animation, "tracks"));
    frames = tracks.empty() ? nullptr : member(tracks[0], "frames");
  } else if (Json* own = member(animation, "frames")) {
    frames = own;
  }
  return frames != nullptr ? std::get_if<JsonArray>(&frames->data) : nullptr;
}

void edit_animations(Editing& editing) {
  const Character& before = editing.before.character;
  Json& animations = editing.documents.animations;
  for (const Clip& old : before.clips) {
    if (find_by_id(editing.now.character.clips, old.name) == nullptr) {
      erase_member(animations, old.name);
    }
  }
  for (const Clip& clip : editing.now.character.clips) {
    const Clip* found = find_by_id(before.clips, clip.name);
    const Clip old = found != nullptr ? *found : Clip();
    Json& json = slot(animations, clip.name);
    edit_animation(old, clip, json, editing);
    edit_sounds(old, clip, json, editing);
  }
}

}  // namespace pliant::cutout
