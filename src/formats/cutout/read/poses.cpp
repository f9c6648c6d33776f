// Reads poses.json, and says a stance in the character's channels.
#include <algorithm>
#include <ranges>

#include "formats/cutout/read/reading.hpp"

namespace pliant::cutout {
namespace {

void read_movement(JsonReader change, const std::string& bone, Numbers& numbers) {
  if (given(change, "pos")) {
    const Vec2 by = point_or(change, "pos");
    numbers[{bone, Property::x}] = by.x;
    numbers[{bone, Property::y}] = by.y;
  }
  if (const auto turn = given(change, "rot")) {
    numbers[{bone, Property::rotation}] = turn->number();
  }
}

void read_part_change(JsonReader change, const std::string& part, Stance& stance) {
  read_movement(change, part_bone(part), stance.numbers);
  if (given(change, "scale")) {
    const Vec2 scale = scale_or_one(change);
    stance.numbers[{part_bone(part), Property::scale_x}] = scale.x;
    stance.numbers[{part_bone(part), Property::scale_y}] = scale.y;
  }
  if (given(change, "pivot")) {
    const Vec2 by = point_or(change, "pivot");
    stance.numbers[{pivot_bone(part), Property::x}] = -by.x;
    stance.numbers[{pivot_bone(part), Property::y}] = -by.y;
  }
  if (const auto alpha = given(change, "alpha")) {
    stance.numbers[{part, Property::opacity}] = alpha->number();
  }
  if (const auto z = given(change, "z")) {
    stance.choices.z[part] = z->number();
  }
  if (const auto visible = given(change, "visible")) {
    stance.choices.visible[part] = visible->boolean();
  }
}

Stance read_stance(JsonReader pose, Reading& reading) {
  const auto is_in_rig = [&](std::string_view list, std::string_view name) {
    const std::optional<JsonReader> things = given(JsonReader(reading.rig), list);
    const bool is_there =
        things && std::holds_alternative<JsonObject>(things->json().data) && things->find(name);
    if (!is_there) {
      reading.losses.add("poses move a joint or a part that does not exist", std::string(name));
    }
    return is_there;
  };
  Stance stance;
  for (const auto& [joint, change] : members_of(pose, "joints")) {
    if (is_in_rig("joints", joint)) {
      read_movement(change, std::string(joint), stance.numbers);
    }
  }
  for (const auto& [part, change] : members_of(pose, "parts")) {
    if (is_in_rig("parts", part)) {
      read_part_change(change, std::string(part), stance);
    }
  }
  stance.choices.flip_x = flag_or(pose, "flip_h");
  stance.choices.flip_y = flag_or(pose, "flip_v");
  if (reading.role.attached) {
    return stance;
  }
  stance.choices.overlays = toggles_of(pose, "overlays");
  for (const auto& [name, state] : members_of(pose, "attachments")) {
    const std::string own_pose = text_or(state, "pose");
    stance.choices.attachments[std::string(name)] = {own_pose == "neutral" ? "" : own_pose,
                                                     text_or(state, "host_joint"),
                                                     flag_or(state, "visible", true)};
  }
  return stance;
}

// An attachment hangs by its first root joint, wherever a pose puts that.
void pin_root(Numbers& numbers, const std::vector<std::string>& roots) {
  for (const Property axis : {Property::x, Property::y}) {
    const float shift = roots.empty() ? 0 : number_in(numbers, {roots[0], axis});
    for (std::size_t i = 0; shift != 0 && i < roots.size(); ++i) {
      numbers[{roots[i], axis}] -= shift;
    }
  }
}

void note_missing_dress(const Choices& choices, Reading& reading) {
  const Character& character = reading.character;
  for (const std::string& overlay : choices.overlays | std::views::keys) {
    if (find_by_id(character.outfits, overlay) == nullptr) {
      reading.losses.add("poses name an overlay that does not exist", overlay);
    }
  }
  for (const auto& [name, state] : choices.attachments) {
    const Character* rig = find_by_id(character.rigs, name);
    if (rig == nullptr || (!state.pose.empty() && find_by_id(rig->poses, state.pose) == nullptr)) {
      reading.losses.add("poses name an attachment, or a pose of one, that does not exist", name);
    }
  }
}

// The format mirrors about each root joint, before that joint's rotation.
void mirror(Numbers& numbers, const Choices& choices, const Reading& reading) {
  for (const Bone& bone : reading.character.bones) {
    const bool is_root = std::ranges::count(reading.roots, bone.id) > 0;
    if (!is_root && bone.inherit != Inherit::only_position) {
      continue;
    }
    if (choices.flip_x) {
      numbers[{bone.id, Property::scale_x}] = -1;
    }
    if (choices.flip_y) {
      numbers[{bone.id, Property::scale_y}] = -1;
    }
    if (is_root && choices.flip_x != choices.flip_y) {
      float& turn = numbers[{bone.id, Property::rotation}];
      turn = -turn - 2 * bone.rest.rotation;
    }
  }
}

// Moves each root joint to where a flip about the canvas's middle takes it back to its place.
void offset_flip(Numbers& numbers, Property axis, const Reading& reading) {
  const Rect& canvas = reading.character.canvas;
  const auto side = static_cast<float>(axis == Property::x ? canvas.width : canvas.height);
  for (const std::string& root : reading.roots) {
    const Transform& rest = find_by_id(reading.character.bones, root)->rest;
    float& shift = numbers[{root, axis}];
    shift = side - 2 * (axis == Property::x ? rest.x : rest.y) - shift;
  }
}

void add_part_deltas(const Stance& stance, const Reading& reading, Pose& pose) {
  for (const Sheet& sheet : reading.sheets) {
    const auto alpha = stance.numbers.find({sheet.base, Property::opacity});
    if (alpha != stance.numbers.end()) {
      pose.push_back({{sheet.id, Property::opacity}, alpha->second});
    }
    const auto visible = stance.choices.visible.find(sheet.base);
    if (visible != stance.choices.visible.end()) {
      pose.push_back({{sheet.id, Property::variant}, 0, visible->second ? "default" : ""});
    }
  }
  if (stance.choices.z.empty()) {
    return;
  }
  const std::vector<Part>& parts = reading.character.parts;
  const std::vector<std::string> order = drawing_order(reading, stance.choices.z);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto place = std::ranges::find(order, parts[i].id) - order.begin();
    if (order[i] != parts[i].id) {
      pose.push_back(
          {{parts[i].id, Property::depth}, static_cast<float>(place) - static_cast<float>(i)});
    }
  }
}

void add_prop_deltas(const Prop& prop, const Choices& choices, const Character& character,
                     Pose& pose) {
  const auto found = choices.attachments.find(prop.id);
  const AttachmentState state =
      found == choices.attachments.end() ? AttachmentState() : found->second;
  const bool has_joint = state.joint.empty() || find_by_id(character.bones, state.joint) != nullptr;
  if (!state.visible || !has_joint) {
    pose.push_back({{prop.id, Property::attached}, 0});
  } else if (const auto on = choices.attached.find(prop.id); on != choices.attached.end()) {
    pose.push_back({{prop.id, Property::attached}, on->second ? 1.0F : 0.0F});
  }
  if (find_by_id(find_by_id(character.rigs, prop.rig)->poses, state.pose) != nullptr) {
    pose.push_back({{prop.id, Property::pose}, 0, state.pose});
  }
  if (const Constraint* hook = find_by_id(character.constraints, hook_bone(prop.id, state.joint))) {
    pose.push_back({{hook->id, Property::mix}, 1});
  }
}

}  // namespace

std::map<std::string, bool> toggles_of(JsonReader json, std::string_view key) {
  std::map<std::string, bool> toggles;
  const std::optional<JsonReader> found = given(json, key);
  if (found && std::holds_alternative<JsonArray>(found->json().data)) {
    for (const JsonReader name : found->items()) {
      toggles[name.text()] = true;
    }
    return toggles;
  }
  for (const auto& [name, on] : members_of(json, key)) {
    toggles[std::string(name)] = on.boolean();
  }
  return toggles;
}

void read_poses(JsonReader root, Reading& reading) {
  for (const auto& [name, pose] : root.members()) {
    // The editor keeps its own lists among the poses.
    if (name == "folders" || name == "display_order" ||
        !std::holds_alternative<JsonObject>(pose.json().data)) {
      continue;
    }
    reading.stances[std::string(name)] = read_stance(pose, reading);
    const std::string sound = load_sound(reading.folder, text_or(pose, "sound"),
                                         reading.character.sounds, reading.losses);
    reading.character.poses.push_back(
        {.id = std::string(name), .sound = reading.role.attached ? "" : sound});
  }
}

void finish_poses(Reading& reading) {
  for (NamedPose& pose : reading.character.poses) {
    Stance& stance = reading.stances.at(pose.id);
    std::erase_if(stance.numbers, [&](const auto& entry) {
      const auto& [target, property] = entry.first;
      return property != Property::opacity &&
             find_by_id(reading.character.bones, target) == nullptr;
    });
    if (reading.role.attached) {
      pin_root(stance.numbers, reading.roots);
    }
    note_missing_dress(stance.choices, reading);
    note_evictions(stance.choices.overlays, reading);
    pose.deltas = deltas_of(stance, reading);
  }
}

Pose deltas_of(const Stance& stance, const Reading& reading) {
  const Choices& choices = stance.choices;
  Numbers numbers = stance.numbers;
  if (choices.flip_x || choices.flip_y) {
    mirror(numbers, choices, reading);
  }
  if (choices.step_flips_x) {
    offset_flip(numbers, Property::x, reading);
  }
  if (choices.step_flips_y) {
    offset_flip(numbers, Property::y, reading);
  }
  Pose pose;
  for (const auto& [key, value] : numbers) {
    if (key.second != Property::opacity && value != neutral_value(key.second)) {
      pose.push_back({{key.first, key.second}, value});
    }
  }
  add_part_deltas(stance, reading, pose);
  for (const auto& [overlay, on] : choices.overlays) {
    if (find_by_id(reading.character.outfits, overlay) != nullptr) {
      pose.push_back({{overlay, Property::worn}, on ? 1.0F : 0.0F});
    }
  }
  for (const Prop& prop : reading.character.props) {
    add_prop_deltas(prop, choices, reading.character, pose);
  }
  return pose;
}

}  // namespace pliant::cutout
