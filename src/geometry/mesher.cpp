#include "geometry/mesher.hpp"

#include <algorithm>
#include <utility>

#include <pliant/error.hpp>

#include "geometry/outline.hpp"
#include "geometry/refine.hpp"
#include "geometry/triangulation.hpp"

namespace pliant {
namespace {

// How far along a Hilbert curve through a square of `side`, a power of two, a point lies.
std::int64_t hilbert_index(GridPoint point, std::int64_t side) {
  std::int64_t index = 0;
  for (std::int64_t half = side / 2; half > 0; half /= 2) {
    const bool right = (point.x & half) != 0;
    const bool low = (point.y & half) != 0;
    index = 4 * index + ((right ? 3 : 0) ^ (low ? 1 : 0));
    if (!low) {
      point = right ? GridPoint{~point.y, ~point.x} : GridPoint{point.y, point.x};
    }
  }
  return index;
}

// Vertices that are close in the list lie close in the picture, and so tend to share their bones.
TriangleMesh in_hilbert_order(const Triangulation& triangulation) {
  constexpr std::int64_t side = std::int64_t{1} << 30;
  const std::vector<GridPoint>& points = triangulation.points();
  std::vector<std::pair<std::int64_t, std::size_t>> order;
  order.reserve(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    order.emplace_back(hilbert_index(points[i], side), i);
  }
  std::ranges::sort(order);

  TriangleMesh mesh;
  std::vector<std::uint32_t> renumbered(points.size());
  for (const auto& [along, point] : order) {
    renumbered[point] = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.push_back(in_pixels(points[point]));
  }
  for (int edge = 0; edge < triangulation.edge_count(); edge += 3) {
    Triangle triangle = {renumbered[triangulation.start(edge)],
                         renumbered[triangulation.start(edge + 1)],
                         renumbered[triangulation.start(edge + 2)]};
    std::ranges::rotate(triangle, std::ranges::min_element(triangle));
    mesh.triangles.push_back(triangle);
  }
  std::ranges::sort(mesh.triangles);
  return mesh;
}

}  // namespace

TriangleMesh mesh_mask(const Mask& mask, const MeshOptions& options) {
  const bool are_distances = options.margin >= 0 && options.slack >= 0;  // NaN is not
  if (!are_distances) {
    throw Error("a mesh's margin or slack is not a distance", "use zero or more pixels");
  }
  Triangulation triangulation(outline(mask, options.margin, options.slack));
  refine(triangulation, options.edge_length);
  return in_hilbert_order(triangulation);
}

}  // namespace pliant
