// The role of a layer whose name doesn't give one, from what the planner saw where it lies.
#include "pixels/mask.hpp"
#include "rigger/face/features.hpp"
#include "rigger/stack/sorting.hpp"

namespace pliant::layering {
namespace {

// The middles of the cells, on the canvas.
std::vector<Vec2> points_of(const Stack& stack, const Mask& cells) {
  const auto cell = static_cast<float>(cell_of(stack));
  return values_inside(cells, [=](int x, int y) { return pixel_centre(x, y) * cell; });
}

float share_of(std::span<const Vec2> points, const std::function<bool(Vec2)>& is_counted) {
  return static_cast<float>(std::ranges::count_if(points, is_counted)) /
         static_cast<float>(std::max<std::size_t>(points.size(), 1));
}

// Where the plan has an eye, a brow or the mouth.
struct Spot {
  Role role;
  Vec2 centre;
  float reach = 0;
};

std::vector<Spot> find_spots(const Plan& plan, float head) {
  std::vector<Spot> spots;
  const auto add = [&](Role role, const std::string& id, const std::string& middle) {
    const Landmarks& all = plan.landmarks;
    if (all.contains(middle) && all.at(middle).confidence >= doubtful_confidence / 2) {
      const bool has_corners = all.contains(id + "_west") && all.contains(id + "_east");
      const float width =
          has_corners ? distance(all.at(id + "_west").at, all.at(id + "_east").at) : 0;
      spots.push_back({role, all.at(middle).at, std::max(0.8F * width, 0.13F * head)});
    }
  };
  for (const std::string side : {"_left", "_right"}) {
    add(Role::eye, "eye" + side, "eye" + side);
    add(Role::brow, "brow" + side, "brow" + side + "_middle");
  }
  add(Role::mouth, "mouth", "mouth");
  return spots;
}

// Unknown unless nearly all of it lies on the features, and is centred on them.
Role guess_feature(std::span<const Vec2> points, std::span<const Spot> spots) {
  std::vector<Vec2> sums(spots.size());
  std::vector<float> counts(spots.size());
  for (const Vec2 point : spots.empty() ? std::span<const Vec2>() : points) {
    const auto spot = std::ranges::min_element(
        spots, {}, [&](const Spot& it) { return distance(it.centre, point) / it.reach; });
    if (distance(spot->centre, point) < spot->reach) {
      sums[spot - spots.begin()] += point - spot->centre;
      counts[spot - spots.begin()] += 1 / static_cast<float>(points.size());
    }
  }
  std::map<Role, float> shares;
  float total = 0;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const float offset = length(sums[i]) / static_cast<float>(points.size());
    if (counts[i] > 0 && offset / counts[i] < 0.6F * spots[i].reach) {
      shares[spots[i].role] += counts[i];
      total += counts[i];
    }
  }
  if (total < 0.8F) {
    return Role::unknown;
  }
  if (shares[Role::mouth] > 0.02F) {
    return shares[Role::mouth] > 0.9F * total ? Role::mouth : Role::expression;
  }
  return shares[Role::brow] > 0.7F * total ? Role::brow : Role::eye;
}

// How far a point is from the bones through these joints, on the nearer side.
float distance_to_limbs(const Plan& plan, std::span<const char* const> joints, Vec2 point) {
  float least = std::numeric_limits<float>::infinity();
  for (const std::string side : {"_left", "_right"}) {
    for (std::size_t i = 1; i < joints.size(); ++i) {
      const auto from = plan.landmarks.find(joints[i - 1] + side);
      const auto to = plan.landmarks.find(joints[i] + side);
      if (from != plan.landmarks.end() && to != plan.landmarks.end()) {
        least = std::min(least, distance(Segment{from->second.at, to->second.at}, point));
      }
    }
  }
  return least;
}

// From the masks, or from the skeleton where they can't tell.
Role role_at(const Plan& plan, Vec2 point) {
  static constexpr std::array<Role, shown_count> roles = {
      Role::unknown,   Role::body, Role::clothes,    Role::arm,      Role::arm,
      Role::back_hair, Role::face, Role::front_hair, Role::headwear, Role::glasses,
      Role::face,      Role::face, Role::face,       Role::face};
  const Role masked = roles[static_cast<std::size_t>(value_at(plan.parts.pixels, point))];
  if (plan.kind == BodyKind::creature) {
    return Role::body;
  }
  const Vec2 chin = plan.landmarks.at("chin").at;
  const Vec2 neck = plan.landmarks.at("neck").at;
  if (masked == Role::arm || (is_head(masked) && (masked != Role::headwear || point.y < chin.y))) {
    return masked;
  }
  if (masked == Role::unknown && point.y < chin.y) {
    return Role::face;
  }
  const bool has_hips = plan.landmarks.contains("hip_left") && plan.landmarks.contains("hip_right");
  const Vec2 pelvis =
      has_hips ? mix(plan.landmarks.at("hip_left").at, plan.landmarks.at("hip_right").at, 0.5F)
               : neck + Vec2{0, 1e4F};
  const float to_spine = distance(Segment{neck, mix(neck, pelvis, 0.9F)}, point);
  const float to_arm =
      distance_to_limbs(plan, std::array{"shoulder", "elbow", "wrist", "hand"}, point);
  const float to_leg = distance_to_limbs(plan, std::array{"hip", "knee", "ankle", "foot"}, point);
  if (masked == Role::unknown && 2 * to_arm < std::min(to_spine, to_leg)) {
    return Role::arm;
  }
  if (to_leg < to_spine && point.y > pelvis.y) {
    return Role::leg;
  }
  return masked == Role::body || masked == Role::unknown ? Role::body : Role::clothes;
}

Role guess_by_votes(std::span<const Vec2> points, const Plan& plan) {
  std::map<Role, float> votes;
  float head = 0;
  for (const Vec2 point : points) {
    const Role role = role_at(plan, point);
    votes[role] += 1 / static_cast<float>(points.size());
    head += is_head(role) ? 1 / static_cast<float>(points.size()) : 0;
  }
  if (votes[Role::face] > 0.03F && head < 0.8F) {
    return Role::figure;
  }
  if (head > 0.5F) {
    const float hair = votes[Role::back_hair] + votes[Role::front_hair];
    if (votes[Role::glasses] > 0.4F || votes[Role::headwear] > 0.5F) {
      return votes[Role::glasses] > 0.4F ? Role::glasses : Role::headwear;
    }
    return hair > 0.75F * head ? Role::hair : Role::face;
  }
  if (std::max(votes[Role::arm], votes[Role::leg]) > 0.75F) {
    return votes[Role::arm] > votes[Role::leg] ? Role::arm : Role::leg;
  }
  return votes[Role::body] > votes[Role::clothes] ? Role::body : Role::clothes;
}

// `in_view` is the cells that no other layer covers, which are all that the planner saw.
Role guess_role(const Stack& stack, const StackLayer& layer, const Mask& in_view,
                const Plan& seen) {
  const std::optional<FaceFrame> frame = find_face_frame(seen);
  const Mask cells = cells_of(stack, layer.cel, 16);
  const std::vector<Vec2> all = points_of(stack, cells);
  if (const Role feature =
          frame ? guess_feature(all, find_spots(seen, frame->head)) : Role::unknown;
      feature != Role::unknown) {
    return feature;
  }
  const std::vector<Vec2> visible = points_of(stack, intersection(cells, in_view));
  const Role role = guess_by_votes(10 * visible.size() > all.size() ? visible : all, seen);
  if (layer.role == Role::face && !is_head(role)) {
    return Role::face;
  }
  const auto is_on_face = [&](Vec2 at) { return distance(at, frame->centre) < frame->head / 2; };
  const auto cell = static_cast<float>(cell_of(stack));
  const bool is_small =
      frame && static_cast<float>(all.size()) * cell * cell < 0.1F * frame->head * frame->head;
  return role == Role::face && is_small && share_of(all, is_on_face) > 0.9F ? Role::mark : role;
}

// Lines or shading that lie all over the layer beneath, and nowhere else.
bool is_pass_over(const Stack& stack, const StackLayer& layer, const StackLayer& beneath) {
  const Mask cells = cells_of(stack, layer.cel, 16);
  const Mask under = cells_of(stack, beneath.cel, 16);
  const bool is_sparse = 4 * area(eroded(cells_of(stack, layer.cel, 200), 3)) < area(cells);
  const Rect own = extent(cells);
  const Rect other = extent(under);
  return is_sparse && layer.hidden_name == beneath.hidden_name &&
         2 * own.width * own.height > other.width * other.height &&
         10 * area(intersection(cells, dilated(under, 4))) > 9 * area(cells);
}

// One lies within the other, which is mostly white.
bool is_iris_on(const Stack& stack, const StackLayer& layer, const StackLayer& beneath) {
  const Mask cells = cells_of(stack, layer.cel);
  const Mask white =
      mask_where(beneath.cel.image, [](Rgba it) { return it.a >= 128 && luma(it) > 190; });
  return layer.hidden_name == beneath.hidden_name &&
         10 * area(white) > 8 * area(alpha_mask(beneath.cel.image, 128)) &&
         10 * area(intersection(cells, cells_of(stack, beneath.cel))) > 7 * area(cells);
}

}  // namespace

void guess_roles(Stack& stack, const Plan& seen) {
  Mask in_view = inverted(cells_of(stack, {}));
  for (auto layer = stack.layers.rbegin(); layer != stack.layers.rend(); ++layer) {
    if (layer->is_guessed) {
      layer->role = guess_role(stack, *layer, in_view, seen);
    }
    if (layer->is_shown) {
      in_view = difference(in_view, eroded(cells_of(stack, layer->cel, 250), 1));
    }
  }
  for (std::size_t i = 1; i < stack.layers.size(); ++i) {
    StackLayer& layer = stack.layers[i];
    StackLayer& beneath = stack.layers[i - 1];
    if (layer.is_guessed && !is_feature(layer.role) && is_pass_over(stack, layer, beneath)) {
      layer.role = beneath.role;
      layer.side = beneath.side;
    } else if (layer.is_guessed && layer.role == Role::eye && beneath.role == Role::eye &&
               is_iris_on(stack, layer, beneath)) {
      layer.role = Role::iris;
      beneath.role = Role::eye_white;
    }
  }
}

}  // namespace pliant::layering
