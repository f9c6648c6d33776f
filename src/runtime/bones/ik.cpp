// Inverse kinematics: softness, stretch and mix for every chain, and one or two bones exactly.
#include "runtime/bones/ik_chain.hpp"

namespace pliant {
namespace {

constexpr int bisections = 22;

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
