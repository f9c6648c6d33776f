#include "rigger/builder/stacked_body.hpp"

#include "pixels/resize.hpp"
#include "rigger/layers/head_layers.hpp"
#include "rigger/stack/limb_joints.hpp"

namespace pliant {
namespace {

// In the order of HeadStratum.
constexpr std::array stratum_roles = {Role::back_hair, Role::body,       Role::face,
                                      Role::glasses,   Role::front_hair, Role::headwear};

std::uint8_t stratum_index(Role role) {
  const bool is_on_face = role == Role::mark || is_feature(role);
  const Role plain = is_on_face ? Role::face : (is_head(role) ? role : Role::body);
  return static_cast<std::uint8_t>(std::ranges::find(stratum_roles, plain) - stratum_roles.begin());
}

// Each cell is of the layer that is in front there.
Division division_of(const Stack& stack, const Image& figure) {
  const int cell = cell_of(stack);
  Division division = {.cell = cell, .visible = coarsened(alpha_mask(figure, 128), cell)};
  division.owners = {division.visible.width, division.visible.height};
  division.slack = 2.0F * static_cast<float>(cell);
  for (const StackLayer& layer : stack.layers) {
    for_each_inside(layer.is_shown ? cells_of(stack, layer.cel) : Mask(),
                    [&](int x, int y) { division.owners.at(x, y) = stratum_index(layer.role); });
  }
  return division;
}

// How far down a leg the trunk's layers reach, as a skirt does.
float covered_length(const Silhouette& trunk, const Segment& leg) {
  constexpr int steps = 20;
  int covered = 0;
  for (int step = 0; step < steps; ++step) {
    const Vec2 point = mix(leg.from, leg.to, static_cast<float>(step) / steps);
    covered += trunk.holds(trunk.solid, point) ? 1 : 0;
  }
  return distance(leg.from, leg.to) * static_cast<float>(covered) / steps;
}

LiftedLimbs drawn_limbs(const Stack& stack, const Plan& plan, const Silhouette& figure,
                        const Silhouette& trunk) {
  LiftedLimbs limbs;
  for (const auto& [family, side] :
       {std::pair{Role::arm, -1}, {Role::arm, 1}, {Role::leg, -1}, {Role::leg, 1}}) {
    std::vector<Vec2> joints;
    for (const std::string& name : joint_names(family)) {
      if (const auto at = plan.landmarks.find(name + side_suffix(side));
          at != plan.landmarks.end()) {
        joints.push_back(at->second.at);
      }
    }
    const std::optional<DrawnLimb> limb = find_drawn_limb(stack, family, side);
    if (!limb || joints.size() < joint_names(family).size()) {
      continue;
    }
    const Vec2 across = perpendicular(normalized(joints[1] - joints[0])) * limb->radius;
    const float attached = family == Role::leg ? covered_length(trunk, {joints[0], joints[2]}) : 0;
    limbs[limb_id(family, side)] = {
        mask_like(figure.solid,
                  [&](int x, int y) { return limb->cel.at(figure.centre_of(x, y)).a >= 128; }),
        {joints[0] - across, joints[0] + across},
        std::max(attached, limb->radius),
        limb->radius};
  }
  if (limbs.contains("leg_left") != limbs.contains("leg_right") || plan.kind != BodyKind::biped) {
    std::erase_if(limbs, [](const auto& limb) { return limb.first.starts_with("leg"); });
  }
  return limbs;
}

}  // namespace

std::string limb_id(Role family, int side) {
  return std::string(family == Role::arm ? "arm" : "leg") + side_suffix(side);
}

bool take_figure_apart(Stack& stack, const Plan& plan, const Mask& features, const Pen& pen) {
  const auto is_figure = [](const StackLayer& it) {
    return it.is_shown && it.role == Role::figure;
  };
  if (std::ranges::none_of(stack.layers, is_figure) || why_not_layer_head(plan) != nullptr) {
    return false;
  }
  replace_layers(stack, is_figure, [&](const StackLayer& figure) {
    const Image image = on_canvas(stack, figure.cel);
    std::vector<StackLayer> layers;
    for (Cel& cel : separate(image, divide_head(image, plan, features, pen))) {
      layers.push_back(
          {trimmed(cel), figure.path, figure.place, true, "", stratum_roles[layers.size()]});
    }
    return layers;
  });
  return true;
}

Headless bind_stack(Look& look, const Stack& stack, const Plan& plan, bool has_seams) {
  const auto has_solid = [&](const std::function<bool(Role)>& is_wanted) {
    constexpr int fewest_pixels = 100;
    return area(alpha_mask(shown_as(stack, is_wanted).image, 128)) >= fewest_pixels;
  };
  const bool is_upright = plan.kind != BodyKind::creature;
  const bool is_head_layered = is_upright && has_solid(is_trunk) &&
                               has_solid([](Role role) { return role == Role::face; }) &&
                               !has_solid([](Role role) { return role == Role::figure; });
  const Image figure = figure_of(stack);
  const Cel headless = shown_as(stack, [=](Role role) {
    return !is_upright || is_trunk(role) || (is_head(role) && !is_head_layered);
  });
  Headless trunk = {on_canvas(stack, headless)};
  trunk.silhouette = make_silhouette(trunk.image, plan.cuts);

  Binding& binding = look.binding;
  const Silhouette shown = make_silhouette(figure, plan.cuts);
  binding.body = is_upright ? make_biped(plan, shown, trunk.silhouette,
                                         drawn_limbs(stack, plan, shown, trunk.silhouette))
                            : make_creature(plan, shown, plan.cuts);
  binding.body.is_head_layered = is_head_layered;
  // Meshes end at this one's edges, so it takes in the hidden layers.
  const Cel all = drawn_together(stack, [](const StackLayer&) { return true; });
  binding.silhouette = make_silhouette(on_canvas(stack, all), plan.cuts);
  Division head = division_of(stack, figure);
  head.is_by_artist = !has_seams;
  bind_look(look, figure, plan, trunk, is_head_layered ? &head : nullptr, "");
  return trunk;
}

}  // namespace pliant
