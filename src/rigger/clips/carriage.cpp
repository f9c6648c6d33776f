// How a body carries its limbs, whatever the clip.
#include <algorithm>

#include "rigger/clips/performances.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

// Each bone of a limb follows the one before by this many seconds.
constexpr float follow_through = 0.07F;

}  // namespace

float elevation(const Body& body, const Limb& arm, ArmPart part) {
  const std::vector<Vec2> joints = joints_of(body, arm);
  const Vec2 run = part == ArmPart::upper ? joints[1] - joints[0] : joints.back() - joints[1];
  const float outwards = arm.side * (90 - angle_of(run));
  return wrap_degrees(outwards - 90) + 90;  // so that overhead is 180, not -180
}

float slenderness(const Body& body, const Limb& limb) {
  const std::vector<Vec2> joints = joints_of(body, limb);
  return limb.clearing ? ramp(distance(joints.front(), joints.back()) / limb.clearing->radius, 0, 8)
                       : 0;
}

bool is_in_t_pose(const Body& body) {
  const auto is_held_out = [&](const Limb* each) {
    const float upper = elevation(body, *each, ArmPart::upper);
    return upper > 65 && upper < 110 &&
           std::abs(elevation(body, *each, ArmPart::lower) - upper) < 25 &&
           slenderness(body, *each) == 1 && freedom_of(body, *each) > 0.6F;
  };
  return std::ranges::count_if(clear_limbs(body, LimbKind::arm), is_held_out) == 2;
}

ArmAngles relaxed(const Body& body) {
  return {.upper = -body.arm_drop, .fore = -body.arm_drop / 3};
}

void swing_arms(const Body& body, const std::function<float(const Limb&, float)>& raise,
                Stance& stance) {
  for (const Limb* arm : clear_limbs(body, LimbKind::arm)) {
    ArmAngles angles = relaxed(body);
    const float share = arm->clearing->is_laden ? 0.25F : 1;
    angles.upper += share * raise(*arm, 0) * freedom_of(body, *arm);
    angles.fore += share * raise(*arm, follow_through) * 0.7F;
    angles.hand += share * raise(*arm, 2 * follow_through) * 0.7F;
    stance.arms[arm] = angles;
  }
}

void swing_appendages(const Body& body, const std::function<float(const Limb&, float)>& raise,
                      Stance& stance) {
  for (const Limb& limb : body.limbs) {
    if (limb.kind != LimbKind::other) {
      continue;
    }
    // A stump, or a corner of the body, only stirs.
    const float suppleness = std::max(slenderness(body, limb), 0.25F);
    for (std::size_t i = 0; i < limb.bones.size(); ++i) {
      const float share = i == 0 ? 0.4F + 0.6F * freedom_of(body, limb) : 1;
      stance.bones[limb.bones[i]].rotation =
          -limb.side * suppleness * share * raise(limb, 1.5F * follow_through * i);
    }
  }
}

void shift_hips(const Body& body, Vec2 shares, Stance& stance) {
  const Vec2 shift = shares * standing_height(body);
  stance.bones[hips_bone].x = shift.x;
  stance.bones[hips_bone].y = shift.y;
}

}  // namespace pliant
