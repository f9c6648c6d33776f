#include "edit/parts/placing.hpp"

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/bones/refit.hpp"
#include "edit/bones/shaping.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "edit/parts/layout.hpp"
#include "edit/posed.hpp"
#include "geometry/rounding.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

Affine motion_of(const PartMove& move, const PartLayout& layout) {
  constexpr float least_scale = 1e-3F;
  if (std::abs(move.scale.x) < least_scale || std::abs(move.scale.y) < least_scale) {
    throw Error("that would squash the part flat", "use a scale other than 0");
  }
  const float upright = move.scale.x == move.scale.y ? 0 : layout.rotation();
  Affine motion =
      to_affine(
          {.rotation = upright + move.turn, .scale_x = move.scale.x, .scale_y = move.scale.y}) *
      to_affine({.rotation = -upright});
  motion.origin = layout.pivot + move.shift - transform_vector(motion, layout.pivot);
  return motion;
}

std::set<std::string> bones_that_move(const Layouts& layouts, const RestPose& pose,
                                      const std::string& part, bool alone) {
  if (alone) {
    return bones_of_part(layouts, pose, part);
  }
  std::set<std::string> bones;
  for (const auto& [id, rest] : pose) {
    if (is_within(pose, id, layouts.at(part).own_bone)) {
      bones.insert(id);
    }
  }
  return bones;
}

bool is_mostly_on(const Geometry& geometry, const std::set<std::string>& bones) {
  float sum = 0;
  for (const std::vector<Influence>& influences : geometry.weights) {
    for (const Influence& influence : influences) {
      sum += bones.contains(influence.bone) ? influence.weight : 0;
    }
  }
  return 2 * sum > static_cast<float>(geometry.weights.size());
}

// A stretched or mirrored bone would shear whatever turns on it. So only a bare joint with nothing
// on it, as a cut-out part has, takes that; for other bones it goes into the meshes.
Affine moved_bone(Bone& bone, const RestBone& was, const Affine& motion, bool is_even) {
  const Affine moved = motion * was.world;
  const bool is_square = std::abs(dot(normalized(moved.x_axis), normalized(moved.y_axis))) < 1e-4F;
  if (is_even || is_flat(was.world) || (is_square && !bone.length && was.tip == Vec2{})) {
    return moved;
  }
  if (bone.length) {
    bone.length = rounded(*bone.length * length(moved.x_axis) / length(was.world.x_axis), 3);
  }
  Affine turned = turned_towards(was.world, was.world.x_axis, moved.x_axis);
  turned.origin = moved.origin;
  return turned;
}

// For a part that has no bone of its own.
void hand_part_to(Character& character, const std::string& part, const PartLayout& layout,
                  const std::string& bone) {
  if (layout.shares.size() > 1) {
    throw Error("this part bends with the bones of others", "give it to one bone in Weights first");
  }
  const Refit change = {rest_pose_of(character), {{layout.carrier, bone}}};
  rest_bone(change.before, bone);
  for (const std::string& id : geometries_of_part(character, part)) {
    Geometry& geometry = get_by_id(character.geometries, id, "geometry");
    Character only_this = {.geometries = {std::move(geometry)}};
    refit_geometries(only_this, change, change.before);
    geometry = std::move(only_this.geometries[0]);
  }
}

// Through the middle of the part, and most of the way across it.
Vec2 tip_across(const PartLayout& layout, Vec2 pivot, Vec2 usual_way) {
  const Vec2 way = layout.centre - pivot;
  if (length(way) < std::sqrt(layout.area) / 8) {
    return pivot + usual_way;
  }
  const Vec2 along = normalized(way);
  const Vec2 half = layout.box.size() / 2;
  const float farthest = dot(layout.frame * (layout.box.min + half) - pivot, along) +
                         std::abs(dot(layout.frame.x_axis, along)) * half.x +
                         std::abs(dot(layout.frame.y_axis, along)) * half.y;
  return pivot + along * (0.8F * farthest);
}

}  // namespace

void move_part(Character& character, const std::string& part, const PartMove& move) {
  Refit change = {rest_pose_of(character)};
  const Layouts layouts = layouts_of(character, change.before);
  const Affine motion = motion_of(move, layout_of(layouts, part));
  change.carriers = bones_that_move(layouts, change.before, part, move.alone);

  std::set<std::string> geometries = geometries_of_part(character, part);
  for (const Geometry& geometry : character.geometries) {
    if (!move.alone && is_mostly_on(geometry, change.carriers)) {
      geometries.insert(geometry.id);
    }
  }
  change.motion = [&](const Geometry& geometry, const std::string& /*any*/) {
    return geometries.contains(geometry.id) ? motion : Affine();
  };

  const bool is_even = move.scale.x == move.scale.y;
  Worlds worlds = worlds_of(change.before);
  for (Bone& bone : character.bones) {
    if (change.carriers.contains(bone.id)) {
      worlds[bone.id] = moved_bone(bone, change.before.at(bone.id), motion, is_even);
    }
  }
  stand_bones(character, worlds);
  refit(character, change);
}

void set_pivot(Character& character, const std::string& part, Vec2 pivot) {
  const RestPose pose = rest_pose_of(character);
  const PartLayout layout = layout_of(layouts_of(character, pose), part);
  if (layout.own_bone.empty()) {
    const std::string name = name_of(get_by_id(character.parts, part, "part"));
    const Vec2 tip = tip_across(layout, pivot, {std::sqrt(layout.area) / 2, 0});
    hand_part_to(character, part, layout, draw_bone(character, name, layout.carrier, pivot, tip));
    return;
  }
  const RestBone& own = pose.at(layout.own_bone);
  move_head(character, own.bone.id, pivot, true);
  const bool leads_on = std::ranges::any_of(pose, [&](const auto& other) {
    return other.second.bone.parent == own.bone.id && is_joined(pose, other.second);
  });
  if (own.bone.length && layout.shares.size() == 1 && !leads_on) {
    const Vec2 usual_way = own.tip_in_world() - own.head_in_world();
    move_tip(character, own.bone.id, tip_across(layout, pivot, usual_way), Children::stay);
  }
}

void hang_part(Character& character, const std::string& part, const std::string& bone,
               Notes& notes) {
  const PartLayout layout = layout_of(layouts_of(character, rest_pose_of(character)), part);
  if (layout.own_bone.empty()) {
    hand_part_to(character, part, layout, bone);
  } else {
    reparent_bone(character, layout.own_bone, bone, notes);
  }
}

std::string bone_to_hang_on(const Character& character, const std::string& part,
                            const std::string& other) {
  const RestPose pose = rest_pose_of(character);
  const Layouts layouts = layouts_of(character, pose);
  const Vec2 pivot = layout_of(layouts, part).pivot;
  const Geometry& geometry = geometry_of(character, *layout_of(layouts, other).mesh);
  const std::vector<Vec2> vertices = rest_vertices(geometry, make_skeleton(character.bones));
  const auto nearest =
      std::ranges::min_element(vertices, {}, [&](Vec2 vertex) { return distance(vertex, pivot); });
  return std::ranges::max(geometry.weights[nearest - vertices.begin()], {}, &Influence::weight)
      .bone;
}

void fit_canvas(Character& character, const Bounds& drawn) {
  const Rect box = enclosing(drawn);
  if (box.empty()) {
    throw Error("nothing is drawn to fit the canvas to", "show a part first");
  }
  // Room for the limbs to swing.
  character.canvas = grown(box, std::max(box.width, box.height) / 10);
}

}  // namespace pliant::edit
