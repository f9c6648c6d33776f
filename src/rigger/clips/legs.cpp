// A drawn leg is nearly straight, where two-bone IK snaps, and from the front its knee bends out of
// the picture. So the joints are placed directly, and the bones stretch to reach them.
#include "rigger/clips/legs.hpp"

#include <algorithm>

namespace pliant {
namespace {

Affine posed(std::span<const Bone> rest, std::span<const Transform> changes, const Body& body,
             int bone) {
  Transform local = rest[bone].rest;
  if (bone == root_bone) {
    return to_affine(local);
  }
  local.x += changes[bone].x;
  local.y += changes[bone].y;
  local.rotation += changes[bone].rotation;
  return posed(rest, changes, body, body.bones[bone].parent) * to_affine(local);
}

// The change from rest that gives a bone these axes in the world.
Transform change_for(const Affine& world, const Affine& parent, const Transform& rest) {
  const Affine local = inverse(parent) * world;
  const float rotation = angle_of(local.x_axis);
  return {.rotation = wrap_degrees(rotation - rest.rotation),
          .scale_x = length(local.x_axis),
          .scale_y = length(local.y_axis),
          .shear_y = wrap_degrees(angle_of(local.y_axis) - 90 - rotation)};
}

// Carries the drawn joints over to a new hip and ankle, and pushes the knee aside.
std::vector<Vec2> placed_joints(std::span<const Vec2> drawn, const Segment& wanted, float knee) {
  const Vec2 before = drawn.back() - drawn.front();
  const Vec2 after = wanted.to - wanted.from;
  const Vec2 rightwards = -perpendicular(normalized(after));
  const Affine carry = Affine{after, rightwards, wanted.from} *
                       inverse({before, -perpendicular(normalized(before)), drawn.front()});

  // The height of a triangle of two half legs, with its infinite slope at zero rounded off.
  const float spare = std::max(1 - dot(after, after) / dot(before, before), 0.0F);
  const float aside = knee * length(before) / 2 * spare / std::sqrt(spare + 0.1F);

  std::vector<Vec2> joints;
  for (const Vec2 joint : drawn) {
    const float along =
        std::clamp(fraction_along({drawn.front(), drawn.back()}, joint), 0.0F, 1.0F);
    joints.push_back(carry * joint + rightwards * (aside * 4 * along * (1 - along)));
  }
  return joints;
}

}  // namespace

std::vector<Vec2> leg_joints(const Body& body, const Limb& leg) {
  std::vector<Vec2> joints = joints_of(body, leg);
  if (body.kind != BodyKind::creature) {
    joints.pop_back();
  }
  return joints;
}

void place_leg(const Body& body, std::span<const Bone> rest, const Limb& leg,
               const Footing& footing, std::span<Transform> changes) {
  const std::vector<Vec2> drawn = leg_joints(body, leg);
  if (distance(drawn.front(), drawn.back()) < 1) {
    return;
  }
  Affine parent = posed(rest, changes, body, body.bones[leg.bones.front()].parent);
  const Vec2 hip = posed(rest, changes, body, leg.bones.front()).origin;
  const std::vector<Vec2> joints =
      placed_joints(drawn, {hip, drawn.back() + footing.step}, footing.knee);

  for (std::size_t i = 0; i < leg.bones.size(); ++i) {
    const Segment& span = body.bones[leg.bones[i]].span;
    const float drawn_length = distance(span.from, span.to);
    const bool keeps_its_shape = i + 1 == joints.size() || drawn_length < 1;
    const Vec2 along = keeps_its_shape ? direction(angle_of(span.to - span.from) + footing.tilt)
                                       : (joints[i + 1] - joints[i]) / drawn_length;
    const Affine world = {along, perpendicular(normalized(along)), joints[i]};
    changes[leg.bones[i]] = change_for(world, parent, rest[leg.bones[i]].rest);
    parent = world;
  }
}

}  // namespace pliant
