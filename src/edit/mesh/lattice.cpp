#include "edit/mesh/lattice.hpp"

#include <cmath>
#include <ranges>

#include <pliant/error.hpp>

#include "edit/mesh/locator.hpp"
#include "edit/mesh/net_edges.hpp"
#include "edit/mesh/net_vertices.hpp"
#include "geometry/bounds.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

constexpr float most_lattice_points = 20000;

// Of a cell: how near a new vertex may come to an edge that has to stay.
constexpr float least_clearance = 0.4F;

int cells_across(float span, float cell) {
  return std::max(1, static_cast<int>(std::ceil(span / cell - 0.01F)));
}

void require_few_points(Vec2 size, float cell) {
  if ((size.x / cell + 1) * (size.y / cell + 1) > most_lattice_points) {
    throw Error("cells that small would take too many vertices", "use a larger cell size");
  }
}

// Where the lines between cells lie, on whole pixels.
std::vector<int> grid_lines(int start, int span, float cell) {
  const int count = std::min(cells_across(static_cast<float>(span), cell), span);
  std::vector<int> lines;
  for (int line = 0; line <= count; ++line) {
    lines.push_back(start + (line * span + count / 2) / count);
  }
  return lines;
}

bool holds_any(const Mask& mask, int left, int top, int right, int bottom) {
  return std::ranges::any_of(std::views::iota(top, bottom), [&](int y) {
    return std::ranges::any_of(mask.row(y).subspan(left, right - left), std::identity());
  });
}

std::vector<Segment> divide_fixed_edges(MeshNet& net, float cell) {
  std::vector<NetEdge> edges;
  std::ranges::copy_if(
      std::views::keys(net.apexes()), std::back_inserter(edges), [&](NetEdge edge) {
        return net.is_on_outline(edge) || (edge[0] < edge[1] && net.is_crease(edge[0], edge[1]));
      });
  std::vector<Segment> fixed;
  for (NetEdge edge : edges) {
    const auto [from, to] = fixed.emplace_back(net.segment(edge));
    const int count = cells_across(distance(from, to), cell);
    for (int piece = 1; piece < count; ++piece) {
      edge[0] = split_edge(net, edge,
                           mix(from, to, static_cast<float>(piece) / static_cast<float>(count)));
    }
  }
  return fixed;
}

std::vector<Vec2> inner_lattice(const Bounds& bounds, float cell, bool staggered) {
  constexpr float triangle_height = 0.866F;
  const Vec2 size = bounds.size();
  const int columns = cells_across(size.x, cell);
  const int rows = cells_across(size.y, staggered ? cell * triangle_height : cell);
  const Vec2 step = {size.x / static_cast<float>(columns), size.y / static_cast<float>(rows)};
  std::vector<Vec2> points;
  for (int row = 1; row < rows; ++row) {
    const float shift = staggered && row % 2 == 1 ? 0.5F : 0;
    for (int column = 0; column < columns; ++column) {
      points.push_back(bounds.min + Vec2{(static_cast<float>(column) + shift) * step.x,
                                         static_cast<float>(row) * step.y});
    }
  }
  return points;
}

}  // namespace

TriangleMesh grid_over(const Mask& mask, float cell) {
  const Rect frame = extent(mask);
  require_few_points(size_of(frame), cell);
  const std::vector<int> xs = grid_lines(frame.x, frame.width, cell);
  const std::vector<int> ys = grid_lines(frame.y, frame.height, cell);
  TriangleMesh mesh;
  std::map<std::pair<int, int>, std::uint32_t> numbers;
  const auto vertex_at = [&](int x, int y) {
    const auto [found, is_new] =
        numbers.try_emplace({x, y}, static_cast<std::uint32_t>(numbers.size()));
    if (is_new) {
      mesh.vertices.push_back({static_cast<float>(x), static_cast<float>(y)});
    }
    return found->second;
  };
  for (std::size_t row = 0; row + 1 < ys.size(); ++row) {
    for (std::size_t column = 0; column + 1 < xs.size(); ++column) {
      const auto [left, right] = std::pair(xs[column], xs[column + 1]);
      const auto [top, bottom] = std::pair(ys[row], ys[row + 1]);
      if (holds_any(mask, left, top, right, bottom)) {
        std::array corners = {vertex_at(left, top), vertex_at(right, top), vertex_at(right, bottom),
                              vertex_at(left, bottom)};
        // Diagonals take turns, so that the grid bends alike either way.
        std::ranges::rotate(corners, corners.begin() + (row + column) % 2);
        mesh.triangles.push_back({corners[0], corners[1], corners[2]});
        mesh.triangles.push_back({corners[0], corners[2], corners[3]});
      }
    }
  }
  return mesh;
}

void refill_net(MeshNet& net, float cell, bool staggered) {
  const std::vector<Vec2> old_points = net.points;
  const Bounds bounds = bounds_of(old_points);
  require_few_points(bounds.size(), cell);
  for (std::uint32_t vertex = 0; vertex < old_points.size(); ++vertex) {
    unlink_if_needless(net, vertex);
  }
  relax_all_edges(net);
  MeshLocator locator(old_points, net.triangles());
  const std::vector<Segment> fixed = divide_fixed_edges(net, cell);
  std::uint32_t last = 0;
  for (const Vec2 point : inner_lattice(bounds, cell, staggered)) {
    const auto is_near = [&](const Segment& edge) {
      return distance(edge, point) < least_clearance * cell;
    };
    if (std::ranges::any_of(fixed, is_near) || locator.nearest(point).distance > cell / 10) {
      continue;
    }
    if (const std::optional<Triangle> triangle = triangle_at(net, point, last)) {
      last = split_triangle(net, *triangle, point, 0);
    }
  }
}

}  // namespace pliant::edit
