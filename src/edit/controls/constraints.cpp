#include "edit/controls/constraints.hpp"

#include <algorithm>
#include <ranges>

#include <pliant/build.hpp>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/bones/rest_pose.hpp"
#include "edit/bones/shaping.hpp"
#include "edit/posed.hpp"
#include "geometry/rounding.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::edit {
namespace {

using BoneChain = std::vector<std::string>;

constexpr float usual_swing = 45;  // degrees to each side

// From a root down to the bone.
BoneChain line_down_to(const Character& character, const std::string& bone) {
  BoneChain line;
  for (std::string id = bone; !id.empty(); id = get_by_id(character.bones, id, "bone").parent) {
    line.insert(line.begin(), id);
  }
  return line;
}

bool has_one_child(const Character& character, const std::string& bone) {
  return std::ranges::count(character.bones, bone, &Bone::parent) == 1;
}

// Down to the next fork or end.
BoneChain chain_from(const Character& character, const std::string& bone) {
  BoneChain chain = {bone};
  while (has_one_child(character, chain.back())) {
    chain.push_back(std::ranges::find(character.bones, chain.back(), &Bone::parent)->id);
  }
  return chain;
}

// A target must not hang on a bone that the constraint moves.
std::string steady_bone(const Character& character, const Constraint& constraint) {
  const std::string root = line_down_to(character, constraint.bones.front()).front();
  return std::ranges::count(constraint.bones, root) > 0 ? "" : root;
}

void add_target(Character& character, Constraint& constraint, Vec2 at, Vec2 way = {1, 0}) {
  const auto size = static_cast<float>(std::max(character.canvas.width, character.canvas.height));
  const std::string& bone = name_of(get_by_id(character.bones, constraint.bones.back(), "bone"));
  const std::string parent = steady_bone(character, constraint);
  constraint.target = free_id(character.bones, bone + "_target");
  add_bone(character, constraint.target, parent, at, at + normalized(way) * (size / 25));
  Bone& made = character.bones.back();
  made.rest = {rounded(made.rest.x, 3), rounded(made.rest.y, 3), rounded(made.rest.rotation, 3)};
  made.length = rounded(made.length.value_or(0), 3);
}

void set_up_ik(Character& character, Constraint& constraint, const Bone& bone) {
  const RestPose pose = rest_pose_of(character);
  const Affine& matrix = pose.at(bone.id).world;
  const Vec2 tip = pose.at(bone.id).tip_in_world();
  if (tip == matrix.origin) {
    throw Error("bone " + in_quotes(name_of(bone)) + " has no length to reach with",
                "give it one in Bones");
  }
  Ik ik;
  if (!bone.parent.empty() && has_one_child(character, bone.parent)) {
    const Affine& upper = pose.at(bone.parent).world;
    const float turn = cross(matrix.origin - upper.origin, tip - matrix.origin);
    constraint.bones = {bone.parent, bone.id};
    ik.bend = turn * handedness(upper) < 0 ? -1 : 1;
  }
  constraint.rule = ik;
  add_target(character, constraint, tip);
}

// A smooth curve through the chain's joints.
std::vector<Vec2> curve_along(const Character& character, const BoneChain& chain) {
  const RestPose pose = rest_pose_of(character);
  std::vector<Vec2> joints;
  for (const std::string& bone : chain) {
    joints.push_back(pose.at(bone).head_in_world());
  }
  joints.push_back(pose.at(chain.back()).tip_in_world());
  const auto way_at = [&](std::size_t joint) {
    return normalized(joints[std::min(joint + 1, joints.size() - 1)] -
                      joints[joint > 0 ? joint - 1 : 0]);
  };
  std::vector<Vec2> points = {joints.front()};
  for (std::size_t joint = 1; joint < joints.size(); ++joint) {
    const float third = distance(joints[joint - 1], joints[joint]) / 3;
    points.insert(points.end(), {joints[joint - 1] + way_at(joint - 1) * third,
                                 joints[joint] - way_at(joint) * third, joints[joint]});
  }
  return points;
}

void set_up_path(Character& character, Constraint& constraint, const Bone& bone) {
  constraint.rule = FollowPath{.turn = PathTurn::chain};
  constraint.bones = chain_from(character, bone.id);
  std::string carrier = bone.parent;
  if (carrier.empty()) {
    carrier = free_id(character.bones, constraint.id);
    character.bones.push_back({.id = carrier});
  }
  std::vector<Vec2> points = curve_along(character, constraint.bones);
  const std::vector<std::vector<Influence>> weights(points.size(), {{carrier, 1}});
  const std::string geometry = free_id(character.geometries, constraint.id);
  constraint.target = free_id(character.parts, constraint.id);
  character.geometries.push_back({geometry, std::move(points), {}, weights});
  character.parts.push_back({.id = constraint.target});
  character.meshes.push_back({.part = constraint.target, .geometry = geometry});
}

// `bone` must be a copy, since bones are added.
void set_up_rule(Character& character, Constraint& constraint, std::string_view type,
                 const Bone& bone) {
  const RestBone resting = rest_pose_of(character).at(bone.id);
  const Affine& matrix = resting.world;
  if (type == "ik") {
    set_up_ik(character, constraint, bone);
  } else if (type == "path") {
    set_up_path(character, constraint, bone);
  } else if (type == "spring") {
    constraint.rule = Spring{.limit = usual_swing};
    constraint.bones = chain_from(character, bone.id);
  } else if (type == "limit_rotation") {
    const float middle = std::round(bone.rest.rotation);
    constraint.rule = LimitRotation{middle - usual_swing, middle + usual_swing};
  } else if (type == "look_at") {
    constraint.rule = LookAt();
    const float away = std::max(2 * distance(matrix.origin, resting.tip_in_world()), 50.0F);
    add_target(character, constraint, matrix.origin + normalized(matrix.x_axis) * away);
  } else {
    constraint.rule = type == "copy_rotation"   ? Rule(CopyRotation())
                      : type == "copy_position" ? Rule(CopyPosition())
                                                : Rule(CopyTransform());
    add_target(character, constraint, matrix.origin, matrix.x_axis);
  }
}

}  // namespace

std::string add_constraint(Character& character, std::size_t type, const std::string& bone) {
  const Bone moved = get_by_id(character.bones, bone, "bone");
  const std::string_view type_name = rule_names.at(type);
  Constraint constraint = {
      .id = free_id(character.constraints, name_of(moved) + "_" + std::string(type_name)),
      .bones = {bone}};
  set_up_rule(character, constraint, type_name, moved);

  // Springs swing about what the others have done, so they stay last.
  const auto is_spring = [](const Constraint& each) {
    return std::holds_alternative<Spring>(each.rule);
  };
  std::vector<Constraint>& all = character.constraints;
  const auto place = is_spring(constraint)
                         ? all.end()
                         : std::ranges::find_if_not(all | std::views::reverse, is_spring).base();
  return all.insert(place, std::move(constraint))->id;
}

void set_chain(const Character& character, Constraint& constraint, const std::string& first,
               const std::string& last) {
  const BoneChain line = line_down_to(character, last);
  const auto start = std::ranges::find(line, first);
  if (start == line.end()) {
    throw Error("bone " + in_quotes(last) + " doesn't hang on " + in_quotes(first),
                "choose two bones of one limb");
  }
  constraint.bones = {start, line.end()};
}

void place_target(Character& character, Constraint& constraint, Vec2 at) {
  if (constraint.target.empty()) {
    add_target(character, constraint, at);
    return;
  }
  const std::string target = get_by_id(character.bones, constraint.target, "bone").id;
  // Moving a bone adjusts offsets so that nothing follows it, but here following is the point.
  const Rule rule = constraint.rule;
  const std::string id = constraint.id;
  const Vec2 head = rest_pose_of(character).at(target).head_in_world();
  move_bone(character, target, at - head, Children::follow);
  get_by_id(character.constraints, id, "constraint").rule = rule;
}

void shift_path_point(Character& character, const Preview& preview, const Constraint& constraint,
                      std::size_t point, Vec2 by) {
  const Geometry* path = path_of(character, preview, constraint);
  if (path == nullptr || point >= path->vertices.size()) {
    throw Error("constraint " + in_quotes(constraint.id) + " has no such point", "choose another");
  }
  Geometry& geometry = get_by_id(character.geometries, path->id, "geometry");
  const std::size_t count = geometry.vertices.size();
  const bool is_closed = std::get<FollowPath>(constraint.rule).closed;
  std::vector<std::size_t> shifted = {point};
  if (point % 3 == 0 && point + 1 < count) {
    shifted.push_back(point + 1);
  }
  if (point % 3 == 0 && (point > 0 || is_closed)) {
    shifted.push_back((point + count - 1) % count);
  }
  const RestPose pose = rest_pose_of(character);
  for (const std::size_t vertex : shifted) {
    std::vector<Influence>& influences = geometry.weights[vertex];
    const auto in_bone = [&](const Influence& influence) {
      return transform_vector(inverse(preview.bone_world(influence.bone)), by);
    };
    const Influence& heaviest = *std::ranges::max_element(influences, {}, &Influence::weight);
    geometry.vertices[vertex] += transform_vector(pose.at(heaviest.bone).world, in_bone(heaviest));
    for (Influence& influence : influences) {
      if (influence.local) {
        *influence.local += in_bone(influence);
      }
    }
  }
}

const Geometry* path_of(const Character& character, const Preview& preview,
                        const Constraint& constraint) {
  const Mesh* mesh = std::holds_alternative<FollowPath>(constraint.rule)
                         ? shown_mesh(character, preview, constraint.target)
                         : nullptr;
  return mesh == nullptr ? nullptr : &geometry_of(character, *mesh);
}

}  // namespace pliant::edit
