// Inverse kinematics. Longer chains go by CCD (Wang and Chen, "A Combined Optimization Method for
// Solving the Inverse Kinematics Problem of Mechanical Manipulators", 1991) or FABRIK (Aristidou
// and Lasenby, "FABRIK: A Fast, Iterative Solver for the Inverse Kinematics Problem", 2011).
//
// Every solver only turns real bones, so limits, scale and shear hold in all of them alike.
#include <algorithm>
#include <cmath>

#include "runtime/bones/solvers.hpp"

namespace pliant {
namespace {

constexpr int max_rounds = 48;
constexpr float close_enough = 1e-4F;  // of the chain's reach
constexpr float plain_miss = 2e-3F;    // likewise
constexpr int bisections = 22;

constexpr int curl_bisections = 10;

struct Chain {
  const Stack& stack;
  std::span<const LinkRow> links;
  Vec2 tip;  // in the last bone
  Scratch scratch;

  const Armature& armature() const { return stack.armature; }
  const Affine& matrix(std::size_t link) const { return armature().matrices[links[link].bone]; }
  Vec2 end() const { return matrix(links.size() - 1) * tip; }

  // Where a link starts; one past the last, where the chain ends.
  Vec2 joint(std::size_t link) const { return link < links.size() ? matrix(link).origin : end(); }

  // The next joint, in a link's own space.
  Vec2 local_end(std::size_t link) const {
    if (link + 1 == links.size()) {
      return tip;
    }
    return armature().position(links[link + 1].bone);
  }

  void place(std::size_t first = 0) const {
    for (const LinkRow& link : links.subspan(first)) {
      place_bone(armature(), link.bone);
    }
  }

  // By a direction(), and places it. False if its limit was in the way.
  bool turn_by(std::size_t link, Vec2 by) const {
    const std::uint32_t bone = links[link].bone;
    bool is_free = true;
    if (links[link].limit < 0) {
      armature().turn(bone, by);
    } else {
      is_free = set_limited_rotation(stack, links[link], armature().rotation(bone) + angle_of(by));
    }
    place_bone(armature(), bone);
    return is_free;
  }

  // The same, so that a vector which it carries points another way.
  bool turn(std::size_t link, Vec2 from, Vec2 to) const {
    return turn_by(link, turn_needed(armature(), links[link].bone, from, to));
  }

  // The same, for a point that it carries to lie towards another.
  bool swing(std::size_t link, Vec2 carried, Vec2 goal) const {
    return turn(link, carried - joint(link), goal - joint(link));
  }

  // Distances are measured in these, so that a parent's scale changes no angle.
  Affine root_axes() const {
    const std::uint32_t root = links[0].bone;
    const Affine& parent = armature().parent_matrix(root);
    return armature().inherits_all(root)
               ? parent
               : inherited_axes(parent, armature().inherit(root), armature().rotation(root));
  }
};

// Two bones, in the first one's space.
struct Elbow {
  Affine upper_axes;
  Vec2 upper;
  Vec2 lower;  // as it is posed

  // The lower bone when it carries straight on.
  Vec2 straightened() const { return rotated(lower, turn_between(lower, upper)); }

  float reach(Vec2 lower_as_bent) const {
    return length(transform_vector(upper_axes, upper + lower_as_bent));
  }
};

Elbow elbow_of(const Chain& chain) {
  const Affine lower = chain.armature().local_matrix(chain.links[1].bone);
  return {chain.armature().local_matrix(chain.links[0].bone), lower.origin,
          transform_vector(lower, chain.tip)};
}

// Whether it scales every way alike, as far as rounding lets one tell.
bool is_even(const Affine& axes) {
  const Vec2 miss = axes.y_axis - perpendicular(axes.x_axis) * handedness(axes);
  return dot(miss, miss) <= 1e-12F * dot(axes.x_axis, axes.x_axis);
}

// By the law of cosines: the direction() of the turn between two sides of a triangle, clockwise.
Vec2 outer_turn(double one, double other, double opposite) {
  if (one * other == 0) {
    return {1, 0};
  }
  const double cosine =
      std::clamp((opposite * opposite - one * one - other * other) / (2 * one * other), -1.0, 1.0);
  return {static_cast<float>(cosine), static_cast<float>(std::sqrt(1 - cosine * cosine))};
}

// Under uneven scale the end moves on an ellipse, and may reach farthest with some bend.
Vec2 search_bend(const Elbow& elbow, float side, float wanted) {
  const Vec2 straight = elbow.straightened();
  const auto reach = [&](float bend) {
    return elbow.reach(rotated(straight, direction(side * bend)));
  };
  float low = 0;
  for (float step = 45; step > 0.01F; step /= 2) {
    for (const float other : {low + step, std::max(low - step, 0.0F)}) {
      low = reach(other) > reach(low) ? other : low;
    }
  }
  float high = 180;
  for (int i = 0; i < bisections; ++i) {
    const float middle = (low + high) / 2;
    (reach(middle) > wanted ? low : high) = middle;
  }
  return direction(low);
}

// As a direction(), from 0 to 180 degrees.
Vec2 bend_to_reach(const Elbow& elbow, float side, float wanted) {
  if (!is_even(elbow.upper_axes)) {
    return search_bend(elbow, side, wanted);
  }
  const double scale = length(elbow.upper_axes.x_axis);
  return outer_turn(scale * length(elbow.upper), scale * length(elbow.lower), wanted);
}

bool is_plain_elbow(const Chain& chain) {
  return chain.links.size() == 2 && chain.armature().inherit(chain.links[1].bone) == Inherit::all;
}

// The lower bone doesn't go wholly with the upper one, so the joint is put in its place first.
void solve_loose_two(const Chain& chain, Vec2 goal, float bend) {
  const Affine axes = chain.root_axes();
  const Vec2 upper = untransform_vector(axes, chain.joint(1) - chain.joint(0));
  const Vec2 lower = untransform_vector(axes, chain.end() - chain.joint(1));
  const Vec2 to_goal = untransform_vector(axes, goal - chain.joint(0));
  const float own_hand = handedness(chain.armature().local_matrix(chain.links[0].bone));
  const float side = (bend != 0 ? bend * own_hand : cross(upper, lower)) < 0 ? -1 : 1;
  const Vec2 at_root = outer_turn(length(upper), length(to_goal), length(lower));
  const Vec2 to_joint = rotated(to_goal, {-at_root.x, -side * at_root.y});
  chain.turn(0, chain.joint(1) - chain.joint(0), transform_vector(axes, to_joint));
  chain.place(1);
  chain.swing(1, chain.end(), goal);
}

void solve_two(const Chain& chain, Vec2 goal, float bend) {
  const Elbow elbow = elbow_of(chain);
  const float side = (bend != 0 ? bend : cross(elbow.upper, elbow.lower)) < 0 ? -1 : 1;
  const float wanted = length(untransform_vector(chain.root_axes(), goal - chain.joint(0)));
  const Vec2 turn = bend_to_reach(elbow, side, wanted);
  chain.turn_by(1, rotated(turn_between(elbow.lower, elbow.upper), {turn.x, side * turn.y}));

  const bool is_free = chain.swing(0, chain.end(), goal);
  chain.place(1);
  if (!is_free) {
    chain.swing(1, chain.end(), goal);
  }
}

void ccd_round(const Chain& chain, Vec2 goal) {
  Vec2 end = chain.end();
  for (std::size_t link = chain.links.size(); link-- > 0;) {
    const Vec2 carried = inverse(chain.matrix(link)) * end;
    chain.swing(link, end, goal);
    end = chain.matrix(link) * carried;
  }
  chain.place(1);
}

// The pass from the goal is on points. The pass back turns the bones, which keep their own lengths.
void fabrik_round(const Chain& chain, Vec2 goal) {
  const std::span<Vec2> joints = Scratch(chain.scratch).take<Vec2>(chain.links.size() + 1);
  joints[chain.links.size()] = goal;
  for (std::size_t link = chain.links.size() - 1; link > 0; --link) {
    const float bone_length = distance(chain.joint(link), chain.joint(link + 1));
    joints[link] =
        joints[link + 1] + normalized(chain.joint(link) - joints[link + 1]) * bone_length;
  }
  for (std::size_t link = 0; link < chain.links.size(); ++link) {
    place_bone(chain.armature(), chain.links[link].bone);
    chain.swing(link, chain.matrix(link) * chain.local_end(link), joints[link + 1]);
  }
}

float length_along(const Chain& chain, const Affine& axes) {
  float total = 0;
  for (std::size_t link = 0; link < chain.links.size(); ++link) {
    total += length(untransform_vector(axes, chain.joint(link + 1) - chain.joint(link)));
  }
  return total;
}

// The rotations of a chain's links.
struct SavedPose {
  const Chain& chain;
  std::span<float> rotations;

  explicit SavedPose(Chain& saved)
      : chain(saved), rotations(saved.scratch.take<float>(saved.links.size())) {
    for (std::size_t link = 0; link < chain.links.size(); ++link) {
      rotations[link] = chain.armature().rotation(chain.links[link].bone);
    }
  }

  // With `curl` added at every joint after the first.
  void restore(float curl = 0) const {
    for (std::size_t link = 0; link < chain.links.size(); ++link) {
      set_limited_rotation(chain.stack, chain.links[link], rotations[link] + (link > 0 ? curl : 0));
    }
    chain.place();
  }
};

// Left to themselves, both solvers fold a chain in a hook near its tip, and can't fold a straight
// one along its own line at all. So a chain that is too long for its goal is first curled evenly.
void curl_to_fit(const SavedPose& posed, Vec2 goal, float side) {
  const Chain& chain = posed.chain;
  const auto is_too_long = [&](float curl) {
    posed.restore(side * curl);
    return distance(chain.joint(0), chain.end()) > distance(chain.joint(0), goal);
  };
  if (is_too_long(0)) {
    float low = 0;
    float high = 360 / static_cast<float>(chain.links.size());
    for (int i = 0; i < curl_bisections; ++i) {
      const float middle = (low + high) / 2;
      (is_too_long(middle) ? low : high) = middle;
    }
  }
}

// Returns how far the chain still misses. FABRIK can stall against limits, where CCD never loses
// ground, so that has the last rounds.
float iterate(const Chain& chain, Vec2 goal, float tolerance, IkSolver solver) {
  for (int round = 0; round < max_rounds && distance(chain.end(), goal) > tolerance; ++round) {
    chain.swing(0, chain.end(), goal);
    chain.place(1);
    (solver == IkSolver::fabrik && round < max_rounds / 2 ? fabrik_round : ccd_round)(chain, goal);
  }
  return distance(chain.end(), goal);
}

// `bend`, or with 0 the way that the chain is bent already.
float side_to_curl(const Chain& chain, float bend) {
  float bent = 0;
  for (std::size_t link = 1; link < chain.links.size(); ++link) {
    bent += angle_of(turn_needed(chain.armature(), chain.links[link].bone,
                                 chain.joint(link) - chain.joint(link - 1),
                                 chain.joint(link + 1) - chain.joint(link)));
  }
  return (bend != 0 ? bend : bent) < 0 ? -1 : 1;
}

void solve_many(Chain chain, Vec2 goal, float bend, IkSolver solver) {
  const float reach = length_along(chain, {});
  const bool has_limits =
      std::ranges::any_of(chain.links, [](LinkRow link) { return link.limit >= 0; });
  if (distance(chain.joint(0), goal) >= reach) {
    for (std::size_t link = 0; link < chain.links.size(); ++link) {
      place_bone(chain.armature(), chain.links[link].bone);
      chain.swing(link, chain.matrix(link) * chain.local_end(link), goal);
    }
    return;
  }
  const SavedPose posed(chain);
  const float side = side_to_curl(chain, bend);
  curl_to_fit(posed, goal, side);
  const float miss = iterate(chain, goal, close_enough * reach, solver);

  // Limits may block that side and not the other.
  if (has_limits && miss > plain_miss * reach) {
    const SavedPose first_try(chain);
    curl_to_fit(posed, goal, -side);
    if (iterate(chain, goal, close_enough * reach, solver) > miss - plain_miss * reach) {
      first_try.restore();
    }
  }
}

// How far a chain goes when asked for `wanted`. Its speed falls evenly to zero around full reach.
float softened(float wanted, float reach, float softness) {
  const float past_easy = wanted - (reach - softness);
  if (past_easy <= 0 || softness == 0) {
    return wanted;
  }
  return past_easy >= 2 * softness ? reach : wanted - past_easy * past_easy / (4 * softness);
}

// A chain that lies along its x axes keeps its width.
void stretch(const Chain& chain, float factor, bool uniform) {
  bool lies_along_x = !uniform;
  for (std::size_t link = 0; link < chain.links.size(); ++link) {
    const Vec2 end = chain.local_end(link);
    lies_along_x = lies_along_x && std::abs(end.y) <= 0.05F * std::abs(end.x);
  }
  const Armature& armature = chain.armature();
  for (const LinkRow& link : chain.links) {
    const Inherit inherit = armature.inherit(link.bone);
    const bool inherits_it =
        &link != chain.links.data() && (inherit == Inherit::all || inherit == Inherit::no_rotation);
    if (!inherits_it) {
      Transform local = armature.local(link.bone);
      local.scale_x *= factor;
      local.scale_y *= lies_along_x ? 1 : factor;
      armature.set_local(link.bone, local);
    }
  }
  chain.place();
}

float full_reach(const Chain& chain, const Affine& axes) {
  if (!is_plain_elbow(chain)) {
    return length_along(chain, axes);
  }
  const Elbow elbow = elbow_of(chain);
  return elbow.reach(elbow.straightened());
}

void reach_for(const Chain& chain, Vec2 goal, const ConstraintValues& values, const IkRow& ik) {
  const bool stretches = values.stretch >= 0.5F;
  const bool compresses = values.compress >= 0.5F && chain.links.size() == 1;
  if (stretches || compresses || values.softness > 0) {
    const Affine axes = chain.root_axes();
    const float reach = full_reach(chain, axes);
    const float wanted = length(untransform_vector(axes, goal - chain.joint(0)));
    const float softness = chain.links.size() > 1 ? std::max(values.softness, 0.0F) : 0;
    const float granted = std::max(softened(wanted, reach, softness), 0.0F);
    if (granted < wanted) {
      goal = mix(chain.joint(0), goal, granted / wanted);
    }
    if (reach > 0 && softness == 0 && (granted < reach ? compresses : stretches)) {
      stretch(chain, granted / reach, ik.uniform != 0);
    }
  }
  if (chain.links.size() == 1) {
    const Vec2 pointer = chain.tip != Vec2{} ? chain.tip : Vec2{1, 0};
    chain.turn(0, transform_vector(chain.matrix(0), pointer), goal - chain.joint(0));
  } else if (chain.links.size() == 2) {
    (is_plain_elbow(chain) ? solve_two : solve_loose_two)(chain, goal, values.bend);
  } else {
    solve_many(chain, goal, values.bend, ik.solver);
  }
}

// The last bone's direction is given, so the others reach for where that puts its start.
void reach_and_match(const Chain& chain, const Affine& target, const ConstraintValues& values,
                     const IkRow& ik) {
  const std::size_t last = chain.links.size() - 1;
  const Affine posed = chain.matrix(last);
  const Vec2 turn = turn_between(posed.x_axis, target.x_axis);
  if (last > 0) {
    const Vec2 goal = target.origin - rotated(chain.end() - chain.joint(last), turn);
    reach_for({chain.stack, chain.links.first(last), chain.local_end(last - 1), chain.scratch},
              goal, values, ik);
    chain.place(last);
  }
  // A foot keeps its own shape at the end of a stretched leg.
  if (values.stretch >= 0.5F) {
    set_bone_matrix(chain.armature(), chain.links[last].bone,
                    {rotated(posed.x_axis, turn), rotated(posed.y_axis, turn), chain.joint(last)});
  }
  chain.turn(last, chain.matrix(last).x_axis, target.x_axis);
}

// What Ik::aligned does to two bones and to their settings.
void align(const Chain& chain, ConstraintValues& values) {
  const Armature& armature = chain.armature();
  Transform upper = armature.local(chain.links[0].bone);
  Transform lower = armature.local(chain.links[1].bone);
  const bool has_one_scale = std::abs(std::abs(upper.scale_x) - std::abs(upper.scale_y)) <= 1e-4F;
  const bool unshears = upper.shear_x != 0 || upper.shear_y != 0;
  const bool lines_up = lower.y != 0 && (!has_one_scale || values.stretch >= 0.5F);
  upper.shear_x = 0;
  upper.shear_y = 0;
  lower.y = lines_up ? 0 : lower.y;
  values.stretch = has_one_scale ? values.stretch : 0;
  values.softness *= std::abs(upper.scale_x) * (1 + std::abs(lower.scale_x)) / 2;
  values.bend *= (upper.scale_x * upper.scale_y < 0 ? -1.0F : 1.0F);
  if (unshears || lines_up) {
    armature.set_local(chain.links[0].bone, upper);
    armature.set_local(chain.links[1].bone, lower);
    chain.place();
  }
}

Transform mixed(const Transform& posed, const Transform& solved, float share) {
  const auto part_way = [share](float from, float to) { return from + (to - from) * share; };
  return {part_way(posed.x, solved.x),
          part_way(posed.y, solved.y),
          posed.rotation + wrap_degrees(solved.rotation - posed.rotation) * share,
          part_way(posed.scale_x, solved.scale_x),
          part_way(posed.scale_y, solved.scale_y),
          part_way(posed.shear_x, solved.shear_x),
          part_way(posed.shear_y, solved.shear_y)};
}

}  // namespace

void solve_ik(const Stack& stack, const Job& job, const IkRow& ik, const Affine& target) {
  const Armature& armature = stack.armature;
  Chain chain = {stack, job.links, ik.tip, stack.scratch};
  ConstraintValues values = job.values;
  if (ik.aligned != 0 && job.links.size() == 2) {
    align(chain, values);
  }
  // At full mix, nothing of the pose before is needed.
  const auto posed =
      values.mix < 1 ? chain.scratch.take<Transform>(job.links.size()) : std::span<Transform>();
  for (std::size_t link = 0; link < posed.size(); ++link) {
    posed[link] = armature.local(job.links[link].bone);
  }

  if (ik.match_rotation != 0) {
    reach_and_match(chain, target, values, ik);
  } else {
    reach_for(chain, target.origin, values, ik);
  }

  for (std::size_t link = 0; link < posed.size(); ++link) {
    const std::uint32_t bone = job.links[link].bone;
    armature.set_local(bone, mixed(posed[link], armature.local(bone), values.mix));
    place_bone(armature, bone);
  }
}

std::size_t scratch_for_ik(std::size_t links) {
  return Scratch::size_of<Transform>(links) + 2 * Scratch::size_of<float>(links) +
         Scratch::size_of<Vec2>(links + 1);
}

}  // namespace pliant
