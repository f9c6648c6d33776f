// Best is a pivot that the artist has marked, then the place where two segments overlap, then what
// the planner saw, and last the usual share of the limb's length.
#include "rigger/stack/limb_joints.hpp"

#include "pixels/mask.hpp"
#include "pixels/paths.hpp"
#include "pixels/quantile.hpp"

namespace pliant {
namespace layering {
namespace {

Vec2 middle_of(const Mask& cells) {
  Vec2 sum;
  for_each_inside(cells, [&](int x, int y) { sum += pixel_centre(x, y); });
  return sum / static_cast<float>(std::max(area(cells), 1));
}

// How far each cell of a limb is from one of its ends, all in cells.
struct Course {
  Plane<float> travelled;
  float length = 0;
  Vec2 end;

  Course(const Mask& cells, Vec2 start) {
    const Mask first = mask_like(cells, [&](int x, int y) { return pixel_centre(x, y) == start; });
    travelled = cheapest_paths(free_within(first), cells, [](int, int, int, int) { return 1.0F; });
    end = start;
    for_each_inside(cells, [&](int x, int y) {
      if (travelled.at(x, y) < unreached && travelled.at(x, y) > length) {
        length = travelled.at(x, y);
        end = pixel_centre(x, y);
      }
    });
  }

  // On the centre line.
  Vec2 at(float way) const {
    const float wanted = std::min(way, length);
    return middle_of(mask_where(travelled, [=](float it) { return std::abs(it - wanted) < 1.5F; }));
  }
};

Mask segment_cells(const Stack& stack, Role family, int side, int segment) {
  return cells_of(stack, drawn_together(stack, [=](const StackLayer& layer) {
                    return layer.is_shown && family_of(layer.role) == family &&
                           layer.side == side && segment_of(layer.role) == segment;
                  }));
}

// It starts at the end that is in the first segment, or else at the one nearer to `anchor`.
Course course_of(const Mask& cells, const Mask& later_segments, Vec2 anchor) {
  Vec2 any;
  for_each_inside(cells, [&](int x, int y) { any = pixel_centre(x, y); });
  const Vec2 one = Course(cells, any).end;
  const Course forwards(cells, one);
  const bool is_one_later = value_at(later_segments, one) != 0;
  const bool is_other_later = value_at(later_segments, forwards.end) != 0;
  const bool starts_right = is_one_later != is_other_later
                                ? is_other_later
                                : distance(one, anchor) < distance(forwards.end, anchor);
  return starts_right ? forwards : Course(cells, forwards.end);
}

// Where `outer` turns on `inner`.
std::optional<Vec2> hinge_between(const Mask& inner, const Mask& outer) {
  for (const float slack : {0.0F, 2.0F, 5.0F}) {
    const Mask shared = intersection(dilated(inner, slack), outer);
    if (area(shared) > 0) {
      // One that lies wholly on the other, as a glove on a whole arm does, tells nothing.
      const bool is_on_it = 10 * area(shared) > 8 * area(outer);
      return is_on_it ? std::nullopt : std::optional(middle_of(shared));
    }
  }
  return std::nullopt;
}

Mask solid_limb(const Stack& stack, const Cel& cel) {
  return largest_island(eroded(dilated(cells_of(stack, cel), 2), 1));
}

}  // namespace
}  // namespace layering

std::optional<DrawnLimb> find_drawn_limb(const Stack& stack, Role family, int side) {
  const auto is_of_it = [=](const StackLayer& layer) {
    return layer.is_shown && family_of(layer.role) == family && layer.side == side;
  };
  DrawnLimb limb = {drawn_together(stack, is_of_it)};
  if (limb.cel.image.empty()) {
    return std::nullopt;
  }
  limb.is_jointed = std::ranges::any_of(stack.layers, [&](const StackLayer& layer) {
    return is_of_it(layer) && segment_of(layer.role) == 1;
  });
  // Across a strip, the median depth is half of its radius.
  const Mask cells = layering::solid_limb(stack, limb.cel);
  const Plane<float> depth = distance_to(inverted(cells));
  std::vector<float> depths = values_inside(cells, [&](int x, int y) { return depth.at(x, y); });
  limb.radius = std::max(2 * quantile(std::move(depths), 0.5F) - 1, 1.0F) * cell_of(stack);
  return limb;
}

std::array<std::string, 4> joint_names(Role family) {
  if (family == Role::arm) {
    return {"shoulder", "elbow", "wrist", "hand"};
  }
  return {"hip", "knee", "ankle", "foot"};
}

std::array<Vec2, 4> find_joints(const Stack& stack, const Plan& seen, Role family, int side) {
  using namespace layering;
  const auto cell = static_cast<float>(cell_of(stack));
  const DrawnLimb limb = *find_drawn_limb(stack, family, side);
  const Mask cells = solid_limb(stack, limb.cel);
  const std::array segments = {segment_cells(stack, family, side, 0),
                               segment_cells(stack, family, side, 1),
                               segment_cells(stack, family, side, 2)};
  const Cel trunk = shown_as(stack, is_trunk);
  const Vec2 chest = {centre_of(trunk).x, (centre_of(trunk).y + trunk.area.y) / 2};
  const Course course =
      course_of(cells, dilated(united(segments[1], segments[2]), 2), chest / cell);

  const float inset = std::min(limb.radius / cell, 0.2F * course.length);
  const auto share = [&](float it) { return course.at(std::lerp(inset, course.length, it)); };
  std::array joints = {share(0), share(0.42F), share(family == Role::arm ? 0.78F : 0.84F),
                       course.end};
  const std::array hinges = {
      std::optional<Vec2>(), hinge_between(segments[0], segments[1]),
      hinge_between(limb.is_jointed ? segments[1] : segments[0], segments[2])};
  const std::array<std::string, 4> names = joint_names(family);
  for (std::size_t i = 0; i < hinges.size(); ++i) {
    const auto guess = seen.landmarks.find(names[i] + side_suffix(side));
    const bool is_plausible = !limb.is_jointed && guess != seen.landmarks.end() &&
                              guess->second.confidence >= doubtful_confidence &&
                              value_at(cells, guess->second.at / cell) != 0 &&
                              distance(guess->second.at / cell, joints[i]) < 0.15F * course.length;
    joints[i] = hinges[i].value_or(is_plausible ? guess->second.at / cell : joints[i]);
    float nearest = 0.15F * course.length;
    const Vec2 unmarked = joints[i];
    for (const Vec2 pivot : stack.pivots) {
      if (value_at(cells, pivot / cell) != 0 && distance(pivot / cell, unmarked) < nearest) {
        nearest = distance(pivot / cell, unmarked);
        joints[i] = pivot / cell;
      }
    }
  }
  if (family == Role::leg) {
    joints[3] = {joints[2].x, std::max<float>(extent(cells).bottom() - 1, joints[2].y + 1)};
  }
  std::ranges::transform(joints, joints.begin(), [=](Vec2 joint) { return joint * cell; });
  return joints;
}

}  // namespace pliant
