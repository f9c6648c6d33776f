// Runs the bone program: each constraint in turn, after the bones that it needs have been placed.
#pragma once

#include <optional>

#include "runtime/bones/springs.hpp"
#include "runtime/wardrobe.hpp"

namespace pliant {

struct HostTarget {
  Vec2 point;  // in the world
  float rotation = 0;
};

// What the constraints keep from frame to frame.
struct Rigging {
  // For each constraint, from the first make_room_for_targets() on.
  Buffer<std::optional<HostTarget>> targets;

  Buffer<SpringChain> chains;       // for each spring
  Buffer<SpringLink> spring_links;  // for each link, in a rig with springs
  SpringClock clock;
  Vec2 wind;
  bool springs_enabled = true;
};

Rigging make_rigging(const RigData& rig);

void make_room_for_targets(const RigData& rig, Rigging& rigging);

void stop_springs(Rigging& rigging);

void run_bone_program(const Armature& armature, const Wardrobe& wardrobe, const Affine& placement,
                      float seconds, Rigging& rigging, Scratch scratch);

std::size_t scratch_for_bone_program(const RigData& rig);

}  // namespace pliant
