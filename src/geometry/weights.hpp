// Automatic skinning weights, computed inside the shape.
#pragma once

#include <span>
#include <vector>

#include "geometry/mesher.hpp"
#include "geometry/segment.hpp"

namespace pliant {

// Something that carries the mesh along, usually a bone.
struct Handle {
  // The mesh follows the handle along these. Only stretches that lie on the mesh count.
  std::vector<Segment> segments;
  // Vertices that follow this handle alone. Pins win over segments.
  std::vector<std::uint32_t> pinned;
};

struct HandleWeight {
  int handle = 0;
  float weight = 0;
};

// For each vertex, one to four weights, largest first, that are positive and sum to 1. They fall
// off smoothly and travel only through the mesh, never across a gap. An island that no handle
// touches moves rigidly with the nearest vertex of one that a handle does touch. If none touches
// the mesh at all, the nearest handle takes it. Where handles meet, the weights blend over about
// twice the limb's width, so a joint bends in an arc if the mesh has three or more edges along it
// there. There must be at least one handle with a segment or a pin.
std::vector<std::vector<HandleWeight>> compute_weights(const TriangleMesh& mesh,
                                                       std::span<const Handle> handles);

}  // namespace pliant
