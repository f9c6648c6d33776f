// The parts of a figure that stand clear: arms and legs, but also tails, ears, hair and props.
#pragma once

#include "rigger/planner/medial_axis.hpp"

namespace pliant::planner {

// A part that sticks out and touches nothing else: one cut across its base sets it free.
struct Limb {
  Path path;         // its centre line, from the base to the tip
  Path approach;     // from the axis's root to the base
  Mask piece;        // all that the cut sets free
  float radius = 0;  // the median
  Vec2 sole;         // the middle of its lowest edge
};

// Some may lie within others, as a claw does in its arm.
std::vector<Limb> find_limbs(const Silhouette& silhouette, const MedialAxis& axis);

// Whether the tip of `inner` is on `outer`.
bool holds(const Limb& outer, const Limb& inner);

}  // namespace pliant::planner
