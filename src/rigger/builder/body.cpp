#include "rigger/builder/body.hpp"

#include <algorithm>

#include "geometry/rounding.hpp"
#include "rigger/numbers.hpp"

namespace pliant {

int add_bone(Body& body, std::string id, int parent, Segment span) {
  body.bones.push_back({std::move(id), parent, span, {span}});
  return static_cast<int>(body.bones.size()) - 1;
}

Body rooted_body(BodyKind kind, const Silhouette& silhouette, std::vector<Segment> cuts,
                 Vec2 above) {
  const auto lowest = static_cast<float>(extent(silhouette.solid).bottom());
  const Vec2 ground = {above.x, silhouette.to_picture({0, lowest}).y};
  return {.kind = kind,
          .size = silhouette.size,
          .bones = {{.id = "root", .span = {ground, ground}}},
          .cuts = std::move(cuts)};
}

std::vector<Vec2> joints_of(const Body& body, const Limb& limb) {
  std::vector<Vec2> joints = {body.bones[limb.bones.front()].span.from};
  for (const int bone : limb.bones) {
    joints.push_back(body.bones[bone].span.to);
  }
  return joints;
}

bool reaches_a_cut(const Body& body, const Silhouette& silhouette, const Mask& cells) {
  return std::ranges::any_of(body.cuts, [&](const Segment& cut) {
    return area(intersection(cells, cells_near(silhouette, cut, 0.05F * body.size))) > 0;
  });
}

float freedom_of(const Body& body, const Limb& limb) {
  if (!limb.clearing) {
    return 0;
  }
  // Even the freest limb leaves the body about its own radius from the joint.
  const float attached = limb.clearing->seam_along - limb.clearing->radius;
  const Segment& span = body.bones[limb.bones.front()].span;
  return 1 - ramp(attached, 0, 0.9F * distance(span.from, span.to));
}

std::vector<Bone> make_bones(const Body& body) {
  std::vector<Bone> bones;
  std::vector<Transform> in_world;
  for (const BodyBone& bone : body.bones) {
    const Vec2 run = bone.span.to - bone.span.from;
    in_world.push_back({bone.span.from.x, bone.span.from.y, angle_of(run)});
    const Transform parent = bone.parent < 0 ? Transform{} : in_world[bone.parent];
    const Vec2 place = rounded(inverse(to_affine(parent)) * bone.span.from, 2);
    const float turn = rounded(wrap_degrees(angle_of(run) - parent.rotation), 2);
    bones.push_back({.id = bone.id,
                     .parent = bone.parent < 0 ? "" : body.bones[bone.parent].id,
                     .rest = {place.x, place.y, turn},
                     .length = rounded(length(run), 1)});
  }
  return bones;
}

}  // namespace pliant
