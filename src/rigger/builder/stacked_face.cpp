#include "rigger/builder/stacked_face.hpp"

#include <map>

#include "rigger/face/drawn.hpp"
#include "rigger/layers/head_layers.hpp"
#include "rigger/stack/choices.hpp"

namespace pliant {
namespace {

// An eye's layers are its white up to the first iris, then its iris up to the first lashes. Going
// by their order keeps what lies over what.
void take_eye_apart(const Stack& stack, const LayerTest& is_of_eye, DrawnFeature& eye) {
  std::map<const StackLayer*, Role> stages;
  Role stage = Role::eye;
  for (const StackLayer& layer : stack.layers) {
    if (is_of_eye(layer)) {
      const bool is_on_iris = stage == Role::iris && layer.role == Role::eye;
      stage = is_on_iris ? Role::lashes : std::max(stage, layer.role);
      stages[&layer] = stage;
    }
  }
  const auto of_stages = [&](Role first, Role last) {
    return drawn_together(stack, [&](const StackLayer& layer) {
      return is_of_eye(layer) && stages[&layer] >= first && stages[&layer] <= last;
    });
  };
  if (!of_stages(Role::eye_white, Role::eye_white).image.empty()) {
    eye.white = of_stages(Role::eye, Role::eye_white);
    eye.iris = of_stages(Role::iris, Role::iris);
    eye.art = of_stages(Role::lashes, Role::lashes);
  }
}

// Empty if it has no layers, or is an eye that is only ever shut.
std::optional<DrawnFeature> gather_feature(const Stack& stack, const std::string& id,
                                           const std::string& choice) {
  const auto is_of_it = [&](const StackLayer& layer) {
    return feature_id(layer) == id && layer.choice == choice;
  };
  const auto is_shut = [&](const StackLayer& layer) {
    return is_of_it(layer) && layer.aperture == Aperture::shut && layer.role != Role::brow;
  };
  const auto is_open = [&](const StackLayer& layer) { return is_of_it(layer) && !is_shut(layer); };
  const auto shows = [&](const StackLayer& it) { return is_of_it(it) && it.is_shown; };
  if (choice.empty() && std::ranges::none_of(stack.layers, shows)) {
    return std::nullopt;
  }
  DrawnFeature drawn = {id, drawn_together(stack, is_open), drawn_together(stack, is_shut)};
  if (drawn.art.image.empty()) {
    const bool is_mouth = id == "mouth" && !drawn.shut.image.empty();
    return is_mouth ? std::optional(DrawnFeature{.id = id, .art = drawn.shut, .is_open = false})
                    : std::nullopt;
  }
  if (id.starts_with("eye")) {
    take_eye_apart(stack, is_open, drawn);
  }
  return drawn;
}

// The face with a hidden layer that shuts its eyes or its mouth; empty if there is none.
Image shut_reference(const Stack& stack, Role family, const Image& bare) {
  const Cel twin = drawn_together(stack, [=](const StackLayer& layer) {
    return is_of_choice(layer, "") && family_of(layer.role) == family;
  });
  if (twin.image.empty()) {
    return {};
  }
  Cel reference = {"", whole(bare), bare};
  draw_over(twin, reference);
  return std::move(reference.image);
}

}  // namespace

std::string feature_id(const StackLayer& layer) {
  if (is_eye(layer.role) || layer.role == Role::brow) {
    return std::string(is_eye(layer.role) ? "eye" : "brow") + side_suffix(layer.side);
  }
  return layer.role == Role::mouth ? "mouth" : "";
}

Features features_in_layers(const Stack& stack, const std::string& choice, const Plan& plan,
                            const FaceFrame& frame, const Pen& pen) {
  std::vector<DrawnFeature> drawn;
  for (const char* id : {"eye_left", "eye_right", "mouth", "brow_left", "brow_right"}) {
    if (std::optional<DrawnFeature> feature = gather_feature(stack, id, choice)) {
      drawn.push_back(std::move(*feature));
    }
  }
  if (drawn.empty()) {
    return {};
  }
  const Cel skin = shown_as(stack, [](Role role) { return role == Role::face || is_trunk(role); });
  Features features = make_drawn_features(on_canvas(stack, skin), plan, frame, pen, drawn);
  for (const StackLayer& layer : stack.layers) {
    const bool rests = choice.empty() ? layer.is_shown : is_of_choice(layer, choice);
    if (rests && layer.aperture == Aperture::shut) {
      features.mouth_rest = layer.role == Role::mouth ? 0 : features.mouth_rest;
      features.eyes_rest = is_eye(layer.role) ? 0 : features.eyes_rest;
    }
  }
  return features;
}

StackLayer* skin_layer(Stack& stack, const FaceFrame& frame) {
  const Vec2 nose = frame.centre + frame.down() * (0.08F * frame.head);
  const auto found = std::find_if(stack.layers.rbegin(), stack.layers.rend(), [&](const auto& it) {
    const bool is_large = static_cast<float>(it.cel.area.width) > 0.3F * frame.head;
    return it.is_shown && (it.role == Role::face || is_trunk(it.role)) && is_large &&
           it.cel.at(nose).a >= opaque_enough;
  });
  return found != stack.layers.rend() ? &*found : nullptr;
}

Features lift_the_rest(const Stack& stack, StackLayer& skin, const Plan& plan,
                       const FaceFrame& frame, const Pen& pen, References references) {
  const auto lacks = [&](Role family) {
    return std::ranges::none_of(stack.layers, [=](const StackLayer& layer) {
      return layer.is_shown && family_of(layer.role) == family;
    });
  };
  const FeatureKinds wanted = {lacks(Role::eye), lacks(Role::mouth), lacks(Role::brow)};
  const Image face = on_canvas(stack, skin.cel);
  const bool is_layered = skin.role == Role::figure && why_not_layer_head(plan) == nullptr;
  Features features = lift_features(face, plan, frame, pen, references, is_layered, wanted);

  // A hidden layer that shuts them may be only a line, which needs the bare face under it.
  bool has_more = false;
  for (const auto& [family, reference] :
       {std::pair{Role::eye, &references.blink}, {Role::mouth, &references.mouth_closed}}) {
    if (lacks(family) && reference->empty()) {
      *reference = shut_reference(stack, family, features.flat);
      has_more |= !reference->empty();
    }
  }
  if (has_more) {
    features = lift_features(face, plan, frame, pen, references, is_layered, wanted);
  }
  skin.cel.image = cropped(features.flat, skin.cel.area);
  return features;
}

}  // namespace pliant
