// Reads animations.json as clips of sequences.
#include <algorithm>

#include "character/check.hpp"
#include "character/text.hpp"
#include "formats/cutout/eases.hpp"
#include "formats/cutout/read/amendments.hpp"

namespace pliant::cutout {
namespace {

float in_seconds(double milliseconds) { return static_cast<float>(milliseconds / 1000); }

Ease read_ease(JsonReader frame, Losses& losses) {
  const std::string name = text_or(frame, "ease", "linear");
  const auto* found = std::ranges::find(named_eases, name, &NamedEase::name);
  if (found == named_eases.end()) {
    losses.add("an unknown ease is linear", name);
    return Ease::linear;
  }
  return found->ease;
}

Choices read_overrides(JsonReader frame, Reading& reading) {
  Choices overrides = {.overlays = toggles_of(frame, "overlays"),
                       .flip_x = flag_or(frame, "flip_h"),
                       .flip_y = flag_or(frame, "flip_v"),
                       .attached = toggles_of(frame, "attachments")};
  const auto note_missing = [&](const std::map<std::string, bool>& toggles, const auto& things) {
    for (const auto& [name, on] : toggles) {
      if (find_by_id(things, name) == nullptr) {
        reading.losses.add("frames name an overlay or an attachment that does not exist", name);
      }
    }
  };
  note_missing(overrides.overlays, reading.character.outfits);
  note_missing(overrides.attached, reading.character.props);
  note_evictions(overrides.overlays, reading);
  note_shown_attachments(overrides.attached, reading);
  return overrides;
}

Frame read_frame(JsonReader json, double start, Reading& reading) {
  static const Stance rest;
  Frame frame = {.pose = text_or(json, "pose", "neutral"),
                 .stance = &rest,
                 .start = start,
                 .length = number_or(json, "ms", 100),
                 .arrival = read_ease(json, reading.losses)};
  if (frame.length < 0 || in_seconds(start + frame.length) > max_magnitude) {
    throw json.error("lasts " + number_text(number_or(json, "ms", 100)) + " ms",
                     "use 0 or more, and under a million seconds in all");
  }
  if (const auto found = reading.stances.find(frame.pose); found != reading.stances.end()) {
    frame.stance = &found->second;
  } else {
    if (frame.pose != "neutral") {
      reading.losses.add("a frame whose pose does not exist shows the rest pose", frame.pose);
    }
    frame.pose.clear();
  }
  if (const auto sound = given(json, "sound")) {
    frame.sound =
        load_sound(reading.folder, sound->text(), reading.character.sounds, reading.losses);
  }
  if (!reading.role.attached) {
    frame.overrides = read_overrides(json, reading);
  }
  return frame;
}

Reel read_frames(const std::vector<JsonReader>& frames, Reading& reading) {
  Reel reel;
  for (const JsonReader frame : frames) {
    reel.frames.push_back(read_frame(frame, reel.length(), reading));
  }
  return reel;
}

std::vector<Reel> read_reels(JsonReader json, Reading& reading) {
  if (std::holds_alternative<JsonArray>(json.json().data)) {
    return {read_frames(json.items(), reading)};
  }
  if (!given(json, "tracks")) {
    return {read_frames(items_of(json, "frames"), reading)};
  }
  std::vector<Reel> reels;
  for (const JsonReader track : items_of(json, "tracks")) {
    Reel& reel = reels.emplace_back(read_frames(items_of(track, "frames"), reading));
    reel.name = text_or(track, "name");
    reel.weight = number_or(track, "weight", 1);
    reel.muted = flag_or(track, "muted");
  }
  return reels;
}

// A step that names a pose plays its sound. One that must not has the pose's deltas as its own.
Step step_in(const Frame& frame, bool may_sound, const Character& character) {
  const NamedPose* pose = find_by_id(character.poses, frame.pose);
  if (pose != nullptr && !pose->sound.empty() && !may_sound) {
    return {.changes = pose->deltas};
  }
  return {.pose = frame.pose};
}

Sequence sequence_of(const Reel& reel, const Animation& animation, const Character& character) {
  const auto plays = [](const Reel& it) { return !it.muted && it.length() > 0; };
  const bool is_alone = plays(reel) && std::ranges::count_if(animation.reels, plays) == 1;
  Sequence sequence = {.name = reel.name,
                       .weight = is_alone ? 1 : reel.weight,
                       .muted = reel.muted || reel.length() == 0};
  for (std::size_t i = 0; i < reel.frames.size(); ++i) {
    const Frame& frame = reel.frames[i];
    const bool may_sound = &reel == animation.reels.data() && !frame.sound && frame.length > 0;
    Step& step = sequence.steps.emplace_back(step_in(frame, may_sound, character));
    step.duration = in_seconds(frame.length);
    step.ease = reel.frames[(i + 1) % reel.frames.size()].arrival;
  }
  // A reel that ends early rests until the animation starts over.
  if (const double left = length_of(animation) - reel.length(); plays(reel) && left > 0) {
    sequence.steps.push_back(
        step_in(animation.loops ? reel.frames.front() : reel.frames.back(), false, character));
    sequence.steps.push_back({.duration = in_seconds(left), .ease = Ease::step});
  }
  return sequence;
}

// The sounds of the first reel that its steps don't play. It is heard even when it is muted.
void add_frame_cues(Clip& clip, const Animation& animation, const Character& character) {
  if (animation.reels.empty()) {
    return;
  }
  const bool is_baked = !clip.sequences[0].muted && clip.sequences[0].weight != 0;
  for (const Frame& frame : animation.reels[0].frames) {
    const NamedPose* pose = is_baked ? nullptr : find_by_id(character.poses, frame.pose);
    const std::string sound = frame.sound.value_or(pose != nullptr ? pose->sound : "");
    if (!sound.empty() && frame.length > 0 && frame.start < length_of(animation)) {
      clip.cues.push_back({.time = in_seconds(frame.start), .sound = sound});
    }
  }
}

void add_timeline_cues(Clip& clip, JsonReader json, double length, Reading& reading) {
  for (const JsonReader entry : items_of(json, "sounds")) {
    const std::string sound = load_sound(reading.folder, entry.at("path").text(),
                                         reading.character.sounds, reading.losses);
    const float start = std::max(number_or(entry, "start_ms"), 0.0F);
    if (number_or(entry, "duration_ms") > 0) {
      reading.losses.add("a sound with a duration plays once, not over and over", clip.name);
    }
    if (start > 0 && start >= length) {
      reading.losses.add("a sound that starts after its animation's end is left out", clip.name);
    } else if (!sound.empty()) {
      clip.cues.push_back({.time = in_seconds(start), .sound = sound});
    }
  }
}

Clip read_clip(const std::string& name, JsonReader json, Reading& reading) {
  Animation animation = {read_reels(json, reading), name != reading.role.once};
  const double length = length_of(animation);
  Clip clip = {.name = name, .loop = animation.loops ? LoopMode::loop : LoopMode::once};
  for (const Reel& reel : animation.reels) {
    clip.sequences.push_back(sequence_of(reel, animation, reading.character));
    if (reel.length() > length) {
      clip.duration = in_seconds(length);  // a muted reel doesn't count
    }
  }
  add_frame_cues(clip, animation, reading.character);
  if (std::holds_alternative<JsonObject>(json.json().data)) {
    add_timeline_cues(clip, json, length, reading);
  }
  if (reading.role.attached) {
    clip.cues.clear();
  }
  move_overrides_to_steps(clip, animation, reading);
  amend(clip, animation, reading);
  return clip;
}

}  // namespace

void read_animations(JsonReader root, Reading& reading) {
  for (const auto& [name, animation] : root.members()) {
    reading.character.clips.push_back(read_clip(std::string(name), animation, reading));
  }
}

}  // namespace pliant::cutout
