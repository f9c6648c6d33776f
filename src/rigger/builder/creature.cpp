// The bones of anything that is no biped: one for each step along its medial axis.
#include <algorithm>

#include "rigger/builder/body.hpp"

namespace pliant {
namespace {

// The bones from the last fork to a tip.
std::vector<int> branch_ending_at(const Body& body, int tip) {
  std::vector<int> branch = {tip};
  for (int above = body.bones[tip].parent;
       above != hips_bone && std::ranges::count(body.bones, above, &BodyBone::parent) == 1;
       above = body.bones[above].parent) {
    branch.insert(branch.begin(), above);
  }
  return branch;
}

// A leg runs mostly downwards, ends near the ground and has a joint to bend at.
bool is_leg(const Body& body, const Silhouette& silhouette, std::span<const Vec2> joints) {
  const Vec2 run = joints.back() - joints.front();
  const float sole = joints.back().y + silhouette.depth_at(joints.back());
  const float above_ground = body.bones[root_bone].span.from.y - sole;
  return joints.size() > 2 && run.y > std::abs(run.x) && above_ground < 0.3F * run.y;
}

void add_limb(Body& body, const Silhouette& silhouette, int tip) {
  Limb limb = {.bones = branch_ending_at(body, tip)};
  const std::vector<Vec2> joints = joints_of(body, limb);
  std::vector<Vec2> anchors;
  for (int bone = hips_bone; bone < std::ssize(body.bones); ++bone) {
    if (std::ranges::count(limb.bones, bone) == 0 && body.bones[bone].span.to != joints.front()) {
      anchors.push_back(body.bones[bone].span.to);
    }
  }
  limb.clearing = find_clearing(silhouette, silhouette.solid, joints, anchors);
  if (limb.clearing && reaches_a_cut(body, silhouette, limb.clearing->cells)) {
    limb.clearing.reset();
  }
  limb.kind = is_leg(body, silhouette, joints) ? LimbKind::leg : LimbKind::other;
  limb.side = joints.back().x < body.torso.origin.x ? -1 : 1;
  const auto number = 1 + std::ranges::count(body.limbs, limb.kind, &Limb::kind);
  limb.id = (limb.kind == LimbKind::leg ? "leg_" : "limb_") + std::to_string(number);
  body.limbs.push_back(std::move(limb));
}

// An animal on all fours is wider than tall, and its head is the thickest thing that sticks out.
float find_facing(const Body& body, const Silhouette& silhouette) {
  const Rect shape = extent(silhouette.solid);
  float thickest = 0;
  float facing = 0;
  for (const Limb& limb : body.limbs) {
    const float radius = silhouette.depth_at(body.bones[limb.bones.back()].span.from);
    if (limb.kind == LimbKind::other && radius > thickest) {
      thickest = radius;
      facing = limb.side;
    }
  }
  return shape.width > 0.9F * shape.height ? facing : 0;
}

}  // namespace

Body make_creature(const Plan& plan, const Silhouette& silhouette, std::vector<Segment> cuts) {
  const auto place_of = [&](int joint) { return plan.landmarks.at(plan.axis[joint].landmark).at; };
  const Vec2 centre = place_of(0);
  const float girth = std::max(silhouette.depth_at(centre), 0.1F * silhouette.size);
  Body body = rooted_body(BodyKind::creature, silhouette, std::move(cuts), centre);
  body.torso = {{1.5F * girth, 0}, {0, 1.5F * girth}, centre};

  // So joint i of the axis is where bone i + 1 ends.
  add_bone(body, "body", root_bone, {centre, centre});
  for (int joint = 1; joint < std::ssize(plan.axis); ++joint) {
    const int parent = plan.axis[joint].parent;
    add_bone(body, plan.axis[joint].landmark, parent + hips_bone,
             {place_of(parent), place_of(joint)});
  }
  for (int bone = hips_bone + 1; bone < std::ssize(body.bones); ++bone) {
    if (std::ranges::count(body.bones, bone, &BodyBone::parent) == 0) {
      add_limb(body, silhouette, bone);
    }
  }
  body.facing = find_facing(body, silhouette);
  return body;
}

}  // namespace pliant
