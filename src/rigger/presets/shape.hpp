// Where a part lies at rest, and how it sits among the others.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <pliant/character.hpp>

#include "character/skeleton.hpp"

namespace pliant::presets {

// Where the bones put the vertices, which for local influences may not be what the geometry says.
std::vector<Vec2> rest_points(const Geometry& geometry, const Skeleton& skeleton);

// What a part draws in its rest variant, or in all if it is hidden at rest.
struct Shape {
  std::vector<Vec2> points;  // evenly spread over it; none only for a part without a mesh
  Bounds bounds;
  Vec2 centre;

  bool surrounds(Vec2 point) const {
    return point.x >= bounds.min.x && point.x <= bounds.max.x && point.y >= bounds.min.y &&
           point.y <= bounds.max.y;
  }
};

Shape shape_of(const Character& character, const Part& part);

// The line along a part from where it attaches.
struct Stem {
  Vec2 root;
  Vec2 along;  // of length 1
  float length = 1;
  float safe_turn = 0;  // the degrees that it can curve by without folding its inner side

  // 0 at the root and before it, and 1 at the far end and beyond.
  float fraction_at(Vec2 point) const {
    return std::clamp(dot(point - root, along) / length, 0.0F, 1.0F);
  }
};

// A part attaches where it overlaps the other parts on its bone, or else at that bone's joint. If
// that is in its middle, it hangs from its top.
Stem stem_of(const Character& character, const Part& part);

// Whether an eye is on the picture's left of its twin, of the face behind it, or of the canvas.
bool is_left_eye(const Character& character, const Part& eye);

}  // namespace pliant::presets
