// Covers a mask with well-shaped triangles.
#pragma once

#include <functional>
#include <vector>

#include <pliant/character.hpp>
#include <pliant/math.hpp>

#include "pixels/mask.hpp"

namespace pliant {

// Every triangle runs clockwise on the screen: cross(b - a, c - a) > 0.
struct TriangleMesh {
  std::vector<Vec2> vertices;
  std::vector<Triangle> triangles;
};

struct MeshOptions {
  // The outline stays at least `margin` pixels outside the mask, so that filtered edges are drawn
  // whole, and at most about `margin + slack`. More slack means fewer vertices.
  float margin = 2;
  float slack = 4;
  // The longest edge wanted near a point.
  std::function<float(Vec2)> edge_length = [](Vec2) { return 48.0F; };
};

// A constrained Delaunay mesh of every island of the mask, around its holes, in the mask's pixels.
// It never leaves the mask's rectangle: where the mask reaches an edge, so does the mesh, exactly.
// Gaps wider than about 2 * margin + 3 stay open, and vertices that are neighbours in the list
// lie close together. Noise gets a wider margin and a tiny edge length is raised, so that there are
// never more than 16,000 vertices.
TriangleMesh mesh_mask(const Mask& mask, const MeshOptions& options = {});

}  // namespace pliant
