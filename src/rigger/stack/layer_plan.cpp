#include "rigger/stack/layer_plan.hpp"

#include <utility>

#include "geometry/bounds.hpp"
#include "pixels/rect.hpp"
#include "rigger/stack/limb_joints.hpp"

namespace pliant {
namespace layering {
namespace {

// Below a person's correction, and above any planner's guess.
constexpr float layer_confidence = 0.95F;

bool is_of_face(std::string_view landmark) {
  return landmark.starts_with("eye") || landmark.starts_with("iris") ||
         landmark.starts_with("brow") || landmark.starts_with("mouth");
}

Bounds bounds_of(const Cel& cel) {
  const Rect box = extent(alpha_mask(cel.image, 64));
  const Vec2 corner = top_left(cel.area);
  return box.empty() ? Bounds() : Bounds{corner + top_left(box), corner + bottom_right(box)};
}

void place_feature(const Stack& stack, Role family, const std::string& id, int side, Plan& plan) {
  const auto is_of_it = [=](Role role) { return family_of(role) == family; };
  const Bounds box = bounds_of(shown_as(stack, is_of_it, side));
  if (box.empty()) {
    return;
  }
  const Vec2 centre = middle_of(box);
  const auto place = [&](const std::string& suffix, Vec2 at) -> Landmark& {
    Landmark& landmark = plan.landmarks[id + suffix];
    return landmark = {at, layer_confidence, false, landmark.is_shut};
  };
  place("_west", {box.min.x, centre.y});
  place("_east", {box.max.x, centre.y});
  if (family == Role::brow) {
    place("_middle", centre);
    return;
  }
  place("_north", {centre.x, box.min.y});
  place("_south", {centre.x, box.max.y});
  Landmark& middle = place("", centre);
  for (const StackLayer& layer : stack.layers) {
    if (layer.is_shown && is_of_it(layer.role) && layer.aperture != Aperture::unsaid) {
      middle.is_shut = layer.aperture == Aperture::shut;
    }
  }
}

// The planner's chin and crown stand if they lie at the head's layers.
void place_head(const Stack& stack, Plan& plan) {
  const Cel face = shown_as(stack, [](Role role) { return role == Role::face; });
  const Bounds box = bounds_of(face);
  if (box.empty()) {
    return;
  }
  const float height = box.size().y;
  const auto chin = plan.landmarks.find("chin");
  if (chin != plan.landmarks.end() && chin->second.confidence >= doubtful_confidence &&
      std::abs(chin->second.at.y - box.max.y) < 0.25F * height) {
    return;
  }
  const float middle = centre_of(face).x;
  plan.landmarks["chin"] = {{middle, box.max.y}, layer_confidence};
  plan.landmarks["head_top"] = {{middle, box.min.y}, layer_confidence};
  plan.landmarks["neck"] = {{middle, box.max.y + 0.1F * height}, doubtful_confidence};
}

bool place_limb(const Stack& stack, const Plan& seen, Role family, int side, Plan& plan) {
  if (!find_drawn_limb(stack, family, side)) {
    return false;
  }
  const std::array<Vec2, 4> joints = find_joints(stack, seen, family, side);
  const std::array<std::string, 4> names = joint_names(family);
  for (std::size_t i = 0; i < joints.size(); ++i) {
    plan.landmarks[names[i] + side_suffix(side)] = {joints[i], layer_confidence};
  }
  return true;
}

// In a layer that holds several parts, the planner's masks say more.
Shown part_of(const StackLayer& layer, Shown seen) {
  if (is_arm(layer.role)) {
    return layer.side < 0 ? Shown::arm_left : Shown::arm_right;
  }
  const bool is_seen_on_trunk = seen > Shown::background && seen < Shown::back_hair;
  switch (layer.role) {
    case Role::figure:
    case Role::mark:
      return seen;
    case Role::face:
      return seen >= Shown::back_hair ? seen : Shown::face;
    case Role::glasses:
      return Shown::glasses;
    case Role::back_hair:
      return Shown::back_hair;
    case Role::front_hair:
      return Shown::front_hair;
    case Role::headwear:
      return Shown::accessory;
    case Role::brow:
      return Shown::brow;
    case Role::mouth:
      return Shown::mouth;
    case Role::iris:
      return Shown::iris;
    case Role::eye:
      return seen == Shown::iris ? seen : Shown::eye;
    case Role::eye_white:
    case Role::lashes:
      return Shown::eye;
    default:
      return is_seen_on_trunk ? seen : (layer.role == Role::clothes ? Shown::clothes : Shown::body);
  }
}

void paint_masks(const Stack& stack, PartMap& parts) {
  const bool has_figure = std::ranges::any_of(stack.layers, [](const StackLayer& layer) {
    return layer.is_shown && layer.role == Role::figure;
  });
  if (parts.pixels.empty() && has_figure) {
    return;
  }
  const Plane<Shown> seen = std::exchange(parts.pixels, {stack.width, stack.height});
  for (const StackLayer& layer : stack.layers) {
    const Rect area = layer.is_shown && layer.role != Role::mark ? layer.cel.area : Rect{};
    for_each_inside(area.empty() ? Mask() : alpha_mask(layer.cel.image, 128), [&](int x, int y) {
      const Shown before = seen.at_or(area.x + x, area.y + y);
      const Shown part = parts.pixels.at(area.x + x, area.y + y) = part_of(layer, before);
      if (layer.role != Role::figure && part != Shown::background) {
        parts.confidence[static_cast<std::size_t>(part)] = layer_confidence;
      }
    });
  }
}

// A head that stands on a trunk is no animal's, whatever the outline looks like.
bool is_upright(const Stack& stack) {
  const Cel face = shown_as(stack, [](Role role) { return role == Role::face; });
  const Cel trunk =
      shown_as(stack, [](Role it) { return it == Role::body || it == Role::clothes; });
  const Vec2 down = centre_of(trunk) - centre_of(face);
  return !face.image.empty() && !trunk.image.empty() && down.y > 1.5F * std::abs(down.x);
}

}  // namespace
}  // namespace layering

Plan read_layers(const Stack& stack, const Plan& seen, bool is_learned) {
  using namespace layering;
  Plan plan = {seen.kind, seen.landmarks, {}, seen.parts};
  std::erase_if(plan.landmarks, [&](const auto& entry) {
    return entry.first.starts_with("axis") || (!is_learned && !is_of_face(entry.first));
  });
  bool has_legs = false;
  bool has_arms = false;
  for (const int side : {-1, 1}) {
    place_feature(stack, Role::eye, std::string("eye") + side_suffix(side), side, plan);
    place_feature(stack, Role::brow, std::string("brow") + side_suffix(side), side, plan);
    has_arms |= place_limb(stack, seen, Role::arm, side, plan);
    has_legs |= place_limb(stack, seen, Role::leg, side, plan);
  }
  place_feature(stack, Role::mouth, "mouth", 0, plan);
  place_head(stack, plan);
  paint_masks(stack, plan.parts);
  plan.is_kind_sure = true;
  if (has_legs) {
    plan.kind = BodyKind::biped;
  } else if (plan.kind == BodyKind::creature && (has_arms || is_upright(stack))) {
    plan.kind = BodyKind::bust;
  }
  return plan;
}

void hold_joints(Plan& plan, const Landmarks& last, const Image& figure) {
  const float slack = 0.04F * std::sqrt(static_cast<float>(area(alpha_mask(figure, 128))));
  for (auto& [name, landmark] : plan.landmarks) {
    const auto before = last.find(name);
    // Only a person's correction has confidence 1, and that may have been taken back.
    if (before != last.end() && !layering::is_of_face(name) &&
        std::max(before->second.confidence, landmark.confidence) < 1 &&
        distance(before->second.at, landmark.at) < slack) {
      landmark.at = before->second.at;
    }
  }
}

}  // namespace pliant
