// The timelines of attachments: deforms, and sequences of frames.
#include <algorithm>
#include <array>
#include <cmath>

#include "formats/shape_keys.hpp"
#include "formats/spine/timelines.hpp"

namespace pliant::spine {
namespace {

std::vector<Vec2> offsets_of(JsonReader key, const Attachment& attachment) {
  const std::vector<float> numbers = numbers_of(key, "vertices");
  const std::size_t skipped = given(key, "offset") ? key.at("offset").integer(0, 1 << 30) : 0;
  const auto number = [&](std::size_t index) {
    return index >= skipped && index - skipped < numbers.size() ? numbers[index - skipped] : 0;
  };
  std::vector<Vec2> offsets;
  offsets.reserve(attachment.file_influences.size());
  for (const std::size_t influence : attachment.file_influences) {
    offsets.push_back({number(2 * influence), -number(2 * influence + 1)});
  }
  return offsets;
}

// Each key's shape is a deform, whose weight rises from the key before and falls to the next.
void read_deform(JsonReader timeline, const Attachment& attachment, Reading& reading, Clip& clip) {
  Geometry& geometry = reading.character.geometries[attachment.geometry];
  const std::vector<JsonReader> frames = timeline.items();
  reading.offsets.add(std::uint64_t{frames.size()} * attachment.file_influences.size());
  std::vector<std::string> shapes;
  std::vector<Key> ways;  // from 0 at each key to 1 at the next
  for (const JsonReader frame : frames) {
    shapes.push_back(deform_for(offsets_of(frame, attachment), geometry));
    ways.push_back({number_or(frame, "time")});
    clip.duration = std::max(clip.duration, ways.back().time);
  }
  for (std::size_t i = 0; i + 1 < frames.size(); ++i) {
    set_curve(ways[i], {ways[i + 1].time, 1}, frames[i], 0, 1, reading.version);
  }

  for (const std::string& shape : std::set(shapes.begin(), shapes.end())) {
    const auto weight_at = [&](std::size_t i) {
      return i < shapes.size() && shapes[i] == shape ? 1.0F : 0.0F;
    };
    std::vector<Key> keys;
    for (std::size_t i = 0; !shape.empty() && i < shapes.size(); ++i) {
      if (weight_at(i - 1) + weight_at(i) + weight_at(i + 1) > 0) {
        Key& key = keys.emplace_back(ways[i]);
        key.value = weight_at(i);
        key.leave.y *= weight_at(i + 1) - key.value;
        key.arrive.y *= weight_at(i + 1) - key.value;
      }
    }
    start_from({}, keys);
    add_track(clip, {{shape, Property::weight}, std::move(keys)});
  }
}

enum class FrameMode : std::uint8_t {
  hold,
  once,
  loop,
  ping_pong,
  once_back,
  loop_back,
  ping_pong_back
};

int frame_after(int steps, FrameMode mode, int count) {
  const int there_and_back = std::max(2 * count - 2, 1);
  const auto bounced = [&](int step) {
    return std::min(step % there_and_back, there_and_back - step % there_and_back);
  };
  switch (mode) {
    case FrameMode::loop:
      return steps % count;
    case FrameMode::ping_pong:
      return bounced(steps);
    case FrameMode::once_back:
      return std::max(count - 1 - steps, 0);
    case FrameMode::loop_back:
      return count - 1 - steps % count;
    case FrameMode::ping_pong_back:
      return bounced(steps + count - 1);
    default:
      return std::min(steps, count - 1);
  }
}

// When each frame starts to show, as keys of its number.
std::vector<Key> frame_keys(JsonReader timeline, int count, float duration, Tally& tally) {
  static constexpr auto modes = std::to_array<std::string_view>(
      {"hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse"});
  constexpr int most_steps = 100'000;
  const std::vector<JsonReader> frames = timeline.items();
  std::vector<Key> keys;
  float delay = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const auto mode = static_cast<FrameMode>(choice_or_first(frames[i], "mode", modes));
    const int first = given(frames[i], "index") ? frames[i].at("index").integer(0, most_steps) : 0;
    const float start = number_or(frames[i], "time");
    const float end = i + 1 < frames.size() ? number_or(frames[i + 1], "time") : duration;
    delay = number_or(frames[i], "delay", delay);
    const bool moves = mode != FrameMode::hold && delay > 0;
    for (int step = 0; step == 0 || (moves && step < most_steps && start + step * delay < end);
         ++step) {
      tally.add(1);
      keys.push_back(
          {start + step * delay, static_cast<float>(frame_after(first + step, mode, count))});
    }
  }
  return keys;
}

// The last of the keys that is due at a time; null before the first.
const Key* key_at(const std::vector<Key>& keys, float time) {
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  return next == keys.begin() ? nullptr : &*(next - 1);
}

// Wherever the slot shows the attachment, it shows the variant of the frame that is due.
void show_frames(const std::vector<Key>& frames, const Part& part, const std::string& name,
                 Clip& clip) {
  const Channel channel = {part.id, Property::variant};
  const auto track = std::ranges::find(clip.tracks, channel, &Track::channel);
  const std::vector<Key> shown =
      track != clip.tracks.end() ? track->keys : std::vector<Key>{{.name = part.variant}};
  std::set<float> times;
  for (const std::vector<Key>* keys : {&shown, &frames}) {
    std::ranges::transform(*keys, std::inserter(times, times.end()), &Key::time);
  }
  Track merged = {channel};
  for (const float time : times) {
    const Key* variant = key_at(shown, time);
    const Key* frame = key_at(frames, time);
    if (variant != nullptr) {
      const bool is_framed = frame != nullptr && variant->name == name;
      merged.keys.push_back({.time = time,
                             .name = is_framed ? frame_variant(name, static_cast<int>(frame->value))
                                               : variant->name});
    }
  }
  add_track(clip, std::move(merged));
}

void read_frames(JsonReader timeline, const AttachmentKey& key, Reading& reading, Clip& clip) {
  const Attachment& keyed = reading.attachments.at(key);
  const Part& part = *std::ranges::find(reading.character.parts, std::get<1>(key), &Part::id);
  for (const auto& [other_key, other] : reading.attachments) {
    if ((&other == &keyed || other.keyed_as == &keyed) && other.frames.count > 0) {
      show_frames(frame_keys(timeline, other.frames.count, clip.duration, reading.frame_keys), part,
                  std::get<2>(other_key), clip);
    }
  }
}

}  // namespace

void read_attachment_timelines(JsonReader animation, Reading& reading, Clip& clip) {
  const bool has_only_deforms = reading.version < Version::v4_1;
  std::vector<std::pair<JsonReader, AttachmentKey>> sequences;
  const auto read_timelines = [&](const AttachmentKey& key, JsonReader json) {
    const auto attachment = reading.attachments.find(key);
    if (attachment == reading.attachments.end()) {
      throw json.error("keys an attachment that the skeleton doesn't have", "export it again");
    }
    const std::optional<JsonReader> deform = has_only_deforms ? json : given(json, "deform");
    if (deform && !attachment->second.meshes.empty()) {
      read_deform(*deform, attachment->second, reading, clip);
    }
    if (const auto sequence = has_only_deforms ? std::nullopt : given(json, "sequence")) {
      sequences.emplace_back(*sequence, key);
      for (const JsonReader frame : sequence->items()) {
        clip.duration = std::max(clip.duration, number_or(frame, "time"));
      }
    }
  };
  for (const auto& [skin, slots] :
       members_of(animation, has_only_deforms ? "deform" : "attachments")) {
    for (const auto& [slot, attachments] : slots.members()) {
      for (const auto& [name, json] : attachments.members()) {
        read_timelines({std::string(skin), std::string(slot), std::string(name)}, json);
      }
    }
  }
  // Frames run on to the clip's end, which is only known now.
  for (const auto& [timeline, key] : sequences) {
    read_frames(timeline, key, reading, clip);
  }
}

}  // namespace pliant::spine
