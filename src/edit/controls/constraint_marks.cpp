#include "edit/controls/constraint_marks.hpp"

#include "character/lookup.hpp"
#include "edit/controls/constraints.hpp"
#include "edit/posed.hpp"
#include "geometry/bezier.hpp"
#include "geometry/rounding.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::edit {
namespace {

constexpr int mark_steps = 24;  // of an arc, and of each curve of a path

Vec2 tip_in_preview(const Preview& preview, const std::string& bone) {
  return preview.bone_world(bone) * preview.actor().rig().bone(preview.index(Kind::bone, bone)).tip;
}

// -1 if a bone's rotation shows as anticlockwise.
float turning_sense(const Character& character, const Preview& preview, const std::string& bone) {
  const std::string& parent = get_by_id(character.bones, bone, "bone").parent;
  return parent.empty() ? 1 : handedness(preview.bone_world(parent));
}

std::vector<Vec2> fan_of(const Character& character, const Preview& preview,
                         const std::string& bone, const LimitRotation& limit) {
  const Affine world = preview.bone_world(bone);
  Vec2 arm = tip_in_preview(preview, bone) - world.origin;
  if (arm == Vec2()) {
    arm = normalized(world.x_axis) * (static_cast<float>(character.canvas.height) / 12);
  }
  const float now = preview.actor().bone_local(preview.index(Kind::bone, bone)).rotation;
  const float sense = turning_sense(character, preview, bone);
  std::vector<Vec2> fan = {world.origin};
  for (int step = 0; step <= mark_steps; ++step) {
    const float rotation = std::lerp(limit.min, limit.max, static_cast<float>(step) / mark_steps);
    fan.push_back(world.origin + rotated(arm, direction((rotation - now) * sense)) * 0.8F);
  }
  return fan;
}

std::vector<Vec2> traced_path(const std::vector<Vec2>& points, bool is_closed) {
  std::vector<Vec2> path;
  for (std::size_t first = 0; first + (is_closed ? 2 : 3) < points.size(); first += 3) {
    const Vec2 end = points[(first + 3) % points.size()];
    for (int step = 0; step <= mark_steps; ++step) {
      const float t = static_cast<float>(step) / mark_steps;
      path.push_back(
          divided_bezier(points[first], points[first + 1], points[first + 2], end, t)[2]);
    }
  }
  return path;
}

Vec2 target_mark(const Preview& preview, const Constraint& constraint) {
  const auto& tried = preview.view().targets;
  if (const auto found = tried.find(constraint.id); found != tried.end()) {
    return found->second;
  }
  if (!constraint.target.empty()) {
    return preview.bone_world(constraint.target).origin;
  }
  const Affine world = preview.bone_world(constraint.bones.back());
  const Vec2 tip = tip_in_preview(preview, constraint.bones.back());
  if (const auto* look = std::get_if<LookAt>(&constraint.rule)) {
    const Vec2 way = rotated(normalized(world.x_axis), direction(-look->offset));
    return world.origin + way * (1.5F * distance(world.origin, tip));
  }
  return std::holds_alternative<Ik>(constraint.rule) ? tip : world.origin;
}

}  // namespace

ConstraintMarks marks_of(const Character& character, const Preview& preview,
                         const Constraint& constraint) {
  ConstraintMarks marks;
  if (const auto* limit = std::get_if<LimitRotation>(&constraint.rule)) {
    for (const std::string& bone : constraint.bones) {
      marks.fans.push_back(fan_of(character, preview, bone, *limit));
    }
  } else if (const auto* follow = std::get_if<FollowPath>(&constraint.rule)) {
    if (const Geometry* geometry = path_of(character, preview, constraint)) {
      marks.path_points = posed_vertices(character, preview, *geometry);
      marks.path = traced_path(marks.path_points, follow->closed);
    }
  } else if (!std::holds_alternative<Spring>(constraint.rule)) {
    marks.target = target_mark(preview, constraint);
  }
  return marks;
}

void drag_limit(const Character& character, const Preview& preview, Constraint& constraint,
                bool is_max, Vec2 from, Vec2 to) {
  auto* limit = std::get_if<LimitRotation>(&constraint.rule);
  if (limit == nullptr) {
    throw Error("constraint " + in_quotes(constraint.id) + " is no limit", "choose one that is");
  }
  const std::string& bone = constraint.bones.front();
  const Vec2 head = preview.bone_world(bone).origin;
  const float turn = wrap_degrees(angle_of(to - head) - angle_of(from - head)) *
                     turning_sense(character, preview, bone);
  if (is_max) {
    limit->max = std::clamp(rounded(limit->max + turn, 1), limit->min, limit->min + 360);
  } else {
    limit->min = std::clamp(rounded(limit->min + turn, 1), limit->max - 360, limit->max);
  }
}

}  // namespace pliant::edit
