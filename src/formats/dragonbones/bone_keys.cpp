// A bone's timelines: the combined "frame" of older files, and the three of version 5.5.
#include <numbers>

#include "formats/dragonbones/animation.hpp"

namespace pliant::dragonbones {
namespace {

// A frame's rotation is reached the short way, unless the frame before asks for whole turns:
// clockwise if positive, and the first of them is that which gets there at all.
void unwind(std::vector<Angles>& angles, const Timeline& timeline, std::string_view turns_key) {
  for (std::size_t i = 1; i < angles.size(); ++i) {
    const double before = angles[i - 1].rotation;
    double& rotation = angles[i].rotation;
    double turns = loose_number(timeline.frames[i - 1].json, turns_key);
    if (turns == 0) {
      rotation = before + wrap_radians(rotation - before);
      continue;
    }
    if (turns > 0 ? rotation >= before : rotation <= before) {
      turns += turns > 0 ? -1 : 1;
    }
    rotation += 2 * std::numbers::pi * turns;
  }
}

// `after_last` is the rotation that the last frame tweens to.
void set_angles(const std::string& bone, const Timeline& timeline,
                const std::vector<Angles>& angles, double after_last, Clip& clip) {
  std::vector<float> rotations;
  std::vector<float> skews;
  for (const auto [rotation, skew] : angles) {
    rotations.push_back(to_degrees(rotation));
    skews.push_back(to_degrees(skew));
  }
  set_track(clip, {bone, Property::rotation}, keys_of(timeline, rotations, to_degrees(after_last)),
            0);
  set_track(clip, {bone, Property::shear_y}, timeline, skews, 0);
}

void read_rotate_frames(const std::string& bone, const Timeline& timeline, Clip& clip) {
  if (timeline.frames.empty()) {
    return;
  }
  std::vector<Angles> angles;
  angles.reserve(timeline.frames.size());
  for (const Frame& frame : timeline.frames) {
    angles.push_back({to_radians(loose_number(frame.json, "rotate")),
                      to_radians(loose_number(frame.json, "skew"))});
  }
  unwind(angles, timeline, "clockwise");
  const double last = angles.back().rotation;
  set_angles(bone, timeline, angles, last + wrap_radians(angles[0].rotation - last), clip);
}

void read_number_frames(Channel channel, const Timeline& timeline, std::string_view key, float rest,
                        Clip& clip) {
  std::vector<float> values;
  values.reserve(timeline.frames.size());
  for (const Frame& frame : timeline.frames) {
    values.push_back(static_cast<float>(loose_number(frame.json, key, rest)));
  }
  set_track(clip, std::move(channel), timeline, values, rest);
}

void read_combined_frames(const std::string& bone, const Timeline& timeline, Clip& clip) {
  static constexpr auto numbers = std::to_array<std::pair<Property, float Transform::*>>({
      {Property::x, &Transform::x},
      {Property::y, &Transform::y},
      {Property::scale_x, &Transform::scale_x},
      {Property::scale_y, &Transform::scale_y},
  });
  if (timeline.frames.empty()) {
    return;
  }
  std::vector<Transform> transforms;
  std::vector<Angles> angles;
  for (const Frame& frame : timeline.frames) {
    transforms.push_back(transform_of(frame.json));
    angles.push_back(angles_of(frame.json));
  }
  for (const auto& [property, member] : numbers) {
    std::vector<float> values(transforms.size());
    std::ranges::transform(transforms, values.begin(), member);
    set_track(clip, {bone, property}, timeline, values, Transform().*member);
  }
  unwind(angles, timeline, "tweenRotate");
  // Unlike a "rotateFrame", the last of these turns all the way back to the first.
  set_angles(bone, timeline, angles, angles[0].rotation, clip);
}

}  // namespace

void read_bone_timelines(JsonReader json, Animation& animation, Reading& reading) {
  const std::string bone = text_or(json, "name");
  if (find_by_id(reading.character.bones, bone) == nullptr) {
    reading.lose(unknown_target, bone);
    return;
  }
  Clip& clip = animation.clip;
  const auto frames = [&](std::string_view key) {
    return read_timeline(json, key, animation.timing, Tweens::followed, reading.project.losses);
  };
  const Timeline moves = frames("translateFrame");
  read_number_frames({bone, Property::x}, moves, "x", 0, clip);
  read_number_frames({bone, Property::y}, moves, "y", 0, clip);
  read_rotate_frames(bone, frames("rotateFrame"), clip);
  const Timeline scales = frames("scaleFrame");
  read_number_frames({bone, Property::scale_x}, scales, "x", 1, clip);
  read_number_frames({bone, Property::scale_y}, scales, "y", 1, clip);

  const Timeline combined = frames("frame");
  read_combined_frames(bone, combined, clip);
  const bool has_namesake = find_by_id(reading.slots, bone) != nullptr;
  for (const Frame& frame : combined.frames) {
    read_actions(frame, {bone, has_namesake ? bone : ""}, animation, reading);
  }
}

}  // namespace pliant::dragonbones
