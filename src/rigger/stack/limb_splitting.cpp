// Gives each layer of a limb its side, or leaves it to the trunk if the limb can't move alone.
#include <optional>

#include "rigger/stack/sorting.hpp"

namespace pliant::layering {
namespace {

Cel limb_of(const Stack& stack, Role family, int side) {
  return shown_as(stack, [=](Role role) { return family_of(role) == family; }, side);
}

// A name's left may be the character's or the picture's.
void check_named_sides(Stack& stack, Role family, float midline) {
  const auto place_of = [&](int side) {
    const Cel limb = limb_of(stack, family, side);
    return limb.image.empty() ? midline : centre_of(limb).x;
  };
  const int sign = place_of(-1) <= place_of(1) ? 1 : -1;
  for (StackLayer& layer : stack.layers) {
    layer.side *= family_of(layer.role) == family ? sign : 1;
  }
}

// Each island goes whole to the side that its middle is on.
std::vector<StackLayer> islands_by_side(const StackLayer& layer, float midline) {
  const Islands islands = find_islands(alpha_mask(layer.cel.image, 1));
  std::vector<StackLayer> pieces;
  for (const int side : {-1, 1}) {
    StackLayer& piece = pieces.emplace_back(layer);
    piece.side = side;
    piece.cel = cut_out(layer.cel, [&](Vec2 point) {
      const Rect box =
          islands.list[value_at(islands.labels, point - top_left(layer.cel.area))].extent;
      const int middle = layer.cel.area.x + box.x + box.width / 2;
      return (static_cast<float>(middle) < midline) == (side < 0);
    });
  }
  return pieces;
}

bool is_drawn_at(const Cel& cel, Vec2 point) { return cel.at(point).a >= 128; }

struct LimbCheck {
  const Stack& stack;
  const Plan& seen;
  Role family;
  int side;

  bool has(const LayerTest& is_wanted) const {
    return std::ranges::any_of(stack.layers, [&](const StackLayer& layer) {
      return layer.is_shown && family_of(layer.role) == family && layer.side == side &&
             is_wanted(layer);
    });
  }

  // What the trunk's layers draw in front of it.
  Cel worn_over() const {
    const auto lowest = std::ranges::find_if(stack.layers, [&](const StackLayer& layer) {
      return layer.is_shown && family_of(layer.role) == family && layer.side == side;
    });
    return drawn_together(stack, [&](const StackLayer& layer) {
      return layer.is_shown && is_trunk(layer.role) && &layer > &*lowest;
    });
  }

  std::optional<Vec2> joint(const std::string& name, int of_side) const {
    const auto found = seen.landmarks.find(name + side_suffix(of_side));
    const bool is_sure = found != seen.landmarks.end() && !found->second.is_hidden &&
                         found->second.confidence >= doubtful_confidence;
    return is_sure ? std::optional(found->second.at) : std::nullopt;
  }

  // A sleeve or a trouser leg in a layer of the trunk would stay behind.
  bool is_dressed_by_trunk() const {
    const Cel worn = worn_over();
    if (family == Role::arm) {
      const std::optional<Vec2> elbow = joint("elbow", side);
      const Shown arm = side < 0 ? Shown::arm_left : Shown::arm_right;
      return elbow && is_drawn_at(worn, *elbow) && value_at(seen.parts.pixels, *elbow) == arm;
    }
    const std::optional<Vec2> left = joint("knee", -1);
    const std::optional<Vec2> right = joint("knee", 1);
    return left && right && is_drawn_at(worn, *left) && is_drawn_at(worn, *right) &&
           !is_drawn_at(worn, mix(*left, *right, 0.5F));
  }

  // A glove or a shoe is no limb, whatever it was taken for.
  bool is_only_an_end(const Cel& limb) const {
    const std::optional<Vec2> middle = joint(family == Role::arm ? "elbow" : "knee", side);
    const bool is_named = has([](const StackLayer& layer) { return !layer.is_guessed; });
    return !has([](const StackLayer& layer) { return segment_of(layer.role) == 0; }) ||
           (!is_named && !(middle && is_drawn_at(limb, *middle)));
  }

  bool can_move() const {
    const Cel limb = limb_of(stack, family, side);
    const Mask cells = dilated(cells_of(stack, limb), 2);
    const auto reaches_cut = [&](const Segment& cut) {
      const Vec2 nearest = nearest_point(cut, centre_of(limb));
      const auto cell = static_cast<float>(cell_of(stack));
      return value_at(cells, nearest / cell - Vec2{0.5F, 0.5F}) != 0;
    };
    return area(cells) > 0 && 10 * area(largest_island(cells)) > 8 * area(cells) &&
           !is_only_an_end(limb) && !is_dressed_by_trunk() &&
           std::ranges::none_of(seen.cuts, reaches_cut);
  }
};

}  // namespace

void split_limbs(Stack& stack, const Plan& seen) {
  const Cel trunk = shown_as(stack, is_trunk);
  for (const Role family : {Role::arm, Role::leg}) {
    const auto is_of_family = [=](const StackLayer& it) { return family_of(it.role) == family; };
    const Cel pair = drawn_together(
        stack, [&](const StackLayer& layer) { return layer.is_shown && is_of_family(layer); });
    const float midline = centre_of(family == Role::leg ? pair : trunk).x;
    check_named_sides(stack, family, midline);
    replace_layers(
        stack, [&](const StackLayer& layer) { return is_of_family(layer) && layer.side == 0; },
        [=](const StackLayer& layer) { return islands_by_side(layer, midline); });

    std::array moves = {LimbCheck{stack, seen, family, -1}.can_move(),
                        LimbCheck{stack, seen, family, 1}.can_move()};
    if (trunk.image.empty() || (family == Role::leg && moves[0] != moves[1])) {
      moves = {};
    }
    for (StackLayer& layer : stack.layers) {
      if (is_of_family(layer) && !moves[layer.side < 0 ? 0 : 1]) {
        layer.role = Role::body;
      }
    }
  }
}

}  // namespace pliant::layering
