// Cuts layers that hold several features into one for each.
#include "pixels/rect.hpp"
#include "rigger/face/features.hpp"
#include "rigger/stack/sorting.hpp"

namespace pliant::layering {
namespace {

// Each island goes to the feature that the plan has nearest, or is a mark if none is near.
std::vector<StackLayer> by_feature(const StackLayer& layer, const Plan& plan, float head) {
  static constexpr auto spots = std::to_array<std::pair<const char*, Role>>({
      {"eye_left", Role::eye},
      {"eye_right", Role::eye},
      {"brow_left_middle", Role::brow},
      {"brow_right_middle", Role::brow},
      {"mouth", Role::mouth},
  });
  const Islands islands = find_islands(alpha_mask(layer.cel.image, 1));
  std::vector<Role> roles;
  for (const auto& [pixels, box] : islands.list) {
    const Vec2 centre = top_left(layer.cel.area) + middle_of(box);
    float nearest = static_cast<float>(box.width) < 0.4F * head ? 0.12F * head : 0;
    Role& role = roles.emplace_back(Role::mark);
    for (const auto& [name, its_role] : spots) {
      const auto spot = plan.landmarks.find(name);
      if (spot != plan.landmarks.end() && distance(spot->second.at, centre) < nearest) {
        nearest = distance(spot->second.at, centre);
        role = its_role;
      }
    }
  }
  std::vector<StackLayer> pieces;
  for (const Role role : {Role::mark, Role::mouth, Role::eye, Role::brow}) {
    StackLayer& piece = pieces.emplace_back(layer);
    piece.role = role;
    piece.aperture = role == Role::eye ? layer.aperture : Aperture::unsaid;
    piece.cel = cut_out(layer.cel, [&](Vec2 point) {
      return roles[value_at(islands.labels, point - top_left(layer.cel.area))] == role;
    });
  }
  return pieces;
}

// The middle of the widest run of empty columns that has a good part of the ink on both sides.
std::optional<float> find_gap(const Cel& pair) {
  std::vector<int> ink(pair.image.width);
  const Mask drawn = alpha_mask(pair.image, 32);
  for_each_inside(drawn, [&](int x, int) { ++ink[x]; });
  const int total = area(drawn);
  std::optional<float> middle;
  int widest = pair.image.width / 30;
  int run = 0;
  int before = 0;
  for (int x = 0; x < pair.image.width; ++x) {
    if (ink[x] > 0 && run > widest && 8 * std::min(before, total - before) > total) {
      widest = run;
      middle = static_cast<float>(pair.area.x + x) - static_cast<float>(run) / 2;
    }
    run = ink[x] > 0 ? 0 : run + 1;
    before += ink[x];
  }
  return middle;
}

// The x that parts the left eye, or brow, from the right one.
float find_midline(const Stack& stack, Role family, const std::optional<FaceFrame>& frame) {
  for (const bool is_shown : {true, false}) {
    const Cel pair = drawn_together(stack, [&](const StackLayer& layer) {
      return layer.is_shown == is_shown && family_of(layer.role) == family;
    });
    if (const std::optional<float> gap = find_gap(pair)) {
      return *gap;
    }
  }
  return frame ? frame->centre.x : 0;
}

std::vector<StackLayer> by_side(const StackLayer& layer, float midline) {
  std::vector<StackLayer> pieces;
  for (const int side : {-1, 1}) {
    StackLayer& piece = pieces.emplace_back(layer);
    piece.side = side;
    piece.cel = cut_out(layer.cel, [=](Vec2 point) { return (point.x < midline) == (side < 0); });
  }
  return pieces;
}

// A feature is drawn as one, so nothing may lie between its layers. Of the runs that something
// parts, the longest is the feature, and the others stay on the face as they are.
void keep_one_run(Stack& stack, Role family, int side) {
  std::vector<std::vector<StackLayer*>> runs(1);
  Mask drawn = cells_of(stack, {});
  for (StackLayer& layer : stack.layers) {
    const bool is_of_it = family_of(layer.role) == family && layer.side == side;
    if (!layer.is_shown || (!is_of_it && runs.back().empty())) {
      continue;
    }
    const Mask cells = cells_of(stack, layer.cel, 8);
    if (is_of_it) {
      runs.back().push_back(&layer);
      drawn = united(drawn, cells);
    } else if (area(intersection(cells, drawn)) > 0) {
      runs.emplace_back();
      drawn = cells_of(stack, {});
    }
  }
  std::ranges::stable_sort(runs, std::greater(), [](const auto& run) { return run.size(); });
  for (const std::vector<StackLayer*>& run : std::span(runs).subspan(1)) {
    for (StackLayer* layer : run) {
      layer->role = Role::mark;
    }
  }
}

}  // namespace

void split_features(Stack& stack, const Plan& seen) {
  const std::optional<FaceFrame> frame = find_face_frame(seen);
  replace_layers(
      stack, [](const StackLayer& layer) { return layer.role == Role::expression; },
      [&](const StackLayer& layer) { return by_feature(layer, seen, frame ? frame->head : 0); });
  for (const Role family : {Role::eye, Role::brow}) {
    const float midline = find_midline(stack, family, frame);
    replace_layers(
        stack, [=](const StackLayer& layer) { return family_of(layer.role) == family; },
        [=](const StackLayer& layer) { return by_side(layer, midline); });
  }
  for (StackLayer& layer : stack.layers) {
    layer.side = layer.role == Role::mouth ? 0 : layer.side;
  }
  for (const auto& [family, side] : {std::pair{Role::mouth, 0},
                                     {Role::eye, -1},
                                     {Role::eye, 1},
                                     {Role::brow, -1},
                                     {Role::brow, 1}}) {
    keep_one_run(stack, family, side);
  }
}

}  // namespace pliant::layering
