// Says a character's bones as joints, and as the places of parts on those.
#include <algorithm>
#include <cmath>

#include "formats/cutout/edits/terms.hpp"
#include "geometry/rounding.hpp"

namespace pliant::cutout {
namespace {

// None if it is sheared or flat.
std::optional<Transform> as_transform(const Affine& matrix) {
  const float area = cross(matrix.x_axis, matrix.y_axis);
  if (area == 0 || std::abs(dot(normalized(matrix.x_axis), normalized(matrix.y_axis))) > 0.002F) {
    return std::nullopt;
  }
  const auto tidy = [](float scale) {
    return std::abs(std::abs(scale) - 1) < 3e-4F ? std::copysign(1.0F, scale)
                                                 : pliant::rounded(scale, 4);
  };
  const Vec2 at = pliant::rounded(matrix.origin, 3);
  const float width = length(matrix.x_axis);
  return Transform{at.x, at.y, pliant::rounded(angle_of(matrix.x_axis), 2), tidy(width),
                   tidy(area / width)};
}

bool is_unmoved(const Transform& place) { return as_channels(place) == as_channels(Transform()); }

// For a bone whose parent's space becomes another: `change` takes the old to the new.
void carry_deltas(const std::string& bone, const Affine& change, Character& character) {
  const ChannelKey x = {bone, Property::x};
  const ChannelKey y = {bone, Property::y};
  const ChannelKey turn = {bone, Property::rotation};
  for (NamedPose& pose : character.poses) {
    Settings settings = settings_of(pose.deltas);
    const Vec2 shift =
        pliant::rounded(transform_vector(change, {settings[x].value, settings[y].value}), 3);
    const float hand = cross(change.x_axis, change.y_axis) < 0 ? -1 : 1;
    settings[x] = {{bone, Property::x}, shift.x};
    settings[y] = {{bone, Property::y}, shift.y};
    settings[turn] = {{bone, Property::rotation}, settings[turn].value * hand};
    pose.deltas = pose_from(settings);
  }
}

bool is_posed(const std::string& bone, const Character& character) {
  return std::ranges::any_of(character.poses, [&](const NamedPose& pose) {
    return std::ranges::any_of(settings_of(pose.deltas), [&](const auto& entry) {
      return entry.first.first == bone && owner_of(entry.first.second) == Kind::bone;
    });
  });
}

// Moves `holder` up to the nearest joint. Gives the way from the old one's space to that's.
Affine climb_to_joint(std::string& holder, const std::string& name, Translation& translation) {
  const Character& character = translation.terms.character;
  Affine way;
  while (part_carried_by(holder, translation)) {
    if (is_posed(holder, character)) {
      translation.losses.add("what hangs on a part follows its joint, not the part's own moves",
                             name);
    }
    const Bone& passed = *find_by_id(character.bones, holder);
    way = to_affine(passed.rest) * way;
    holder = passed.parent;
  }
  return way;
}

// The reader hangs a prop on a hook if it doesn't turn, or if poses move it to other joints.
void unhook(Prop& prop, Character& character) {
  const std::string id = hook_bone(prop.id);
  const Bone* hook = find_by_id(character.bones, id);
  if (hook == nullptr || !is_unmoved(hook->rest)) {
    return;
  }
  if (prop.bone == id) {
    prop.bone = hook->parent;
    prop.inherit_rotation = prop.inherit_rotation && hook->inherit == Inherit::all;
  }
  for (const Constraint& constraint : std::vector(character.constraints)) {
    if (constraint.bones == std::vector{id} && constraint.id == constraint.target &&
        constraint.mix == 0) {
      std::erase_if(character.bones, [&](const Bone& it) { return it.id == constraint.id; });
      std::erase_if(character.constraints,
                    [&](const Constraint& it) { return it.id == constraint.id; });
    }
  }
  std::erase_if(character.bones, [&](const Bone& it) { return it.id == id; });
}

}  // namespace

std::optional<std::string> part_carried_by(const std::string& bone,
                                           const Translation& translation) {
  if (!bone.starts_with('(')) {
    return std::nullopt;
  }
  // A part that has been removed leaves its bones behind.
  for (const Character* character : {&translation.terms.character, &translation.read}) {
    for (const Part& part : character->parts) {
      if (bone == part_bone(part.id) || bone == pivot_bone(part.id)) {
        return part.id;
      }
    }
  }
  return std::nullopt;
}

bool hang_on_joints(Translation& translation) {
  Character& character = translation.terms.character;
  for (Bone& bone : character.bones) {
    bone.length.reset();  // only an editor's handles show it
    const std::optional<std::string> part = part_carried_by(bone.parent, translation);
    if (!part || bone.id == pivot_bone(*part)) {
      continue;
    }
    const Affine way = climb_to_joint(
        bone.parent, part_carried_by(bone.id, translation).value_or(bone.id), translation);
    const std::optional<Transform> rest = as_transform(way * to_affine(bone.rest));
    if (!rest) {
      return false;
    }
    bone.rest = *rest;
    carry_deltas(bone.id, way, character);
  }
  for (Prop& prop : character.props) {
    unhook(prop, character);
    if (part_carried_by(prop.bone, translation)) {
      const Affine way = climb_to_joint(prop.bone, prop.id, translation);
      const std::optional<Transform> offset = as_transform(way * to_affine(prop.offset));
      if (!offset || !prop.inherit_rotation) {
        return false;
      }
      prop.offset = *offset;
    }
  }
  return true;
}

bool fold_into_part(const std::string& part, const Affine& inner, Character& character) {
  Bone& bone = *find_by_id(character.bones, part_bone(part));
  const Affine linear = {inner.x_axis, inner.y_axis};
  const std::optional<Transform> rest = as_transform(to_affine(bone.rest) * linear);
  const auto stretches = [&](const NamedPose& pose) {
    const Settings settings = settings_of(pose.deltas);
    const auto factor = [&](Property property) {
      const auto found = settings.find({bone.id, property});
      return found == settings.end() ? 1 : found->second.value;
    };
    return factor(Property::scale_x) != factor(Property::scale_y);
  };
  const bool turns = std::abs(normalized(linear.x_axis).y) > 1e-3F;
  if (!rest || (turns && std::ranges::any_of(character.poses, stretches))) {
    return false;
  }
  bone.rest = *rest;
  carry_deltas(pivot_bone(part), inverse(linear), character);
  return true;
}

void copy_part_bones(const std::string& from, const std::string& to, Character& character) {
  for (const auto id_for : {part_bone, pivot_bone}) {
    if (const Bone* model = find_by_id(character.bones, id_for(from))) {
      const std::string parent = model->parent == part_bone(from) ? part_bone(to) : model->parent;
      character.bones.push_back({.id = id_for(to), .parent = parent, .rest = model->rest});
    }
    for (NamedPose& pose : character.poses) {
      for (const Delta& delta : Pose(pose.deltas)) {
        if (delta.channel.target == id_for(from)) {
          pose.deltas.push_back({{id_for(to), delta.channel.property}, delta.value, delta.name});
        }
      }
    }
  }
}

// A pivot is only a name for deltas from here on.
void drop_helper_bones(Translation& translation) {
  Character& character = translation.terms.character;
  const auto is_orphan = [&](const std::string& bone) {
    const std::optional<std::string> part = part_carried_by(bone, translation);
    return part && !translation.terms.mountings.contains(*part);
  };
  std::erase_if(character.bones, [&](const Bone& bone) {
    const std::optional<std::string> part = part_carried_by(bone.id, translation);
    return is_orphan(bone.id) || (part && bone.id == pivot_bone(*part));
  });
  for (NamedPose& pose : character.poses) {
    std::erase_if(pose.deltas, [&](const Delta& delta) {
      const auto& [target, property] = delta.channel;
      // An editor keeps the deltas of a bone that has been removed.
      const bool is_gone =
          find_by_id(character.bones, target) == nullptr && !part_carried_by(target, translation);
      return owner_of(property) == Kind::bone && (is_orphan(target) || is_gone);
    });
  }
}

}  // namespace pliant::cutout
