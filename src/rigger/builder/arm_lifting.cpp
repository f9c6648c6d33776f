#include "rigger/builder/arm_lifting.hpp"

#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"
#include "rigger/layers/separate.hpp"

namespace pliant {
namespace {

constexpr float least_arm_confidence = 0.75F;

// From the shoulder to the fingertips; empty unless all can be seen.
std::vector<Vec2> visible_joints(const Plan& plan, const std::string& side) {
  std::vector<Vec2> joints;
  for (const std::string name : {"shoulder", "elbow", "wrist", "hand"}) {
    const auto joint = plan.landmarks.find(name + side);
    if (joint == plan.landmarks.end() || (joint->second.is_hidden && name != "shoulder") ||
        joint->second.confidence < (name == "wrist" ? doubtful_confidence : 0.3F)) {
      return {};
    }
    joints.push_back(joint->second.at);
  }
  return joints;
}

// The median, or 0 if the bones leave the mask.
float radius_along(const Silhouette& silhouette, const Mask& cells, std::span<const Vec2> joints) {
  const Plane<float> depth = distance_to(inverted(cells));
  std::vector<float> depths;
  for (int step = 3; step < 24; ++step) {
    const Vec2 point = mix(joints[step / 10], joints[step / 10 + 1], (step % 10) / 10.0F);
    depths.push_back(value_at(depth, silhouette.to_cells(point)) * silhouette.cell);
  }
  return quantile(depths, 0.1F) > 0 ? quantile(depths, 0.6F) : 0;
}

std::optional<Clearing> find_arm(const Plan& plan, const Body& body, const Silhouette& silhouette,
                                 Shown arm, std::span<const Vec2> joints) {
  const auto cells_showing = [&](const auto& is_wanted) {
    return mask_like(silhouette.solid, [&](int x, int y) {
      return silhouette.solid.at(x, y) != 0 &&
             is_wanted(value_at(plan.parts.pixels, silhouette.centre_of(x, y)));
    });
  };
  const Segment upper = {joints[0], joints[1]};
  const float reach = distance(joints[0], joints[1]) + distance(joints[1], joints[2]);
  // Hair may hide the shoulder.
  const Mask under_hair =
      intersection(cells_showing([](Shown part) { return part == Shown::front_hair; }),
                   cells_near(silhouette, upper, 0.1F * reach));
  Mask cells = united(cells_showing([=](Shown part) { return part == arm; }), under_hair);
  const float grain = 1 + 0.012F * reach / silhouette.cell;
  cells = largest_island(dilated(eroded(with_holes_filled(cells, area(cells) / 10), grain), grain));
  const float radius = radius_along(silhouette, cells, joints);
  if (radius == 0 || reach < 3 * radius || reaches_a_cut(body, silhouette, cells)) {
    return std::nullopt;
  }
  // A hand in a pocket would come out as a stump, and one on the hip is too bent to wave.
  const float inwards =
      normalized(joints[2] - joints[1]).x * (arm == Shown::arm_left ? 1.0F : -1.0F);
  if (area(intersection(cells, cells_near(silhouette, {joints[3], joints[3]}, 1.2F * radius))) ==
          0 ||
      distance(joints[2], joints[3]) < 0.12F * reach || inwards > 0.45F) {
    return std::nullopt;
  }
  // Masks are least sure where a sleeve meets the shirt, and along outlines.
  cells = united(
      cells,
      intersection(silhouette.solid,
                   cells_near(silhouette, {mix(joints[0], joints[1], 0.1F), joints[1]}, radius)));
  const float thin = 0.4F * radius / silhouette.cell;
  const Mask others = difference(silhouette.visible, cells);
  const Mask scraps = difference(others, dilated(eroded(others, thin), 1.5F * thin));
  cells = united(
      cells, islands_meeting(intersection(scraps, dilated(cells, 4 * thin)), dilated(cells, 1.5F)));
  // It must not hold anything, or be tangled with the other arm or the face.
  const Mask far = cells_far_from(silhouette, cells, joints, 2.3F * radius);
  const Mask tangled = cells_showing([=](Shown part) {
    const bool is_arm = part == Shown::arm_left || part == Shown::arm_right;
    return (is_arm && part != arm) || part == Shown::accessory || part == Shown::face;
  });
  const Mask around_hand = intersection(
      dilated(cells, 3),
      cells_near(silhouette, {mix(joints[1], joints[2], 0.3F), joints[3]}, 3 * radius));
  if (20 * area(far) > area(cells) ||
      static_cast<float>(area(intersection(around_hand, tangled)) * silhouette.cell) > 3 * radius) {
    return std::nullopt;
  }
  const Vec2 across = perpendicular(normalized(joints[1] - joints[0])) * radius;
  // Its armpit is made up, so it counts as only partly free, and is raised less.
  const float attached = radius + 0.35F * distance(joints[0], joints[1]);
  return Clearing{std::move(cells), {joints[0] - across, joints[0] + across}, attached, radius};
}

}  // namespace

Lifting lift_arms(const Plan& plan, const Body& body, const Silhouette& silhouette, const Pen& pen,
                  Image& trunk) {
  Lifting lifting;
  const Mask none(silhouette.solid.width, silhouette.solid.height);
  Division division = {{{"body"}}, silhouette.cell, silhouette.visible, none, none, pen};
  for (const auto& [part, side] :
       {std::pair{Shown::arm_left, "_left"}, {Shown::arm_right, "_right"}}) {
    const std::string id = std::string("arm") + side;
    const std::vector<Vec2> joints = visible_joints(plan, side);
    if (joints.empty() || std::ranges::count(body.limbs, id, &Limb::id) > 0 ||
        plan.parts.confidence[static_cast<std::size_t>(part)] < least_arm_confidence) {
      continue;
    }
    if (std::optional<Clearing> arm = find_arm(plan, body, silhouette, part, joints)) {
      const auto stratum = static_cast<std::uint8_t>(division.strata.size());
      for_each_inside(arm->cells, [&](int x, int y) { division.owners.at(x, y) = stratum; });
      division.strata.push_back({id, stratum});
      division.strata[0].reach = std::max(division.strata[0].reach, 3 * arm->radius);
      division.strata[0].hollows = 1.5F * division.strata[0].reach;
      division.slack =
          std::max({division.slack, pen.width + 2.0F * silhouette.cell, 0.15F * arm->radius});
      lifting.arms.emplace(id, std::move(*arm));
    }
  }
  if (lifting.arms.empty()) {
    return lifting;
  }
  lifting.layers = separate(cropped(trunk, silhouette.field), division);
  for (Cel& layer : lifting.layers) {
    layer.area.x += silhouette.field.x;
    layer.area.y += silhouette.field.y;
  }
  trunk = lifting.layers.front().within(whole(trunk));
  lifting.layers.erase(lifting.layers.begin());
  return lifting;
}

}  // namespace pliant
