// Runs the bone program: each constraint in turn, after the bones that it needs have been placed.
#pragma once

#include <optional>
#include <vector>

#include "runtime/bones/springs.hpp"
#include "runtime/wardrobe.hpp"

namespace pliant {

struct HostTarget {
  Vec2 point;  // in the world
  float rotation = 0;
};

// What the constraints keep from frame to frame.
struct Rigging {
  // For each constraint.
  std::vector<std::optional<HostTarget>> targets;
  std::vector<SpringChain> chains;
  std::vector<float> mixes;

  std::vector<SpringLink> spring_links;  // for each link
  SpringClock clock;
  Vec2 wind;
  bool springs_enabled = true;

  std::vector<float> floats;
  std::vector<Vec2> points;
};

Rigging make_rigging(const RigData& rig);

void stop_springs(Rigging& rigging);

void run_bone_program(const Armature& armature, const Wardrobe& wardrobe, const Affine& placement,
                      float seconds, Rigging& rigging);

}  // namespace pliant
