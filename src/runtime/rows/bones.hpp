// Bones and constraints, baked.
#pragma once

#include <pliant/character/bones.hpp>

#include "runtime/rows/range.hpp"

namespace pliant {

struct BoneRow {
  Range name;                // unique
  Range own_name;            // without the parents' that tell twins apart
  std::int32_t parent = -1;  // an earlier bone

  Vec2 tip;
};

// Looking at is IK with one bone, and copying a rotation or position is a transform constraint.
enum class Solver : std::uint32_t { ik, limit, transform, path, spring };

struct ConstraintRow {
  Range name;
  Solver solver = Solver::ik;
  std::uint32_t settings = 0;  // a row of the solver's own table
  Range links;
  std::int32_t target = -1;  // a bone, or for a path a part
  Range outfits;             // in `lists`
  Range placed_first;        // in `lists`: the bones to bring up to date before it runs
};

// One of a constraint's bones.
struct LinkRow {
  std::uint32_t bone = 0;
  std::int32_t limit = -1;  // the constraint that limits its rotation
  Range between;            // in `lists`: the bones from another link down to this one's parent
  Flag descends = 0;        // from another link
  Flag is_final = 0;        // nothing after this constraint needs the bone's local transform
};

struct IkRow {
  Vec2 tip;  // the point of the last bone that reaches
  IkSolver solver = IkSolver::fabrik;
  Flag uniform = 0;
  Flag match_rotation = 0;
  Flag aligned = 0;
};

struct TransformRow {
  Vec2 offset;
  float offset_rotation = 0;
  Vec2 offset_scale;
  float offset_shear = 0;
  Flag local = 0;
  Flag relative = 0;
  Flag at_once = 0;
};

// With what every frame would otherwise work out again.
struct SpringRow : Spring {
  Flag slides = 0;
  Flag is_gusty = 0;
  Vec2 limit_direction;
};

struct PathRow {
  Flag closed = 0;
  Spacing spacing_mode = Spacing::length;
  PathTurn turn = PathTurn::tangent;
  float offset_rotation = 0;
  Flag position_in_pixels = 0;
  Flag rough = 0;
  Range lengths;  // in `stops`
};

}  // namespace pliant
