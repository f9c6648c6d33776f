#include "rigger/builder/meshing.hpp"

#include <algorithm>

#include "geometry/rounding.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

// A place that bends, and needs short edges.
struct Hinge {
  Segment where;
  float edge = 0;
};

std::vector<Hinge> find_hinges(const Body& body) {
  std::vector<Hinge> hinges;
  for (const Limb& limb : body.limbs) {
    if (!limb.clearing) {
      continue;
    }
    const float edge = std::max(0.5F * limb.clearing->radius, body.size / 60);
    hinges.push_back({limb.clearing->seam, edge});
    for (const int bone : limb.bones) {
      const Vec2 joint = body.bones[bone].span.from;
      hinges.push_back({{joint, joint}, edge});
    }
  }
  if (body.face) {
    const float edge = std::max(length(body.face->y_axis) / 4.5F, body.size / 40);
    hinges.push_back({{*body.face * Vec2{0, -0.5F}, *body.face * Vec2{0, 1.2F}}, edge});
  }
  return hinges;
}

}  // namespace

TriangleMesh mesh_cells(const Mask& cells, const Body& body, const Silhouette& silhouette,
                        float margin) {
  constexpr float growth = 0.35F;
  constexpr float shortest_cells = 4;
  MeshOptions options = {margin, std::clamp(body.size / silhouette.cell / 110, 1.5F, 5.0F)};
  const std::vector<Hinge> hinges = find_hinges(body);
  options.edge_length = [&](Vec2 at) {
    const Vec2 point = silhouette.to_picture(at);
    float edge = body.size / 8;
    for (const Hinge& hinge : hinges) {
      const float beyond = std::max(distance(hinge.where, point) - 2 * hinge.edge, 0.0F);
      edge = std::min(edge, hinge.edge + growth * beyond);
    }
    return std::max(edge / silhouette.cell, shortest_cells);
  };

  TriangleMesh mesh = mesh_mask(cells, options);
  // The last cells can overhang the field, so squeeze the last row and column to end on its edge.
  const auto squeezed = [&](float at, int cell_count, int pixels) {
    const int overhang = cell_count * silhouette.cell - pixels;
    return at - ramp(at, cell_count - 1, cell_count) * overhang / silhouette.cell;
  };
  for (Vec2& vertex : mesh.vertices) {
    const Vec2 within = {squeezed(vertex.x, cells.width, silhouette.field.width),
                         squeezed(vertex.y, cells.height, silhouette.field.height)};
    vertex = rounded(silhouette.to_picture(within), 2);
  }
  return mesh;
}

TriangleMesh mesh_layer(const Cel& layer, const Body& body, const Silhouette& silhouette) {
  constexpr float margin = 2;
  Mask cells(silhouette.solid.width, silhouette.solid.height);
  const Rect area = intersection(layer.area, silhouette.field);
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      if (layer.at(x, y).a > 0) {
        cells.at((x - silhouette.field.x) / silhouette.cell,
                 (y - silhouette.field.y) / silhouette.cell) = 255;
      }
    }
  }
  return mesh_cells(cells, body, silhouette, margin);
}

}  // namespace pliant
