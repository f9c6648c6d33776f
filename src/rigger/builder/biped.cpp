// The bones of an upright figure, whole or cut off.
#include <algorithm>
#include <array>

#include "rigger/builder/body.hpp"

namespace pliant {
namespace {

struct Side {
  const char* suffix;
  float sign;
};

constexpr std::array<Side, 2> sides = {{{"_left", -1}, {"_right", 1}}};

struct LimbNames {
  const char* id;
  LimbKind kind;
  std::array<const char*, 4> joints;
  std::array<const char*, 3> bones;
};

constexpr LimbNames arm_names = {
    "arm", LimbKind::arm, {"shoulder", "elbow", "wrist", "hand"}, {"upper_arm", "forearm", "hand"}};
constexpr LimbNames leg_names = {
    "leg", LimbKind::leg, {"hip", "knee", "ankle", "foot"}, {"thigh", "shin", "foot"}};

std::optional<Vec2> find(const Plan& plan, const std::string& name) {
  const auto found = plan.landmarks.find(name);
  return found == plan.landmarks.end() ? std::nullopt : std::optional(found->second.at);
}

// Empty unless the plan has them all.
std::vector<Vec2> limb_joints(const Plan& plan, const LimbNames& names, Side side) {
  std::vector<Vec2> joints;
  for (const std::string name : names.joints) {
    const std::optional<Vec2> joint = find(plan, name + side.suffix);
    if (!joint) {
      return {};
    }
    joints.push_back(*joint);
  }
  return joints;
}

// From the left corner to the right one.
struct Trunk {
  Segment shoulders;
  Segment hips;
  Vec2 neck;
  Vec2 pelvis;
};

Trunk find_trunk(const Plan& plan, const Silhouette& silhouette) {
  Trunk trunk = {.shoulders = {*find(plan, "shoulder_left"), *find(plan, "shoulder_right")},
                 .neck = *find(plan, "neck")};
  const std::optional<Vec2> left = find(plan, "hip_left");
  const std::optional<Vec2> right = find(plan, "hip_right");
  if (left && right) {
    trunk.hips = {*left, *right};
  } else {
    // A bust's spine starts where it is cut off.
    const Vec2 below = {trunk.neck.x, static_cast<float>(silhouette.field.bottom())};
    const Vec2 half_width = (trunk.shoulders.to - trunk.shoulders.from) * 0.35F;
    trunk.hips = {below - half_width, below + half_width};
  }
  trunk.pelvis = mix(trunk.hips.from, trunk.hips.to, 0.5F);
  trunk.pelvis.y = std::max(trunk.pelvis.y, trunk.neck.y + 0.05F * silhouette.size);
  return trunk;
}

Affine ellipse_along(Vec2 top, Vec2 bottom, float half_width) {
  const Vec2 half_height = (bottom - top) / 2;
  return {-perpendicular(normalized(half_height)) * half_width, half_height, top + half_height};
}

// Returns the chest. Each bone also holds its share of both flanks, so that arms don't drag them.
int add_spine(Body& body, const Trunk& trunk) {
  constexpr float flank = 0.62F;
  const std::array<Segment, 2> flanks = {{
      {mix(trunk.pelvis, trunk.hips.from, flank), mix(trunk.neck, trunk.shoulders.from, flank)},
      {mix(trunk.pelvis, trunk.hips.to, flank), mix(trunk.neck, trunk.shoulders.to, flank)},
  }};
  int bone = root_bone;
  float from = 0;
  for (const auto& [id, to] : {std::pair{"hips", 0.25F}, {"spine", 0.55F}, {"chest", 1.0F}}) {
    bone = add_bone(body, id, bone,
                    {mix(trunk.pelvis, trunk.neck, from), mix(trunk.pelvis, trunk.neck, to)});
    for (const Segment& line : flanks) {
      const float margin = 0.3F * (to - from);
      const float top = to < 1 ? to - margin : 0.9F;
      body.bones[bone].holds.push_back(
          {mix(line.from, line.to, from + margin), mix(line.from, line.to, top)});
    }
    from = to;
  }
  const float half_width = distance(trunk.shoulders.from, trunk.shoulders.to) / 2;
  body.torso = ellipse_along(trunk.neck, trunk.pelvis, std::max(half_width, 0.1F * body.size));
  return bone;
}

void add_head(Body& body, const Plan& plan, const Silhouette& silhouette, int chest) {
  const Vec2 neck = body.bones[chest].span.to;
  const Vec2 chin = *find(plan, "chin");
  Vec2 top = *find(plan, "head_top");
  top.y = std::min(top.y, chin.y - 0.05F * body.size);
  const float height = distance(chin, top);

  // The skull turns a little above the chin, behind the jaw.
  Vec2 pivot = mix(chin, top, 0.1F);
  pivot.y = std::min(pivot.y, neck.y - 0.05F * height);
  const int neck_bone = add_bone(body, "neck", chest, {neck, pivot});
  body.bones[neck_bone].holds = {{mix(neck, pivot, 0.3F), mix(neck, pivot, 0.5F)}};
  body.head_bone = add_bone(body, "head", neck_bone, {pivot, pivot + (top - chin) * 0.9F});

  const Vec2 across = perpendicular(normalized(top - chin));
  const Segment width = chord_through(silhouette, silhouette.solid, mix(chin, top, 0.5F), across);
  const float half_width = distance(width.from, width.to) / 2;
  body.head = ellipse_along(top, chin, std::clamp(half_width, 0.36F * height, 0.6F * height));
  body.face = body.head;
}

Limb& add_limb(Body& body, const LimbNames& names, Side side, int parent,
               std::span<const Vec2> joints) {
  Limb limb = {std::string(names.id) + side.suffix, names.kind, side.sign};
  for (std::size_t i = 0; i < names.bones.size(); ++i) {
    parent = add_bone(body, std::string(names.bones[i]) + side.suffix, parent,
                      {joints[i], joints[i + 1]});
    limb.bones.push_back(parent);
  }
  return body.limbs.emplace_back(std::move(limb));
}

// An arm that isn't clear gets no bones, and so moves only as the body under it does.
void add_arm(Body& body, const Plan& plan, const Silhouette& silhouette, const LiftedLimbs& lifted,
             Side side, int chest) {
  const std::vector<Vec2> joints = limb_joints(plan, arm_names, side);
  if (const auto found = lifted.find(std::string(arm_names.id) + side.suffix);
      found != lifted.end()) {
    Limb& arm = add_limb(body, arm_names, side, chest, joints);
    arm.clearing = found->second;
    arm.is_lifted = true;
    return;
  }
  if (joints.empty() ||
      plan.landmarks.at(std::string("wrist") + side.suffix).confidence < doubtful_confidence) {
    return;
  }
  const std::array anchors = {body.torso.origin, body.head->origin,
                              body.bones[hips_bone].span.from};
  std::optional<Clearing> clearing = find_clearing(silhouette, silhouette.solid, joints, anchors);
  if (clearing && !reaches_a_cut(body, silhouette, clearing->cells)) {
    add_limb(body, arm_names, side, chest, joints).clearing = std::move(clearing);
  }
}

// How far a foot's weight lies to the right of its ankle, in the leg's radii.
float toe_lean(const Silhouette& silhouette, const Clearing& leg, Vec2 ankle) {
  double sum = 0;
  int count = 0;
  for_each_inside(leg.cells, [&](int x, int y) {
    if (const Vec2 offset = silhouette.centre_of(x, y) - ankle; offset.y > 0) {
      sum += offset.x;
      ++count;
    }
  });
  return count > 0 ? static_cast<float>(sum / count) / leg.radius : 0;
}

using LegJoints = std::array<std::vector<Vec2>, 2>;

// Both legs, or neither.
std::optional<std::array<Clearing, 2>> clear_legs(const Body& body, const Silhouette& silhouette,
                                                  const LegJoints& joints) {
  const Mask parted =
      with_legs_parted(silhouette, {joints[0][1], joints[0][2]}, {joints[1][1], joints[1][2]});
  std::array<Clearing, 2> clearings;
  for (std::size_t i = 0; i < 2; ++i) {
    const std::array anchors = {body.torso.origin, joints[1 - i][1], joints[1 - i][2]};
    std::optional<Clearing> leg = find_clearing(silhouette, parted, joints[i], anchors);
    if (!leg || reaches_a_cut(body, silhouette, leg->cells)) {
      return std::nullopt;
    }
    clearings[i] = std::move(*leg);
  }
  return clearings;
}

void add_legs(Body& body, const Plan& plan, const Silhouette& silhouette,
              const LiftedLimbs& lifted) {
  const LegJoints joints = {limb_joints(plan, leg_names, sides[0]),
                            limb_joints(plan, leg_names, sides[1])};
  if (plan.kind != BodyKind::biped || joints[0].empty() || joints[1].empty()) {
    return;
  }
  const bool are_lifted = lifted.contains("leg_left");
  const std::optional<std::array<Clearing, 2>> clearings =
      are_lifted ? std::array{lifted.at("leg_left"), lifted.at("leg_right")}
                 : clear_legs(body, silhouette, joints);
  if (clearings) {
    // Both sets of toes point the same way only when the figure is seen from the side.
    const auto [least, most] = std::minmax({toe_lean(silhouette, (*clearings)[0], joints[0][2]),
                                            toe_lean(silhouette, (*clearings)[1], joints[1][2])});
    constexpr float clear_lean = 0.35F;
    body.facing = static_cast<float>((least > clear_lean ? 1 : 0) - (most < -clear_lean ? 1 : 0));
  }
  for (std::size_t i = 0; i < 2; ++i) {
    Limb& leg = add_limb(body, leg_names, sides[i], hips_bone, joints[i]);
    leg.clearing = clearings ? std::optional((*clearings)[i]) : std::nullopt;
    leg.is_lifted = are_lifted;
  }
}

}  // namespace

Body make_biped(const Plan& plan, const Silhouette& figure, const Silhouette& silhouette,
                const LiftedLimbs& lifted) {
  const Trunk trunk = find_trunk(plan, figure);
  Body body = rooted_body(plan.kind, figure, plan.cuts, trunk.pelvis);
  const int chest = add_spine(body, trunk);
  add_head(body, plan, figure, chest);
  for (const Side side : sides) {
    add_arm(body, plan, silhouette, lifted, side, chest);
  }
  add_legs(body, plan, lifted.contains("leg_left") ? figure : silhouette, lifted);
  return body;
}

}  // namespace pliant
