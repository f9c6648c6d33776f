// What a picture shows. A planner or a person writes it; every step after it is deterministic.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/math.hpp>

#include "geometry/segment.hpp"
#include "rigger/parts.hpp"

namespace pliant {

enum class BodyKind {
  biped,     // upright with a head, down to the feet (which a long robe may hide)
  bust,      // a biped that is cut off above the ankles
  creature,  // anything else
};

// Below this, a landmark or a mask is as likely wrong as right, and the user is told so.
inline constexpr float doubtful_confidence = 0.5F;

struct Landmark {
  Vec2 at;                 // in the picture's pixels
  float confidence = 1;    // 0 to 1; a person's correction has 1
  bool is_hidden = false;  // behind something
  bool is_shut = false;    // for `eye_left`, `eye_right` and `mouth`
};

// Left and right are the picture's. A biped or bust always has `head_top` (of the skull with its
// hair, not of a hat or ears), `chin`, `neck` (its base, between the collarbones) and both
// shoulders. It has `elbow`, `wrist`, `hand` (the fingertips), `hip`, `knee`, `ankle` and `foot`
// (the lowest point of the sole), each with `_left` or `_right`, where they fall on the figure.
// Any figure may have those of a face, which docs/plan.md lists.
using Landmarks = std::map<std::string, Landmark, std::less<>>;

// The landmarks that can be shut.
inline constexpr auto opening_names =
    std::to_array<std::string_view>({"eye_left", "eye_right", "mouth"});

// The pairs of landmarks that each side of a skeleton joins, without their `_left` or `_right`.
inline constexpr auto skeleton_links = std::to_array<std::pair<const char*, const char*>>({
    {"shoulder", "elbow"},
    {"elbow", "wrist"},
    {"wrist", "hand"},
    {"shoulder", "hip"},
    {"hip", "knee"},
    {"knee", "ankle"},
    {"ankle", "foot"},
});

// A joint of a creature's skeleton, which follows the medial axis of its silhouette.
struct AxisJoint {
  std::string landmark;  // where it is
  int parent = -1;       // an earlier joint; only the first, in the thick of the body, has none
};

struct Plan {
  BodyKind kind = BodyKind::biped;
  Landmarks landmarks;
  std::vector<AxisJoint> axis;  // only for a creature: at least two joints
  PartMap parts;
  std::vector<Segment> cuts;  // where the figure is cut off, and must stay still
  bool is_kind_sure = false;  // an artist's layers show it, so the outline has no say
};

}  // namespace pliant
