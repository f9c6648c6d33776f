#include "rigger/motion/puppet.hpp"

#include <algorithm>

#include <pliant/actor.hpp>

#include "rigger/builder/deforms.hpp"
#include "rigger/builder/strain.hpp"
#include "runtime/bones/matrices.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {
namespace {

// How a joint is tried out: the most degrees that a body turns there, and what its picture can
// take.
struct JointTrial {
  float reach = 0;
  StrainLimits limits;
};

// A crease inside a joint hides behind the limb while it is small. An armpit that stretches to a
// web looks torn.
constexpr StrainLimits creasing = {0, 3.5F, 3e-3F};

constexpr JointTrial trunk_trial = {25, {0.4F, 2, 2e-3F}};
constexpr std::array<JointTrial, 3> arm_trials = {
    {{170, creasing}, {120, creasing}, {30, creasing}}};
constexpr std::array<JointTrial, 3> leg_trials = {
    {{80, creasing}, {110, creasing}, {45, creasing}}};

PuppetJoint find_joint(const Rig& rig, const Puppet& puppet, const std::string& name) {
  const int bone = rig.find(Kind::bone, name);
  if (bone < 0) {
    return {};
  }
  const Affine& rest = puppet.rest[bone];
  return {bone, rest.origin, transform_vector(rest, rig.bone(bone).tip)};
}

PuppetLimb find_puppet_limb(const Rig& rig, const Puppet& puppet,
                            const std::array<std::string, 3>& names, const char* suffix) {
  PuppetLimb limb;
  for (std::size_t i = 0; i < limb.size(); ++i) {
    limb[i] = find_joint(rig, puppet, names[i] + suffix);
    if (i > 0 && limb[i - 1].bone >= 0 && limb[i].bone >= 0) {
      limb[i - 1].run = limb[i].start - limb[i - 1].start;
    }
  }
  return limb;
}

// Each joint with its trial.
void for_each_joint(Puppet& puppet, const auto& visit) {
  for (PuppetJoint* joint :
       {&puppet.hips, &puppet.spine, &puppet.chest, &puppet.neck, &puppet.head}) {
    visit(*joint, trunk_trial);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t i = 0; i < 3; ++i) {
      visit(puppet.arms[side][i], arm_trials[i]);
      visit(puppet.legs[side][i], leg_trials[i]);
    }
  }
}

std::vector<int> constraints_on(const Rig& rig, Puppet& puppet) {
  std::vector<bool> is_driven(puppet.rest.size());
  for_each_joint(puppet, [&](const PuppetJoint& joint, const JointTrial&) {
    if (joint.bone >= 0) {
      is_driven[joint.bone] = true;
    }
  });
  const RigData& data = rig.data();
  std::vector<int> found;
  for (int i = 0; i < std::ssize(data.constraints); ++i) {
    const ConstraintRow& row = data.constraints[i];
    if (row.solver != Solver::limit && row.solver != Solver::spring &&
        std::ranges::any_of(rows(data.links, row.links),
                            [&](const LinkRow& link) { return is_driven[link.bone]; })) {
      found.push_back(i);
    }
  }
  return found;
}

Actor loosened_actor(const Rig& rig, const Puppet& puppet) {
  Actor actor(rig);
  actor.set_springs(false);
  for (const int constraint : puppet.constraints) {
    actor.hold(Property::mix, constraint, 0);
  }
  return actor;
}

// The farthest turn in one direction that strains nothing on its way.
float safe_turn(const Rig& rig, const Puppet& puppet, int bone, const JointTrial& trial,
                float sign) {
  constexpr int steps = 20;
  const BoneInfo info = rig.bone(bone);
  const Affine parent = info.parent < 0 ? Affine() : puppet.rest[info.parent];
  const float local_sign = handedness(parent) * sign;
  Actor actor = loosened_actor(rig, puppet);
  for (int step = 1; step <= steps; ++step) {
    const float degrees = trial.reach * static_cast<float>(step) / steps;
    actor.hold(Property::rotation, bone, info.rest.rotation + local_sign * degrees);
    actor.hold(Property::weight, rig.find(Kind::deform, bend_deform(std::string(info.name))),
               bend_weight(degrees));
    actor.update(0);
    if (is_strained(actor, trial.limits)) {
      return sign * (degrees - trial.reach / steps);
    }
  }
  return sign * trial.reach;
}

bool hips_are_held(const Rig& rig, const Puppet& puppet) {
  if (puppet.hips.bone < 0) {
    return true;
  }
  Actor actor = loosened_actor(rig, puppet);
  const float far = length(actor.bounds().size());
  actor.hold(Property::x, puppet.hips.bone, rig.bone(puppet.hips.bone).rest.x + far);
  actor.update(0);
  return is_strained(actor, {smearing.least_stretch, smearing.most_stretch, 0});
}

// Both sets of toes point the same way only when the figure is seen from the side.
float facing_of(const Puppet& puppet) {
  constexpr float clear_lean = 0.6F;
  const auto [least, most] =
      std::minmax({normalized(puppet.legs[0][2].run).x, normalized(puppet.legs[1][2].run).x});
  return static_cast<float>((least > clear_lean ? 1 : 0) - (most < -clear_lean ? 1 : 0));
}

// The inverse of to_affine(), as a change from `rest`.
Transform change_from(const Transform& rest, const Affine& local) {
  const float x_angle = angle_of(local.x_axis * rest.scale_x);
  const float y_angle = angle_of(local.y_axis * rest.scale_y) - 90;
  const float turn = wrap_degrees(x_angle - rest.rotation - rest.shear_x);
  const auto ratio = [](Vec2 axis, float scale) {
    return scale == 0 ? 1 : length(axis) / std::abs(scale);
  };
  return {.x = local.origin.x - rest.x,
          .y = local.origin.y - rest.y,
          .rotation = turn,
          .scale_x = ratio(local.x_axis, rest.scale_x),
          .scale_y = ratio(local.y_axis, rest.scale_y),
          .shear_y = wrap_degrees(y_angle - rest.rotation - rest.shear_y - turn)};
}

}  // namespace

Puppet make_puppet(const Rig& rig) {
  Puppet puppet;
  for (int i = 0; i < rig.count(Kind::bone); ++i) {
    const BoneInfo bone = rig.bone(i);
    puppet.rest.push_back((bone.parent < 0 ? Affine() : puppet.rest[bone.parent]) *
                          to_affine(bone.rest));
  }
  puppet.hips = find_joint(rig, puppet, "hips");
  puppet.spine = find_joint(rig, puppet, "spine");
  puppet.chest = find_joint(rig, puppet, "chest");
  puppet.neck = find_joint(rig, puppet, "neck");
  puppet.head = find_joint(rig, puppet, "head");
  puppet.has_legs = true;
  for (std::size_t side = 0; side < 2; ++side) {
    const char* suffix = side == 0 ? "_left" : "_right";
    puppet.arms[side] = find_puppet_limb(rig, puppet, {"upper_arm", "forearm", "hand"}, suffix);
    puppet.legs[side] = find_puppet_limb(rig, puppet, {"thigh", "shin", "foot"}, suffix);
    const auto& [thigh, shin, foot] = puppet.legs[side];
    puppet.has_legs &= length(thigh.run) > 0 && length(shin.run) > 0;
    puppet.height += length(thigh.run + shin.run) / 2;
  }
  puppet.constraints = constraints_on(rig, puppet);
  puppet.is_anchored = hips_are_held(rig, puppet);
  puppet.facing = facing_of(puppet);
  if (!puppet.has_legs) {
    puppet.height = std::max(Actor(rig).bounds().max.y - puppet.hips.start.y, 0.0F);
  }
  for_each_joint(puppet, [&](PuppetJoint& joint, const JointTrial& trial) {
    if (joint.bone >= 0) {
      joint.min = safe_turn(rig, puppet, joint.bone, trial, -1);
      joint.max = safe_turn(rig, puppet, joint.bone, trial, 1);
    }
  });
  return puppet;
}

PuppetPose pose_puppet(const Rig& rig, const Puppet& puppet, std::span<const BoneAim> aims) {
  PuppetPose pose = {std::vector<Transform>(aims.size())};
  for (int i = 0; i < std::ssize(aims); ++i) {
    const BoneInfo bone = rig.bone(i);
    const Affine parent = bone.parent < 0 ? Affine() : pose.world[bone.parent];
    Affine world = parent * to_affine(bone.rest);
    if (const BoneAim& aim = aims[i]; aim.is_set) {
      const auto moved = [&aim](Vec2 axis) {
        const Vec2 stretched = axis + aim.along * (dot(axis, aim.along) * (aim.stretch - 1));
        return to_affine({.rotation = aim.turn}) * stretched;
      };
      world = {moved(puppet.rest[i].x_axis), moved(puppet.rest[i].y_axis),
               world.origin + aim.shift};
      pose.changes[i] = change_from(bone.rest, inverse(parent) * world);
    }
    pose.world.push_back(world);
  }
  return pose;
}

}  // namespace pliant
