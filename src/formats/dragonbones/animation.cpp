// Animations, and the timelines of slots, IK and the draw order.
#include "formats/dragonbones/animation.hpp"

#include <cmath>

namespace pliant::dragonbones {
namespace {

Timing timing_of(JsonReader json, const Reading& reading) {
  constexpr int most_rounds = 100;
  const double own_rate = loose_number(reading.json, "frameRate");
  const double scale = loose_number(json, "scale", 1);
  if (scale <= 0) {
    throw json.at("scale").error("is not above 0", "give the animation a speed");
  }
  const int frames = std::max(whole_or(json, "duration", 1, 0, most_frames), 1);
  // A single frame is a pose, and plays once whatever it says.
  const double times = frames > 1 ? loose_number(json, "playTimes", 1) : 1;
  if (times > most_rounds) {
    reading.lose("an animation that plays over 100 times loops for ever", name_or_default(json));
  }
  const bool loops = times < 1 || times > most_rounds;
  return {frames, loops ? 1 : static_cast<int>(times), loops,
          scale / (own_rate > 0 ? own_rate : reading.project.frame_rate)};
}

void read_display_frames(JsonReader json, const Slot& slot, Animation& animation,
                         Reading& reading) {
  const Timeline timeline =
      read_timeline(json, json.find("displayFrame") ? "displayFrame" : "frame", animation.timing,
                    Tweens::ignored, reading.project.losses);
  std::vector<Showing>& showings = animation.directions[&slot].showings;
  showings.clear();
  std::vector<Key> keys;
  for (const auto& [index, key] : timeline.stops) {
    const JsonReader frame = timeline.frames[index].json;
    const int display = whole_or(frame, frame.find("value") ? "value" : "displayIndex", 0,
                                 -most_frames, most_frames);
    showings.push_back({key.time, display});
    if (keys.empty() || keys.back().name != slot.variant(display)) {
      keys.push_back({.time = key.time, .name = slot.variant(display)});
    }
  }
  const Channel channel = {slot.name, Property::variant};
  std::vector<Track>& tracks = animation.clip.tracks;
  std::erase_if(tracks, [&](const Track& track) { return track.channel == channel; });
  if (keys.size() > 1 || (!keys.empty() && keys[0].name != slot.variant(slot.rest_display))) {
    tracks.push_back({channel, std::move(keys)});
  }
  for (const Frame& frame : timeline.frames) {
    read_actions(frame, {slot.bone, slot.name}, animation, reading);
  }
}

void read_color_frames(JsonReader json, const Part& part, Animation& animation, Losses& losses) {
  static constexpr auto channels = std::to_array<std::pair<Property, float Color::*>>({
      {Property::red, &Color::red},
      {Property::green, &Color::green},
      {Property::blue, &Color::blue},
      {Property::opacity, &Color::opacity},
  });
  const bool is_split = json.find("colorFrame").has_value();
  const Timeline timeline = read_timeline(json, is_split ? "colorFrame" : "frame", animation.timing,
                                          Tweens::followed, losses);
  std::vector<Color> colors;
  for (const Frame& frame : timeline.frames) {
    const bool has_value = is_split && frame.json.find("value");
    colors.push_back(color_of(given(frame.json, has_value ? "value" : "color"), part.id, losses));
  }
  for (const auto& [property, member] : channels) {
    std::vector<float> values(colors.size());
    std::ranges::transform(colors, values.begin(), member);
    set_track(animation.clip, {part.id, property}, timeline, values, part.color.*member);
  }
}

void read_slot_timelines(JsonReader json, Animation& animation, Reading& reading) {
  const Slot* slot = find_by_id(reading.slots, text_or(json, "name"));
  if (slot == nullptr) {
    reading.lose(unknown_target, text_or(json, "name"));
    return;
  }
  read_display_frames(json, *slot, animation, reading);
  read_color_frames(json, reading.character.parts[slot - reading.slots.data()], animation,
                    reading.project.losses);
}

void read_ik_timeline(JsonReader json, Animation& animation, const Reading& reading) {
  const Character& character = reading.character;
  const Constraint* ik = find_by_id(character.constraints, text_or(json, "name"));
  if (ik == nullptr) {
    reading.lose(unknown_target, text_or(json, "name"));
    return;
  }
  const auto frames = [&](Tweens tweens) {
    return read_timeline(json, "frame", animation.timing, tweens, reading.project.losses);
  };
  const Timeline timeline = frames(Tweens::followed);
  std::vector<float> mixes;
  std::vector<float> bends;
  for (const Frame& frame : timeline.frames) {
    mixes.push_back(static_cast<float>(loose_number(frame.json, "weight", 1)));
    bends.push_back(bend_of(frame.json, *ik, character));
  }
  set_track(animation.clip, {ik->id, Property::mix}, timeline, mixes, ik->mix);
  set_track(animation.clip, {ik->id, Property::bend}, frames(Tweens::ignored), bends,
            std::get<Ik>(ik->rule).bend);
}

// For each slot, how many places it has moved. A frame has pairs of a slot's index and its move,
// and the other slots fill the gaps.
std::vector<float> depths_of(JsonReader frame, int count) {
  const std::vector<JsonReader> numbers = items_of(frame, "zOrder");
  std::vector<std::optional<int>> places(count);
  std::set<int> taken;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    const int slot = numbers[i].integer(0, count - 1);
    const int place =
        std::clamp(slot + numbers[i + 1].integer(-most_frames, most_frames), 0, count - 1);
    places[slot] = place;
    taken.insert(place);
  }
  std::vector<float> depths;
  for (int slot = 0, gap = 0; slot < count; ++slot) {
    while (taken.contains(gap)) {
      ++gap;
    }
    const std::optional<int> place = places[slot];
    depths.push_back(static_cast<float>((place ? *place : gap++) - slot));
  }
  return depths;
}

void read_z_order(JsonReader json, Animation& animation, const Reading& reading) {
  const Timeline timeline =
      read_timeline(json, "frame", animation.timing, Tweens::ignored, reading.project.losses);
  const std::vector<Slot>& slots = reading.slots;
  std::vector<std::vector<float>> of_slot(slots.size());
  for (const Frame& frame : timeline.frames) {
    const std::vector<float> depths = depths_of(frame.json, static_cast<int>(slots.size()));
    for (std::size_t i = 0; i < slots.size(); ++i) {
      of_slot[i].push_back(depths[i]);
    }
  }
  for (std::size_t i = 0; i < slots.size(); ++i) {
    set_track(animation.clip, {slots[i].name, Property::depth}, timeline, of_slot[i], 0);
  }
}

void read_own_frames(JsonReader json, Animation& animation, Reading& reading) {
  int start = 0;
  for (const JsonReader frame : items_of(json, "frame")) {
    read_actions({frame, start}, {}, animation, reading);
    start = std::min(start + whole_or(frame, "duration", 1, 0, most_frames), most_frames + 1);
  }
}

Clip read_animation(JsonReader json, Reading& reading) {
  Animation animation = {timing_of(json, reading)};
  Clip& clip = animation.clip;
  clip.name = name_or_default(json);
  clip.duration = animation.timing.seconds(animation.timing.total_frames());
  clip.loop = animation.timing.loops ? LoopMode::loop : LoopMode::once;

  read_own_frames(json, animation, reading);
  for (const JsonReader timeline : items_of(json, "bone")) {
    read_bone_timelines(timeline, animation, reading);
  }
  for (const JsonReader timeline : items_of(json, "slot")) {
    read_slot_timelines(timeline, animation, reading);
  }
  for (const JsonReader timeline : items_of(json, "ffd")) {
    read_ffd(timeline, animation, reading);
  }
  for (const JsonReader timeline : items_of(json, "ik")) {
    read_ik_timeline(timeline, animation, reading);
  }
  if (const std::optional<JsonReader> timeline = given(json, "zOrder")) {
    read_z_order(*timeline, animation, reading);
  }
  key_props(animation, reading);
  std::ranges::stable_sort(clip.cues, {}, &Cue::time);

  if (!items_of(json, "timeline").empty() || !items_of(json, "animation").empty()) {
    reading.lose("the timelines that came after version 5.5 are left out", clip.name);
  }
  if (loose_number(json, "fadeInTime") > 0) {
    reading.lose("an animation's fadeInTime is left out", clip.name);
  }
  return std::move(clip);
}

}  // namespace

void read_animations(Reading& reading) {
  std::vector<Clip>& clips = reading.character.clips;
  for (const JsonReader json : items_of(reading.json, "animation")) {
    if (find_by_id(clips, name_or_default(json)) != nullptr) {
      reading.lose("a second animation of one name is left out", name_or_default(json));
    } else {
      clips.push_back(read_animation(json, reading));
    }
  }
  // The default animation goes first.
  if (const Clip* usual =
          clip_started_by(reading.json, "defaultActions", reading.character, reading)) {
    const auto place = clips.begin() + (usual - clips.data());
    std::rotate(clips.begin(), place, place + 1);
  }
}

}  // namespace pliant::dragonbones
