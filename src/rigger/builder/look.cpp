#include "rigger/builder/look.hpp"

#include "pixels/rect.hpp"
#include "rigger/builder/arm_lifting.hpp"
#include "rigger/builder/trunk.hpp"
#include "rigger/layers/head_layers.hpp"

namespace pliant {
namespace {

// A part takes the place of the longest of these that its id starts with.
constexpr auto part_order = std::to_array<std::string_view>({"back_hair",
                                                             "leg_",
                                                             "body",
                                                             "clothes",
                                                             "limb_",
                                                             "arm_",
                                                             "face",
                                                             "face_changes",
                                                             "eye_left_opening",
                                                             "eye_left_white",
                                                             "eye_left_iris",
                                                             "eye_left_lashes",
                                                             "eye_left_closed",
                                                             "eye_right_opening",
                                                             "eye_right_white",
                                                             "eye_right_iris",
                                                             "eye_right_lashes",
                                                             "eye_right_closed",
                                                             "mouth_opening",
                                                             "mouth_inside",
                                                             "mouth_tongue",
                                                             "mouth_teeth",
                                                             "mouth_rim",
                                                             "mouth_lips",
                                                             "mouth_drawn",
                                                             "mouth_closed",
                                                             "brow_",
                                                             "glasses",
                                                             "front_hair",
                                                             "accessory",
                                                             "hair_changes"});

std::size_t place_in_order(const Part& part) {
  std::size_t place = 0;
  for (std::size_t i = 0; i < part_order.size(); ++i) {
    place = part.id.starts_with(part_order[i]) ? i : place;
  }
  return place;
}

// The trunk as `body` and `clothes`, which move as one.
std::vector<Cel> undress(const Cel& trunk, const Plan& plan, int cell) {
  const Mask visible = coarsened(alpha_mask(trunk.image, 1), cell);
  const auto cells_showing = [&](Shown part) {
    return mask_like(visible, [&](int x, int y) {
      const Vec2 point = top_left(trunk.area) + pixel_centre(x, y) * static_cast<float>(cell);
      return visible.at(x, y) != 0 && value_at(plan.parts.pixels, point) == part;
    });
  };
  const Mask clothes = cells_showing(Shown::clothes);
  const Mask skin = eroded(cells_showing(Shown::body), 2);
  if (std::min(area(clothes), 10 * area(skin)) < area(visible) / 20) {
    return {trunk};
  }
  // An arm that stays with the trunk counts as its sleeve.
  const Plane<float> to_skin = distance_to(skin);
  const Plane<float> to_clothes = distance_to(
      united(clothes, united(cells_showing(Shown::arm_left), cells_showing(Shown::arm_right))));
  const auto owner_at = [&](int x, int y) -> std::uint8_t {
    return to_clothes.at(x, y) < to_skin.at(x, y) - 2 ? 1 : 0;
  };
  std::vector<Cel> layers =
      separate(trunk.image, {{{"body"}, {"clothes"}},
                             cell,
                             visible,
                             plane_of(visible.width, visible.height, owner_at),
                             {visible.width, visible.height}});
  for (Cel& layer : layers) {
    layer.area.x += trunk.area.x;
    layer.area.y += trunk.area.y;
  }
  return layers;
}

Body find_body(const Plan& plan, const Silhouette& figure, const Pen& pen, Headless& trunk,
               Lifting& lifting) {
  trunk.silhouette = make_silhouette(trunk.image, plan.cuts);
  if (plan.kind == BodyKind::creature) {
    return make_creature(plan, figure, plan.cuts);
  }
  Body as_drawn = make_biped(plan, figure, trunk.silhouette, {});
  lifting = lift_arms(plan, as_drawn, trunk.silhouette, pen, trunk.image);
  if (lifting.arms.empty()) {
    return as_drawn;
  }
  trunk.silhouette = make_silhouette(trunk.image, plan.cuts);
  return make_biped(plan, figure, trunk.silhouette, lifting.arms);
}

void add_trunk(Character& character, const Binding& binding, const Plan& plan,
               const Headless& trunk, const Lifting& lifting) {
  const Rect field = trunk.silhouette.field;
  for (std::size_t i = 0; i < trunk.pieces.size(); ++i) {
    const Cel piece =
        piece_layer(trunk.pieces[i], {trunk.pieces[i].id, field, cropped(trunk.image, field)},
                    trunk.silhouette);
    const bool is_dressed = i == binding.trunk && binding.body.is_head_layered;
    for (const Cel& layer :
         is_dressed ? undress(piece, plan, trunk.silhouette.cell) : std::vector{piece}) {
      add_piece_layer(character, binding, layer, i);
    }
  }
  for (const Cel& arm : lifting.layers) {
    const Limb& limb = *std::ranges::find(binding.body.limbs, arm.id, &Limb::id);
    add_limb_layer(character, binding, arm, guide_for(binding, limb, arm));
  }
}

void add_head_layers(Look& look, std::span<const Cel> layers) {
  for (const auto& [stratum, tissue] : {std::pair{HeadStratum::back_hair, Tissue::hair},
                                        {HeadStratum::face, Tissue::face},
                                        {HeadStratum::glasses, Tissue::glasses},
                                        {HeadStratum::front_hair, Tissue::hair},
                                        {HeadStratum::accessory, Tissue::hair}}) {
    const Cel& layer = layers[static_cast<std::size_t>(stratum)];
    add_head_layer(look.character, look.binding, layer, tissue);
    for_each_inside(
        stratum > HeadStratum::face ? alpha_mask(layer.image, 110) : Mask(),
        [&](int x, int y) { look.fringe.at(layer.area.x + x, layer.area.y + y) = 255; });
  }
}

}  // namespace

Look make_look(const Image& figure, const Plan& plan, const References& references,
               const std::string& suffix) {
  Look look = {.pen = find_pen(figure), .fringe = {figure.width, figure.height}};
  const char* obstacle = why_not_layer_head(plan);
  const std::optional<FaceFrame> frame = find_face_frame(plan);
  look.features =
      frame ? lift_features(figure, plan, *frame, look.pen, references, obstacle == nullptr)
            : Features{.flat = figure, .notes = {no_face_note}};
  look.notes = look.features.notes;

  std::optional<Division> head;
  std::vector<Cel> layers;
  Headless trunk = {look.features.flat};
  if (obstacle == nullptr) {
    head = divide_head(look.features.flat, plan, holes_in_skin(look.features), look.pen);
    layers = separate(look.features.flat, *head);
    const Cel& rest = layers[static_cast<std::size_t>(HeadStratum::trunk)];
    constexpr int smallest_trunk = 100;
    if (area(alpha_mask(rest.image, 128)) >= smallest_trunk) {
      trunk.image = rest.within(whole(figure));
    } else {
      head.reset();
      obstacle = "the picture shows nothing else";
    }
  }
  if (obstacle != nullptr && frame) {
    look.notes.push_back(std::string("the head turns in one piece, because ") + obstacle);
  }

  Binding& binding = look.binding;
  binding.silhouette = make_silhouette(figure, plan.cuts);
  Lifting lifting;
  binding.body = find_body(plan, binding.silhouette, look.pen, trunk, lifting);
  binding.body.is_head_layered = head.has_value();
  bind_look(look, figure, plan, trunk, head ? &*head : nullptr, suffix);
  add_trunk(look.character, binding, plan, trunk, lifting);
  if (head) {
    add_head_layers(look, layers);
  }
  for (const Feature& feature : look.features.list) {
    add_feature(look.character, binding, feature);
  }
  return look;
}

void sort_parts(std::vector<Part>& parts) { std::ranges::stable_sort(parts, {}, place_in_order); }

void raise_brows(std::vector<Part>& parts, const Features& features) {
  for (const Feature& feature : features.list) {
    const auto brow = std::ranges::find(parts, feature.id, &Part::id);
    const auto fringe = std::ranges::find(brow, parts.end(), "front_hair", &Part::id);
    if (!feature.on_fringe.empty() && fringe != parts.end()) {
      std::rotate(brow, brow + 1, fringe + 1);
    }
  }
}

}  // namespace pliant
