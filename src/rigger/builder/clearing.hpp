// Finds whether a limb stands clear of the body, and from where.
#pragma once

#include <optional>
#include <span>

#include "rigger/builder/silhouette.hpp"

namespace pliant {

struct Clearing {
  Mask cells;             // the limb beyond the seam
  Segment seam;           // right across the limb, where it leaves the body
  float seam_along = 0;   // how far that is from the first joint, along the bones
  float radius = 0;       // half of the limb's usual width
  bool is_laden = false;  // with something that reaches far from its bones, such as a staff
};

// Looks along the joints for the first cut across that frees the limb from every one of the
// `anchors`, which are points on the rest of the body. `shape` is the silhouette's solid cells, or
// fewer.
std::optional<Clearing> find_clearing(const Silhouette& silhouette, const Mask& shape,
                                      std::span<const Vec2> joints, std::span<const Vec2> anchors);

// The solid cells, less a thin line where the two lower legs touch, as shoes often do. Legs that
// lie against each other for much of their length stay joined.
Mask with_legs_parted(const Silhouette& silhouette, const Segment& left_shin,
                      const Segment& right_shin);

}  // namespace pliant
