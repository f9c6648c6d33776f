// Edits the sounds of animations.json. A frame keeps its sound while that is heard at its start,
// and all others go on the timeline.
#include <algorithm>
#include <cmath>

#include "formats/cutout/edits/editing.hpp"

namespace pliant::cutout {
namespace {

constexpr double same_moment = 0.0005;  // seconds

// Removes the cue, if it is there.
bool take_cue(std::vector<Cue>& cues, double time, const std::string& sound) {
  const auto found = std::ranges::find_if(cues, [&](const Cue& cue) {
    return cue.sound == sound && std::abs(cue.time - time) <= same_moment;
  });
  if (found == cues.end()) {
    return false;
  }
  cues.erase(found);
  return true;
}

void edit_frame_sounds(const Clip& clip, JsonArray& frames, std::vector<Cue>& unplaced,
                       const Character& character) {
  double start = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const JsonReader frame(frames[i]);
    const NamedPose* pose = find_by_id(character.poses, text_or(frame, "pose", "neutral"));
    const std::string of_pose = pose != nullptr ? pose->sound : "";
    const std::string sound =
        given(frame, "sound") ? normal_path(text_or(frame, "sound")) : of_pose;
    const float duration = clip.sequences[0].steps[i].duration;
    const bool plays = find_by_id(character.sounds, sound) != nullptr && duration > 0 &&
                       start < played_length(clip) - same_moment;
    if (plays && !take_cue(unplaced, start, sound)) {
      erase_member(frames[i], "sound");
      if (!of_pose.empty()) {
        slot(frames[i], "sound") = "";
      }
    }
    start += duration;
  }
}

// An entry whose cue is gone takes another of its sound, and so keeps its unknown keys. One that
// was never heard stays as it is.
JsonArray edited_timeline(const JsonArray& entries, double old_length, std::vector<Cue> unplaced,
                          Editing& editing) {
  JsonArray timeline = entries;
  const auto sound_of = [](const Json& entry) {
    return normal_path(text_or(JsonReader(entry), "path"));
  };
  std::vector<Json*> stale;
  for (Json& entry : timeline) {
    const double start = std::max(double{number_or(JsonReader(entry), "start_ms")}, 0.0) / 1000;
    const bool was_heard =
        find_by_id(editing.before.character.sounds, sound_of(entry)) != nullptr &&
        (start == 0 || start < old_length - same_moment);
    if (!take_cue(unplaced, start, sound_of(entry)) && was_heard) {
      stale.push_back(&entry);
    }
  }
  for (Json* entry : stale) {
    const auto moved = std::ranges::find(unplaced, sound_of(*entry), &Cue::sound);
    if (moved == unplaced.end()) {
      *entry = Json();
    } else {
      slot(*entry, "start_ms") = std::lround(moved->time * 1000);
      unplaced.erase(moved);
    }
  }
  std::erase(timeline, Json());
  for (const Cue& cue : unplaced) {
    timeline.emplace_back(JsonObject{{"path", path_of_sound(cue.sound, editing)},
                                     {"start_ms", std::lround(cue.time * 1000)}});
  }
  return timeline;
}

}  // namespace

std::string path_of_sound(const std::string& id, Editing& editing) {
  if (find_by_id(editing.before.character.sounds, id) != nullptr) {
    return id;
  }
  return "sounds/" + editing.add_sound("sounds/", *find_by_id(editing.now.character.sounds, id));
}

void edit_sounds(const Clip& before, const Clip& now, Json& animation, Editing& editing) {
  if (editing.is_attached) {
    if (!now.cues.empty()) {
      editing.losses.add("an attachment's own sounds are left out", now.name);
    }
    return;
  }
  std::vector<Cue> unplaced = now.cues;
  if (JsonArray* frames = first_frames(animation)) {
    edit_frame_sounds(now, *frames, unplaced, editing.now.character);
  }
  for (const Cue& cue : unplaced) {
    if (cue.time > 0 && cue.time >= played_length(now)) {
      editing.losses.add("a sound at or after its clip's end is not played", now.name);
    }
  }
  Json* found = member(animation, "sounds");
  const JsonArray entries = found != nullptr && *found != Json() ? as_array(*found) : JsonArray();
  JsonArray timeline = edited_timeline(entries, played_length(before), unplaced, editing);
  if (timeline != entries) {
    if (std::holds_alternative<JsonArray>(animation.data)) {
      animation = JsonObject{{"frames", animation}};
    }
    slot(animation, "sounds") = std::move(timeline);
  }
}

}  // namespace pliant::cutout
