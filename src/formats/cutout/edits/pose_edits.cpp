// Edits rig.json and poses.json, whose joints and parts have the same keys.
#include <cmath>

#include "character/color_text.hpp"
#include "formats/cutout/edits/editing.hpp"

namespace pliant::cutout {
namespace {

Settings rest_settings(const Character& character) {
  Pose pose;
  for (const Bone& bone : character.bones) {
    pose.insert(pose.end(), {{{bone.id, Property::x}, bone.rest.x},
                             {{bone.id, Property::y}, bone.rest.y},
                             {{bone.id, Property::rotation}, bone.rest.rotation},
                             {{bone.id, Property::scale_x}, bone.rest.scale_x},
                             {{bone.id, Property::scale_y}, bone.rest.scale_y}});
  }
  for (const Part& part : character.parts) {
    pose.push_back({{part.id, Property::opacity}, part.color.opacity});
    if (part.variant != Part().variant) {
      pose.push_back({{part.id, Property::variant}, 0, part.variant});
    }
  }
  return settings_of(pose);
}

// The key of one channel of a bone. Both numbers of a point are written.
void write_movement(const ChannelKey& channel, const Settings& settings, bool is_pivot,
                    Json& owner) {
  const auto number = [&](Property property) {
    const auto found = settings.find({channel.first, property});
    return found == settings.end() ? neutral_value(property) : found->second.value;
  };
  const Vec2 at = {number(Property::x), number(Property::y)};
  if (channel.second == Property::rotation) {
    slot(owner, "rot") = number(Property::rotation);
  } else if (blending_of(channel.second) == Blending::factor) {
    slot(owner, "scale") = Vec2{number(Property::scale_x), number(Property::scale_y)};
  } else {
    slot(owner, is_pivot ? "pivot" : "pos") = is_pivot ? Vec2{} - at : at;
  }
}

void write_bone_channel(const ChannelKey& channel, const Settings& settings,
                        const Character& character, Json& pose) {
  const std::string& bone = channel.first;
  for (const Part& part : character.parts) {
    if (bone == part_bone(part.id) || bone == pivot_bone(part.id)) {
      write_movement(channel, settings, bone == pivot_bone(part.id),
                     slot(slot(pose, "parts"), part.id));
      return;
    }
  }
  if (find_by_id(character.bones, bone) != nullptr) {
    write_movement(channel, settings, false, slot(slot(pose, "joints"), bone));
  }
}

void write_channel(const ChannelKey& channel, const Settings& settings, const Character& character,
                   Json& pose) {
  const auto& [target, property] = channel;
  const auto found = settings.find(channel);
  const Delta delta = found == settings.end() ? Delta() : found->second;
  const auto put = [&](Json& owner, std::string_view key, const Json& value) {
    slot(owner, key) = value;
    if (found == settings.end()) {
      erase_member(owner, key);
    }
  };
  const bool is_part = find_by_id(character.parts, target) != nullptr;
  if (owner_of(property) == Kind::bone) {
    write_bone_channel(channel, settings, character, pose);
  } else if (property == Property::opacity && is_part) {
    put(slot(slot(pose, "parts"), target), "alpha", delta.value);
  } else if (property == Property::variant && is_part) {
    put(slot(slot(pose, "parts"), target), "visible", !delta.name.empty());
  } else if (property == Property::worn) {
    set_toggle(pose, "overlays", target,
               found == settings.end() ? std::nullopt : std::optional(delta.value > 0));
  } else if (property == Property::attached) {
    put(slot(slot(pose, "attachments"), target), "visible", delta.value > 0);
  } else if (property == Property::pose) {
    put(slot(slot(pose, "attachments"), target), "pose", delta.name);
  }
}

void write_changes(const Settings& before, const Settings& now, const Character& character,
                   Json& pose) {
  for (const ChannelKey& channel : changed_channels(before, now)) {
    write_channel(channel, now, character, pose);
  }
}

// From rig.json or a pose.
void erase_removed(const Editing& editing, Json& owner) {
  const auto erase_from = [&](std::string_view key, const auto& before, const auto& now) {
    Json* list = member(owner, key);
    for (const auto& old : before) {
      if (list != nullptr && find_by_id(now, old.id) == nullptr) {
        erase_member(*list, old.id);
      }
    }
  };
  erase_from("joints", editing.before.character.bones, editing.now.character.bones);
  erase_from("parts", editing.before.character.parts, editing.now.character.parts);
}

void edit_joints(Editing& editing) {
  const Character& now = editing.now.character;
  for (const Bone& bone : now.bones) {
    const Bone* old = find_by_id(editing.before.character.bones, bone.id);
    const auto is_its_part = [&](const Part& part) { return bone.id == part_bone(part.id); };
    if ((old != nullptr && old->parent == bone.parent) ||
        std::ranges::any_of(now.parts, is_its_part)) {
      continue;
    }
    Json& joint = slot(slot(editing.documents.rig, "joints"), bone.id);
    slot(joint, "parent") = bone.parent.empty() ? Json() : Json(bone.parent);
    if (old == nullptr) {
      slot(joint, "pos") = Vec2{};
    }
  }
}

void edit_part(const std::string& id, const Mounting& mounting, Editing& editing) {
  Json& part = slot(slot(editing.documents.rig, "parts"), id);
  const auto old = editing.before.mountings.find(id);
  const bool is_new = old == editing.before.mountings.end();
  if (is_new || old->second.art != mounting.art) {
    slot(part, "image") =
        "parts/" + editing.add_picture("parts/", mounting.art, editing.now.picture(mounting.art));
  }
  const std::string& joint = find_by_id(editing.now.character.bones, part_bone(id))->parent;
  if (is_new || find_by_id(editing.before.character.bones, part_bone(id))->parent != joint) {
    slot(part, "parent_joint") = joint;
  }
  if (is_new || old->second.pivot != mounting.pivot) {
    slot(part, "pivot") = mounting.pivot;
  }
}

}  // namespace

void edit_rig(Editing& editing) {
  const Character& before = editing.before.character;
  const Character& now = editing.now.character;
  Json& rig = editing.documents.rig;
  edit_joints(editing);
  for (const Part& part : now.parts) {
    edit_part(part.id, editing.now.mountings.at(part.id), editing);
  }
  write_changes(rest_settings(before), rest_settings(now), now, rig);
  erase_removed(editing, rig);
  if (now.canvas != before.canvas) {
    slot(rig, "canvas") = JsonArray{now.canvas.width, now.canvas.height};
  }
  if (now.outline != before.outline) {
    Json& border = slot(rig, "border");
    slot(border, "enabled") = now.outline.width > 0;
    slot(border, "width") = std::lround(now.outline.width);
    slot(border, "color") = color_text(now.outline.color);
  }
}

void edit_poses(Editing& editing) {
  const Character& before = editing.before.character;
  const Character& now = editing.now.character;
  Json& poses = editing.documents.poses;
  for (const NamedPose& old : before.poses) {
    if (find_by_id(now.poses, old.id) == nullptr) {
      erase_member(poses, old.id);
    }
  }
  for (const NamedPose& pose : now.poses) {
    const NamedPose* old = find_by_id(before.poses, pose.id);
    Json& json = slot(poses, pose.id);
    if (const auto origin = editing.now.origins.find(pose.id);
        origin != editing.now.origins.end()) {
      old = find_by_id(now.poses, origin->second);  // which has had its own edits by now
      json = old != nullptr ? *member(poses, old->id) : JsonObject();
    } else if (old == nullptr) {
      json = JsonObject();
    }
    write_changes(old != nullptr ? settings_of(old->deltas) : Settings(), settings_of(pose.deltas),
                  now, json);
    erase_removed(editing, json);
    if (pose.sound != (old != nullptr ? old->sound : "")) {
      slot(json, "sound") = pose.sound.empty() ? "" : path_of_sound(pose.sound, editing);
    }
  }
}

}  // namespace pliant::cutout
