// The constraints, one file each. Every one finds its bones and target placed, and leaves its own
// bones placed; their descendants are for the bone program to place again.
#pragma once

#include <span>

#include "runtime/bones/armature.hpp"
#include "runtime/scratch.hpp"

namespace pliant {

// What all solvers share in one frame.
struct Stack {
  const Armature& armature;
  std::span<const float> mixes;  // for each constraint; 0 if it is off
  Scratch scratch;               // for a solver to copy, and take from
};

// One constraint as it is to run.
struct Job {
  std::span<const LinkRow> links;
  ConstraintValues values;  // `mix` is that of Stack::mixes
};

// The direction() that takes one vector a share of the way to `offset` degrees past another.
inline Vec2 turn_towards(Vec2 from, Vec2 to, float offset, float share) {
  if (share != 1) {
    return direction(wrap_degrees(angle_between(from, to) + offset) * share);
  }
  const Vec2 turn = turn_between(from, to);
  return offset == 0 ? turn : rotated(turn, direction(offset));
}

// The rotation, moved by the limit's mix towards the nearest that it allows.
float limited(const LimitRotation& limit, float mix, float rotation);

// Sets a link's rotation, within its limit. False if the limit was in the way.
bool set_limited_rotation(const Stack& stack, const LinkRow& link, float rotation);

void solve_limit(const Armature& armature, const Job& job, const LimitRotation& limit);

void solve_ik(const Stack& stack, const Job& job, const IkRow& ik, const Affine& target);
std::size_t scratch_for_ik(std::size_t links);

void copy_in_world(const Armature& armature, const Job& job, const TransformRow& row,
                   const Affine& target);
void copy_locally(const Armature& armature, const Job& job, const TransformRow& row,
                  const Transform& target);

void solve_path(const Stack& stack, const Job& job, const PathRow& row,
                const GeometryRow& geometry);
std::size_t scratch_for_path(std::size_t points);

}  // namespace pliant
