// The constraints, one file each. Every one finds its bones and target placed, and leaves its own
// bones placed; their descendants are for the bone program to place again.
#pragma once

#include <span>
#include <vector>

#include "runtime/bones/armature.hpp"

namespace pliant {

// What all solvers share in one frame.
struct Stack {
  Armature armature;
  std::span<const float> mixes;  // for each constraint; 0 if it is off
  std::span<float> floats;       // room to work in
  std::span<Vec2> points;        // likewise
};

// One constraint as it is to run.
struct Job {
  std::span<const LinkRow> links;
  ConstraintValues values;  // `mix` is that of Stack::mixes
  Affine target;
  Transform target_local;
};

// Places the bones between a link and the one above it, which has just moved.
inline void place_between(const Armature& armature, const LinkRow& link) {
  for (const std::uint32_t bone : rows(armature.rig.lists, link.between)) {
    place_bone(armature, bone);
  }
}

// The rotation, moved by the limit's mix towards the nearest that it allows.
float limited(const LimitRotation& limit, float mix, float rotation);

// Sets a link's rotation, within its limit. False if the limit was in the way.
bool set_limited_rotation(const Stack& stack, LinkRow link, float rotation);

void solve_limit(const Stack& stack, const Job& job, const LimitRotation& limit);
void solve_ik(const Stack& stack, const Job& job, const IkRow& ik);
void solve_transform(const Stack& stack, const Job& job, const TransformRow& row);
void solve_path(const Stack& stack, const Job& job, const PathRow& row,
                const GeometryRow& geometry);

// IK keeps each link's animated transform, and two rotations that it tries.
inline constexpr std::size_t ik_floats_per_link = channels_in<Transform> + 2;

// A path's length is measured at this many points of each curve.
inline constexpr std::uint32_t samples_per_curve = 16;

}  // namespace pliant
