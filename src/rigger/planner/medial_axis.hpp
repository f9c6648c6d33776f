// The pruned medial axis of a silhouette.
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

}  // namespace pliant::planner
