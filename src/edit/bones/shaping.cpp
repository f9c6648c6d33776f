#include "edit/bones/shaping.hpp"

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/bones/idle_keys.hpp"
#include "edit/bones/refit.hpp"
#include "geometry/rounding.hpp"
#include "runtime/bones/matrices.hpp"
#include "runtime/channels.hpp"

namespace pliant::edit {
namespace {

// The matrix for a bone from `head` to `tip`, whose length is set to match.
Affine spanning(Bone& bone, Affine world, Vec2 head, Vec2 tip) {
  world.origin = head;
  if (head == tip || is_flat(world)) {
    return world;
  }
  bone.length = rounded(distance(head, tip) / length(world.x_axis), 3);
  return turned_towards(world, world.x_axis, tip - head);
}

// A bone without a length is only a joint, and doesn't turn.
Affine with_head_at(Character& character, const RestBone& was, Vec2 head) {
  if (was.bone.length.value_or(0) == 0) {
    return {was.world.x_axis, was.world.y_axis, head};
  }
  return spanning(get_by_id(character.bones, was.bone.id, "bone"), was.world, head,
                  was.tip_in_world());
}

// The bones that neither follow it nor are it.
Worlds staying_worlds(const RestPose& before, const std::string& id, Children children) {
  return children == Children::follow ? Worlds{{id, before.at(id).world}} : worlds_of(before);
}

// Stands the bone at `world`, with the children that started at its tip now at `tip`.
void settle_bone(Character& character, const RestPose& before, const std::string& id,
                 const Affine& world, Vec2 tip, Children children) {
  Worlds worlds = staying_worlds(before, id, children);
  worlds[id] = world;
  for (const auto& [child, was] : before) {
    if (was.bone.parent != id || !is_joined(before, was)) {
      continue;
    }
    if (children == Children::follow) {
      const Affine carried = bone_matrix(world, was.bone.rest, was.bone.inherit);
      worlds[child] = {carried.x_axis, carried.y_axis, tip};
    } else if (distance(tip, before.at(id).tip_in_world()) > 1e-3F) {
      worlds[child] = with_head_at(character, was, tip);
    }
  }
  stand_bones(character, worlds);
  refit(character, {before});
}

void lengthen_chain(const Character& character, Constraint& constraint, const std::string& upper,
                    const std::string& lower) {
  const auto* spring = std::get_if<Spring>(&constraint.rule);
  const bool is_chain =
      std::holds_alternative<Ik>(constraint.rule) || (spring != nullptr && spring->slide == Vec2{});
  std::vector<std::string>& bones = constraint.bones;
  const auto place = std::ranges::find(bones, upper);
  if (is_chain && place != bones.end() &&
      (place + 1 == bones.end() || get_by_id(character.bones, place[1], "bone").parent == lower)) {
    bones.insert(place + 1, lower);
  }
}

void add_delta_to(Transform& rest, const Delta& delta) {
  auto values = as_channels(rest);
  float& value = values[static_cast<std::size_t>(delta.channel.property)];
  const bool is_factor = blending_of(delta.channel.property) == Blending::factor;
  value = is_factor ? rounded(value * delta.value, 5) : rounded(value + delta.value, 3);
  rest = read_channels<Transform>(values, 0);
}

}  // namespace

std::string draw_bone(Character& character, const std::string& wanted, const std::string& parent,
                      Vec2 head, Vec2 tip) {
  const Affine above = parent.empty() ? Affine() : rest_bone(rest_pose_of(character), parent).world;
  if (is_flat(above)) {
    throw Error("the parent is squashed flat", "give it scales other than 0");
  }
  Bone bone = {.id = free_bone_id(character, wanted), .parent = parent};
  const Vec2 from = rounded(inverse(above) * head, 3);
  const Vec2 along = transform_vector(inverse(above), tip - head);
  bone.rest = {from.x, from.y, rounded(angle_of(along), 3)};
  bone.length = rounded(length(along), 3);
  return character.bones.emplace_back(std::move(bone)).id;
}

std::string split_bone(Character& character, const std::string& id, Vec2 joint) {
  const RestPose before = rest_pose_of(character);
  const RestBone& was = rest_bone(before, id);
  if (joint == was.head_in_world() || joint == was.tip_in_world() || was.tip == Vec2{}) {
    throw Error("one half would have no length", "split a bone between its ends");
  }
  Worlds worlds = worlds_of(before);
  worlds[id] =
      spanning(get_by_id(character.bones, id, "bone"), was.world, was.head_in_world(), joint);
  stand_bones(character, worlds);
  std::string lower = draw_bone(character, name_of(was.bone), id, joint, was.tip_in_world());
  for (const auto& [child, rest] : before) {
    if (rest.bone.parent == id && is_joined(before, rest)) {
      get_by_id(character.bones, child, "bone").parent = lower;
    }
  }
  stand_bones(character, worlds);
  refit(character, {before});
  for (Constraint& constraint : character.constraints) {
    lengthen_chain(character, constraint, id, lower);
  }
  return lower;
}

void move_bone(Character& character, const std::string& id, Vec2 by, Children children) {
  const RestPose before = rest_pose_of(character);
  Affine world = rest_bone(before, id).world;
  world.origin += by;
  Worlds worlds = staying_worlds(before, id, children);
  worlds[id] = world;
  stand_bones(character, worlds);
  refit(character, {before});
}

void move_tip(Character& character, const std::string& id, Vec2 tip, Children children) {
  const RestPose before = rest_pose_of(character);
  const RestBone& was = rest_bone(before, id);
  const Vec2 head = was.head_in_world();
  Affine world = was.world;
  if (was.bone.length || was.tip == Vec2{}) {
    world = spanning(get_by_id(character.bones, id, "bone"), world, head, tip);
  } else if (children == Children::follow) {
    world = turned_towards(world, was.tip_in_world() - head, tip - head);
  }
  settle_bone(character, before, id, world, tip, children);
}

void move_head(Character& character, const std::string& id, Vec2 head, bool detach) {
  const RestPose before = rest_pose_of(character);
  const RestBone& was = rest_bone(before, id);
  if (!detach && is_joined(before, was)) {
    move_tip(character, was.bone.parent, head, Children::stay);
    return;
  }
  Worlds worlds = worlds_of(before);
  worlds[id] = with_head_at(character, was, head);
  stand_bones(character, worlds);
  refit(character, {before});
}

void reshape_bone(Character& character, const std::string& id, const Transform& rest,
                  std::optional<float> length, Children children) {
  const RestPose before = rest_pose_of(character);
  const RestBone& was = rest_bone(before, id);
  if (length.value_or(0) < 0 && length != was.bone.length) {
    throw Error("a bone's length can't be negative", "turn it by 180 degrees instead");
  }
  Bone& bone = get_by_id(character.bones, id, "bone");
  bone.rest = rest;
  bone.length = length;
  const Affine world = bone_matrix(was.parent, rest, bone.inherit);
  if (is_flat(world)) {
    throw Error("that would squash the bone flat", "use scales other than 0, and less shear");
  }
  const Vec2 carried_tip = world * (length ? Vec2{*length, 0} : was.tip);
  const bool is_tip_carried = was.bone.length || children == Children::follow;
  settle_bone(character, before, id, world, is_tip_carried ? carried_tip : was.tip_in_world(),
              children);
}

void set_inherit(Character& character, const std::string& id, Inherit inherit) {
  const RestPose before = rest_pose_of(character);
  get_by_id(character.bones, id, "bone").inherit = inherit;
  stand_bones(character, worlds_of(before));
  refit(character, {before});
}

void make_rest_pose(Character& character, const Pose& pose, bool only_bones) {
  Refit change = {rest_pose_of(character)};
  for (const Delta& delta : pose) {
    Bone* bone = find_by_id(character.bones, delta.channel.target);
    if (bone != nullptr && delta.channel.property < Property::inherit) {
      add_delta_to(bone->rest, delta);
    }
  }
  const RestPose after = rest_pose_of(character);
  if (!only_bones) {
    for (const Bone& bone : character.bones) {
      change.carriers.insert(bone.id);
    }
    change.motion = [&](const Geometry& /*any*/, const std::string& bone) {
      const Affine& was = change.before.at(bone).world;
      return is_flat(was) ? Affine() : after.at(bone).world * inverse(was);
    };
  }
  refit(character, change);
}

}  // namespace pliant::edit
