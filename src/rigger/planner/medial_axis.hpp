// The pruned medial axis of a silhouette, and the limbs on it.
#pragma once

#include "rigger/planner/path.hpp"
#include "rigger/planner/silhouette.hpp"

namespace pliant::planner {

struct Branch {
  Path path;        // from where it leaves its parent to a tip
  int parent = -1;  // an earlier branch; none if it starts at the root
};

struct MedialAxis {
  Vec2 root;                     // in the thick of the body
  std::vector<Branch> branches;  // none for a round blob
};

MedialAxis find_medial_axis(const Silhouette& silhouette);

// A part that sticks out and touches nothing else: one cut across its base sets it free.
struct Limb {
  Path path;         // its centre line, from the base to the tip
  Path approach;     // from the axis's root to the base
  float radius = 0;  // the median
  Vec2 sole;         // the middle of its lowest edge
};

std::vector<Limb> find_limbs(const Silhouette& silhouette, const MedialAxis& axis);

}  // namespace pliant::planner
