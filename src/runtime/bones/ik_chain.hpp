// The bones of an IK constraint. Every solver only turns real bones, so limits, scale and shear
// hold in all of them alike.
#pragma once

#include <algorithm>
#include <cmath>

#include "runtime/bones/solvers.hpp"

namespace pliant {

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

// By the law of cosines: the direction() of the turn between two sides of a triangle, clockwise.
inline Vec2 outer_turn(double one, double other, double opposite) {
  if (one * other == 0) {
    return {1, 0};
  }
  const double cosine =
      std::clamp((opposite * opposite - one * one - other * other) / (2 * one * other), -1.0, 1.0);
  return {static_cast<float>(cosine), static_cast<float>(std::sqrt(1 - cosine * cosine))};
}

// Through all of its joints, measured in some axes.
float length_along(const Chain& chain, const Affine& axes);

// For two bones of which the lower doesn't inherit all.
void solve_loose_two(const Chain& chain, Vec2 goal, float bend);

void solve_many(Chain chain, Vec2 goal, float bend, IkSolver solver);

}  // namespace pliant
