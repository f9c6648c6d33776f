#include "edit/mesh/net_edges.hpp"

#include <deque>
#include <ranges>

#include <pliant/error.hpp>

#include "geometry/triangle.hpp"

namespace pliant::edit {
namespace {

// In pixels. A point this near to a line counts as on it.
constexpr float on_line = 0.005F;

// Positive on the right of the segment, which is the inside of a clockwise triangle.
float side_of(const Segment& segment, Vec2 point) {
  return cross(normalized(segment.to - segment.from), point - segment.from);
}

bool lines_cross(const Segment& a, const Segment& b) {
  const auto is_astride = [](const Segment& line, const Segment& other) {
    const auto [low, high] = std::minmax({side_of(line, other.from), side_of(line, other.to)});
    return low < 0 && high > 0;
  };
  return is_astride(a, b) && is_astride(b, a);
}

bool has_parting_side(const Corners& triangle, const Corners& other) {
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int corner) {
    const Segment side = {triangle[corner], triangle[(corner + 1) % 3]};
    return std::ranges::all_of(other, [&](Vec2 point) { return side_of(side, point) < on_line; });
  });
}

// The angles across from the edge sum to more than a half turn. The margin keeps the diagonals of a
// square from flipping for ever.
bool is_badly_turned(const Segment& edge, Vec2 right, Vec2 left) {
  const auto cosine_at = [&](Vec2 apex) {
    return dot(normalized(edge.from - apex), normalized(edge.to - apex));
  };
  constexpr float margin = 1e-4F;
  return cosine_at(right) + cosine_at(left) < -margin;
}

void force_clear_edge(MeshNet& net, NetEdge wanted) {
  const auto is_in_the_way = [&](NetEdge edge) {
    return std::ranges::find_first_of(edge, wanted) == edge.end() &&
           lines_cross(net.segment(edge), net.segment(wanted));
  };
  std::deque<NetEdge> crossing;
  for (const NetEdge edge : std::views::keys(net.apexes())) {
    if (is_in_the_way(edge) && (edge[0] < edge[1] || net.is_on_outline(edge))) {
      crossing.push_back(edge);
    }
  }
  // As in Sloan, "A Fast Algorithm for Generating Constrained Delaunay Triangulations", 1993.
  for (std::size_t tries = 4 * crossing.size() * crossing.size(); tries > 0 && !crossing.empty();
       --tries) {
    NetEdge edge = crossing.front();
    crossing.pop_front();
    const NetEdge other = {net.apex(edge[0], edge[1]).value_or(0),
                           net.apex(edge[1], edge[0]).value_or(0)};
    edge = try_to_flip(net, edge) ? other : edge;
    if (is_in_the_way(edge)) {
      crossing.push_back(edge);
    }
  }
  if (!net.apex(wanted[0], wanted[1]) && !net.apex(wanted[1], wanted[0])) {
    throw Error("an edge between those vertices would leave the mesh",
                "join two with only triangles between them, or add a triangle");
  }
}

}  // namespace

bool is_solid(const Corners& corners) {
  return 2 * signed_area(corners) > on_line * longest_side(corners);
}

bool has_room_for(const MeshNet& net, const Triangle& triangle) {
  const auto [a, b, c] = triangle;
  const Corners corners = net.corners(triangle);
  return !net.apex(a, b) && !net.apex(b, c) && !net.apex(c, a) &&
         std::ranges::all_of(net.apexes(), [&](const auto& entry) {
           const Corners other = net.corners({entry.first[0], entry.first[1], entry.second});
           return has_parting_side(corners, other) || has_parting_side(other, corners);
         });
}

bool try_to_flip(MeshNet& net, NetEdge edge) {
  const auto [a, b] = edge;
  const std::optional<std::uint32_t> right = net.apex(a, b);
  const std::optional<std::uint32_t> left = net.apex(b, a);
  if (!right || !left || net.apex(*left, *right) || net.apex(*right, *left)) {
    return false;
  }
  const Triangle first = {a, *left, *right};
  const Triangle second = {b, *right, *left};
  if (!is_solid(net.corners(first)) || !is_solid(net.corners(second))) {
    return false;
  }
  net.remove({a, b, *right});
  net.remove({b, a, *left});
  net.add(first);
  net.add(second);
  return true;
}

void relax_edges(MeshNet& net, std::vector<NetEdge> suspects) {
  // On a mesh that is folded over, flips needn't come to an end by themselves.
  std::size_t flips_left = 100 * net.apexes().size();
  while (!suspects.empty() && flips_left > 0) {
    const auto [a, b] = suspects.back();
    suspects.pop_back();
    const std::optional<std::uint32_t> right = net.apex(a, b);
    const std::optional<std::uint32_t> left = net.apex(b, a);
    if (right && left && !net.is_crease(a, b) &&
        is_badly_turned(net.segment({a, b}), net.points[*right], net.points[*left]) &&
        try_to_flip(net, {a, b})) {
      suspects.insert(suspects.end(), {{a, *left}, {*left, b}, {b, *right}, {*right, a}});
      --flips_left;
    }
  }
}

void relax_all_edges(MeshNet& net) {
  const auto edges = std::views::keys(net.apexes());
  relax_edges(net, {edges.begin(), edges.end()});
}

void force_edge(MeshNet& net, NetEdge edge) {
  // On a grid, the line often passes through other vertices.
  const Segment line = net.segment(edge);
  std::map<float, std::uint32_t> stops = {{0, edge[0]}, {1, edge[1]}};
  for (std::uint32_t vertex = 0; vertex < net.points.size(); ++vertex) {
    const float along = fraction_along(line, net.points[vertex]);
    if (along > 0 && along < 1 && distance(line, net.points[vertex]) < 4 * on_line) {
      stops.emplace(along, vertex);
    }
  }
  std::uint32_t from = edge[0];
  for (const std::uint32_t to : std::views::values(stops)) {
    if (to != from) {
      force_clear_edge(net, {from, to});
    }
    from = to;
  }
}

}  // namespace pliant::edit
