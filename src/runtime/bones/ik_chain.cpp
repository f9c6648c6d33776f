// The chains that are less usual than a plain elbow. Long ones go by CCD (Wang and Chen, "A
// Combined Optimization Method for Solving the Inverse Kinematics Problem of Mechanical
// Manipulators", 1991) or FABRIK (Aristidou and Lasenby, "FABRIK: A Fast, Iterative Solver for the
// Inverse Kinematics Problem", 2011).
#include "runtime/bones/ik_chain.hpp"

namespace pliant {
namespace {

constexpr int max_rounds = 48;
constexpr float close_enough = 1e-4F;  // of the chain's reach
constexpr float plain_miss = 2e-3F;    // likewise
constexpr int curl_bisections = 10;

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

}  // namespace

float length_along(const Chain& chain, const Affine& axes) {
  float total = 0;
  for (std::size_t link = 0; link < chain.links.size(); ++link) {
    total += length(untransform_vector(axes, chain.joint(link + 1) - chain.joint(link)));
  }
  return total;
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

}  // namespace pliant
