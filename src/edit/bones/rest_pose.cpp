#include "edit/bones/rest_pose.hpp"

#include <pliant/bake.hpp>

#include "character/lookup.hpp"
#include "character/skeleton.hpp"
#include "geometry/rounding.hpp"
#include "runtime/bones/matrices.hpp"
#include "runtime/rig/namesakes.hpp"

namespace pliant::edit {

RestPose rest_pose_of(const Character& character) {
  const Skeleton skeleton = make_skeleton(character.bones);
  RestPose pose;
  for (std::size_t i = 0; i < skeleton.bones.size(); ++i) {
    const int parent = skeleton.parents[i];
    pose[skeleton.bones[i]->id] = {*skeleton.bones[i],
                                   parent < 0 ? Affine() : skeleton.rest[parent], skeleton.rest[i],
                                   skeleton.tips[i]};
  }
  return pose;
}

Worlds worlds_of(const RestPose& pose) {
  Worlds worlds;
  for (const auto& [id, bone] : pose) {
    worlds[id] = bone.world;
  }
  return worlds;
}

const RestBone& rest_bone(const RestPose& pose, std::string_view id) {
  const auto found = pose.find(id);
  if (found == pose.end()) {
    throw no_such("bone", id);
  }
  return found->second;
}

bool is_within(const RestPose& pose, std::string_view bone, std::string_view top) {
  while (!bone.empty() && bone != top) {
    bone = rest_bone(pose, bone).bone.parent;
  }
  return !bone.empty();
}

bool is_joined(const RestPose& pose, const RestBone& bone) {
  constexpr float widest_gap = 0.5F;
  if (bone.bone.parent.empty()) {
    return false;
  }
  const RestBone& parent = rest_bone(pose, bone.bone.parent);
  return parent.tip != Vec2{} && distance(parent.tip_in_world(), bone.head_in_world()) < widest_gap;
}

void stand_bones(Character& character, const Worlds& worlds) {
  const Skeleton skeleton = make_skeleton(character.bones);
  std::vector<Affine> placed;
  for (std::size_t i = 0; i < skeleton.bones.size(); ++i) {
    Bone& bone = character.bones[skeleton.bones[i] - character.bones.data()];
    const Affine parent = skeleton.parents[i] < 0 ? Affine() : placed[skeleton.parents[i]];
    if (const auto wanted = worlds.find(bone.id); wanted != worlds.end()) {
      bone.rest = transform_giving(wanted->second, parent, bone.rest, bone.inherit);
    }
    placed.push_back(bone_matrix(parent, bone.rest, bone.inherit));
  }
}

Transform transform_giving(const Affine& world, const Affine& parent, Transform like,
                           Inherit inherit) {
  const Affine now = bone_matrix(parent, like, inherit);
  if (is_same_place(now, world) || is_flat(parent)) {
    return like;
  }
  const Vec2 position = rounded(inverse(parent) * world.origin, 3);
  like.x = position.x;
  like.y = position.y;
  if (has_same_axes(now, world)) {
    return like;
  }
  const Affine turning = inherit >= Inherit::no_scale ? parent : inherited_axes(parent, inherit, 0);
  const float x_sign = like.scale_x < 0 ? -1 : 1;
  const Vec2 along = transform_vector(inverse(turning), world.x_axis) * x_sign;
  const float whole_turns = like.rotation - wrap_degrees(like.rotation);
  like.rotation = rounded(angle_of(along) + whole_turns, 3);

  const Affine axes = inverse(inherited_axes(parent, inherit, like.rotation)) * world;
  const float y_sign = x_sign * handedness(axes);
  const float shear = angle_between(perpendicular(direction(like.rotation)), axes.y_axis * y_sign);
  constexpr float least_shear = 0.005F;  // less is only the rounding of rotations
  like.scale_x = rounded(x_sign * length(axes.x_axis), 5);
  like.scale_y = rounded(y_sign * length(axes.y_axis), 5);
  like.shear_x = 0;
  like.shear_y = std::abs(shear) < least_shear ? 0 : rounded(shear, 3);
  return like;
}

bool has_same_axes(const Affine& a, const Affine& b) {
  constexpr float slack = 3e-5F;
  return distance(a.x_axis, b.x_axis) <= slack * length(a.x_axis) &&
         distance(a.y_axis, b.y_axis) <= slack * length(a.y_axis);
}

bool is_same_place(const Affine& a, const Affine& b) {
  constexpr float slack = 4e-3F;
  return has_same_axes(a, b) && distance(a.origin, b.origin) <= slack;
}

Affine turned_towards(const Affine& matrix, Vec2 from, Vec2 to) {
  const Vec2 turn = direction(angle_between(from, to));
  return {rotated(matrix.x_axis, turn), rotated(matrix.y_axis, turn), matrix.origin};
}

std::map<std::string, std::string> namesakes_of(const std::vector<Bone>& from,
                                                const std::vector<Bone>& to) {
  const auto rig_of = [](const std::vector<Bone>& bones) {
    return bake({.canvas = {0, 0, 1, 1}, .bones = bones}).rig;
  };
  const Buffer<std::int32_t> found = find_namesakes(rig_of(from).data(), rig_of(to).data());
  const Skeleton own = make_skeleton(from);
  const Skeleton other = make_skeleton(to);
  std::map<std::string, std::string> namesakes;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i] >= 0) {
      namesakes[own.bones[i]->id] = other.bones[found[i]]->id;
    }
  }
  return namesakes;
}

}  // namespace pliant::edit
