// Where handles hold a mesh, and how firmly.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/weights.hpp"

namespace pliant {

constexpr int no_handle = -1;

// A spring that pulls the weights at a point inside a triangle towards one handle. Unlike fixing
// the nearest vertices, it works the same wherever the mesh's vertices happen to lie.
struct Anchor {
  int handle = 0;
  Triangle corners = {};
  std::array<float, 3> shares = {};  // barycentric
  double stiffness = 0;              // against the integral of the squared Laplacian
};

// Anchors along the handles' segments. They fade out where another handle is near, for a distance
// that grows with the shape's thickness, which leaves a joint room to bend in an arc.
// `pins` holds each vertex's handle or `no_handle`. Every triangle must have an area.
std::vector<Anchor> place_anchors(const TriangleMesh& mesh, std::span<const Handle> handles,
                                  std::span<const int> pins);

}  // namespace pliant
