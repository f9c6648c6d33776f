#include "edit/mesh/polygons.hpp"

#include <algorithm>
#include <limits>

#include <pliant/error.hpp>

#include "edit/mesh/locator.hpp"
#include "geometry/bezier.hpp"

namespace pliant::edit {
namespace {

void require_enough_points(std::size_t count, LineShape shape) {
  if (shape == LineShape::open_path ? count < 2 : count < 3) {
    throw shape == LineShape::open_path
        ? Error("a path needs two points", "give it two or more")
        : Error("a closed shape needs three points", "give it three or more");
  }
}

void require_whole_curves(std::size_t count, LineShape shape) {
  if (shape != LineShape::polygon && count % 3 != (shape == LineShape::open_path ? 1 : 0)) {
    throw Error("its vertices don't make such a path", "edit it as a polygon");
  }
}

MeshLayout unchanged_line(std::span<const Vec2> vertices) {
  MeshLayout layout;
  for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
    layout.vertices.push_back({vertices[vertex], vertex});
  }
  return layout;
}

// What takes the place of the two handles.
std::array<Vec2, 5> divided_curve(std::span<const Vec2> vertices, std::size_t start, float along) {
  return divided_bezier(vertices[start], vertices[start + 1], vertices[start + 2],
                        vertices[(start + 3) % vertices.size()], along);
}

GrownLine with_path_point(std::span<const Vec2> vertices, Vec2 point) {
  constexpr int samples = 200;
  std::uint32_t nearest = 0;
  std::array<Vec2, 5> best = {};
  float least = std::numeric_limits<float>::infinity();
  for (std::uint32_t start = 0; start + 2 < vertices.size(); start += 3) {
    for (int sample = 1; sample < samples; ++sample) {
      const auto divided = divided_curve(vertices, start, static_cast<float>(sample) / samples);
      if (const float away = distance(divided[2], point); away < least) {
        least = away;
        nearest = start;
        best = divided;
      }
    }
  }
  GrownLine grown = {unchanged_line(vertices), nearest + 3};
  std::vector<LayoutVertex>& all = grown.layout.vertices;
  const MeshLayout added = new_layout(best);
  const auto handles = all.begin() + nearest + 1;
  all.insert(all.erase(handles, handles + 2), added.vertices.begin(), added.vertices.end());
  return grown;
}

}  // namespace

std::vector<Vec2> line_through(std::span<const Vec2> points, LineShape shape) {
  require_enough_points(points.size(), shape);
  if (shape == LineShape::polygon) {
    return {points.begin(), points.end()};
  }
  const std::ptrdiff_t count = std::ssize(points);
  const bool is_open = shape == LineShape::open_path;
  const auto point = [&](std::ptrdiff_t i) {
    return points[is_open ? std::clamp<std::ptrdiff_t>(i, 0, count - 1) : (i + count) % count];
  };
  std::vector<Vec2> vertices;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    vertices.push_back(point(i));
    if (!is_open || i + 1 < count) {
      const float reach = distance(point(i), point(i + 1)) / 3;
      vertices.push_back(tidy_point(point(i) + normalized(point(i + 1) - point(i - 1)) * reach));
      vertices.push_back(tidy_point(point(i + 1) - normalized(point(i + 2) - point(i)) * reach));
    }
  }
  return vertices;
}

GrownLine with_point(std::span<const Vec2> vertices, LineShape shape, Vec2 point) {
  require_whole_curves(vertices.size(), shape);
  if (shape != LineShape::polygon) {
    return with_path_point(vertices, point);
  }
  const std::uint32_t place = MeshLocator(vertices, {}).nearest(point).corners[0] + 1;
  GrownLine grown = {unchanged_line(vertices), place};
  grown.layout.vertices.insert(grown.layout.vertices.begin() + place, {point});
  return grown;
}

MeshLayout without_points(std::span<const Vec2> vertices, LineShape shape,
                          const Vertices& removed) {
  require_whole_curves(vertices.size(), shape);
  const bool is_path = shape != LineShape::polygon;
  const auto count = static_cast<std::uint32_t>(vertices.size());
  const auto point_of = [&](std::uint32_t vertex) {
    return is_path ? (vertex + 1) / 3 * 3 % count : vertex;
  };
  MeshLayout layout = unchanged_line(vertices);
  std::vector<LayoutVertex>& kept = layout.vertices;
  std::erase_if(kept, [&](const LayoutVertex& vertex) {
    return std::ranges::count(removed, point_of(vertex.was.value_or(0)), point_of) > 0;
  });
  require_enough_points(is_path ? (kept.size() + 2) / 3 : kept.size(), shape);
  // A path starts with a point, and an open one ends with one.
  const auto is_handle = [&](const LayoutVertex& vertex) {
    return is_path && vertex.was.value_or(0) % 3 != 0;
  };
  if (is_handle(kept.front())) {
    std::ranges::rotate(kept, kept.begin() + 1);
  }
  while (shape == LineShape::open_path && is_handle(kept.back())) {
    kept.pop_back();
  }
  return layout;
}

}  // namespace pliant::edit
