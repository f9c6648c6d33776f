// How the art lies on a geometry at rest, so that vertices can come, go and move under it.
#pragma once

#include <span>
#include <vector>

#include "edit/mesh/locator.hpp"
#include "edit/mesh/net.hpp"

namespace pliant::edit {

// A point for each vertex, such as its UV, continued over the whole canvas.
struct PointField {
  PointField(std::span<const Vec2> rest, std::vector<Vec2> at_vertices);

  // `place` is the mesh's nearest to the point.
  Vec2 at(Vec2 point, const MeshPlace& place, std::span<const Vec2> rest) const;

  std::vector<Vec2> values;
  Affine fit;           // the nearest that one matrix comes to them
  bool is_even = true;  // the fit is all there is to it
};

// Those that use the geometry, or follow one that does.
std::vector<Mesh*> meshes_on(Character& character, const Geometry& geometry);

// Afterwards no mesh on the geometry takes its UVs from where the vertices are.
void pin_art(Character& character, const Geometry& geometry);

// Judged on a grid of samples, which is enough to see a changed outline.
bool covers_paint(const Geometry& geometry, const std::vector<Vec2>& uvs, const Image& picture);

// The geometry at rest, with a crease wherever any art on it bends.
MeshNet net_of(Character& character, const Geometry& geometry);

// The nearest point that shows the mesh's art. Beyond that, the atlas would show other art.
class ArtLimits {
 public:
  ArtLimits(const Character& character, const Mesh& mesh, std::span<const Vec2> rest);

  Vec2 nearest(Vec2 point) const;

 private:
  Affine to_art_;
  Bounds allowed_;  // empty if there are no limits
};

}  // namespace pliant::edit
