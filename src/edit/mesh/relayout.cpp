#include "edit/mesh/relayout.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "edit/mesh/art_map.hpp"
#include "edit/mesh/skin_vertex.hpp"

namespace pliant::edit {
namespace {

Triangle sorted_corners(Triangle triangle) {
  std::ranges::sort(triangle);
  return triangle;
}

// Triangles are drawn in order, which shows where a mesh bends over itself. So those that remain
// keep their places in the list, and new ones take the place of what lay under them.
std::vector<Triangle> in_old_order(const Geometry& geometry, const MeshLayout& layout,
                                   MeshLocator& locator) {
  std::map<Triangle, std::size_t> old_places;
  for (std::size_t place = 0; place < geometry.triangles.size(); ++place) {
    old_places.emplace(sorted_corners(geometry.triangles[place]), place);
  }
  std::multimap<std::size_t, Triangle> by_place;
  for (Triangle triangle : layout.triangles) {
    Triangle old = {};
    Vec2 centre;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto& [rest, was] = layout.vertices[triangle[corner]];
      old[corner] = was.value_or(static_cast<std::uint32_t>(geometry.vertices.size()));
      centre += rest / 3;
    }
    const auto found = old_places.find(sorted_corners(old));
    if (found == old_places.end()) {
      by_place.emplace(locator.nearest(centre).triangle, triangle);
    } else {
      const auto first = std::ranges::find(old, geometry.triangles[found->second][0]) - old.begin();
      std::ranges::rotate(triangle, triangle.begin() + first);
      by_place.emplace(found->second, triangle);
    }
  }
  std::vector<Triangle> triangles;
  for (const auto& [place, triangle] : by_place) {
    triangles.push_back(triangle);
  }
  return triangles;
}

}  // namespace

MeshLayout new_layout(std::span<const Vec2> points, std::vector<Triangle> triangles) {
  MeshLayout layout = {.triangles = std::move(triangles)};
  for (const Vec2 point : points) {
    layout.vertices.push_back({point});
  }
  return layout;
}

MeshLayout layout_of(const MeshNet& net, std::size_t old_count, const Vertices& dropped) {
  std::vector<bool> is_dropped(net.points.size());
  for (const std::uint32_t vertex : dropped) {
    is_dropped[vertex] = true;
  }
  MeshLayout layout = {.triangles = net.triangles()};
  Vertices renumbered;
  for (std::uint32_t vertex = 0; vertex < net.points.size(); ++vertex) {
    renumbered.push_back(static_cast<std::uint32_t>(layout.vertices.size()));
    if (!is_dropped[vertex]) {
      layout.vertices.push_back(
          {net.points[vertex], vertex < old_count ? std::optional(vertex) : std::nullopt});
    }
  }
  for (Triangle& triangle : layout.triangles) {
    for (std::uint32_t& corner : triangle) {
      corner = renumbered[corner];
    }
  }
  return layout;
}

Geometry laid_out(const Geometry& geometry, const Skeleton& skeleton, const MeshLayout& layout) {
  const std::vector<Vec2> rest = rest_vertices(geometry, skeleton);
  const PointField bound(rest, geometry.vertices);
  const bool is_bound_at_rest = bound.values == rest;
  const SkinReader reader(geometry, skeleton);
  MeshLocator locator(rest, geometry.triangles);

  Geometry result = {.id = geometry.id, .triangles = in_old_order(geometry, layout, locator)};
  for (const Deform& deform : geometry.deforms) {
    result.deforms.push_back({.id = deform.id, .local = deform.local});
  }
  for (const auto& [point, was] : layout.vertices) {
    if (was) {
      reader.copy(*was, result);
      continue;
    }
    const MeshPlace place = locator.nearest(point);
    const auto [a, b, c] = place.corners;
    SkinVertex vertex = mixed(std::array{reader.at(a), reader.at(b), reader.at(c)}, place.shares);
    vertex.rest = tidy_point(point);
    vertex.bound = is_bound_at_rest ? vertex.rest : tidy_point(bound.at(point, place, rest));
    append_vertex(result, skeleton, vertex);
  }
  return result;
}

void relayout(Character& character, Geometry& geometry, const MeshLayout& layout) {
  if (layout.triangles.empty() && !geometry.triangles.empty()) {
    throw Error("that would leave the mesh without a triangle", "remove its part in Parts instead");
  }
  const Skeleton skeleton = make_skeleton(character.bones);
  const std::vector<Vec2> rest = rest_vertices(geometry, skeleton);
  MeshLocator locator(rest, geometry.triangles);
  for (Mesh* mesh : meshes_on(character, geometry)) {
    if (!mesh->uvs.empty()) {
      const PointField uvs(rest, std::exchange(mesh->uvs, {}));
      for (const auto& [point, was] : layout.vertices) {
        mesh->uvs.push_back(was ? uvs.values[*was]
                                : tidy_point(uvs.at(point, locator.nearest(point), rest)));
      }
    }
  }
  geometry = laid_out(geometry, skeleton, layout);
}

void move_vertices(Character& character, const Mesh& mesh, const Vertices& vertices,
                   std::span<const Vec2> places, ArtMotion art) {
  Geometry& geometry = character.geometries[geometry_index(character, mesh)];
  const Skeleton skeleton = make_skeleton(character.bones);
  const std::vector<Vec2> rest = rest_vertices(geometry, skeleton);
  const ArtLimits limits(character, mesh, rest);
  std::map<std::uint32_t, Vec2> goals;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    goals[vertices[i]] =
        tidy_point(art == ArtMotion::stays ? limits.nearest(places[i]) : places[i]);
  }

  MeshLocator locator(rest, geometry.triangles);
  const auto value_at_goal = [&](const PointField& field, std::uint32_t vertex) {
    const Vec2 goal = goals.at(vertex);
    const MeshPlace own = {.corners = {vertex, vertex, vertex}, .shares = {1, 0, 0}};
    return tidy_point(field.at(goal, field.is_even ? own : locator.nearest(goal), rest));
  };
  if (art == ArtMotion::follows) {
    pin_art(character, geometry);
  }
  for (Mesh* each : meshes_on(character, geometry)) {
    if (art == ArtMotion::stays && !each->uvs.empty()) {
      const PointField uvs(rest, each->uvs);
      for (const std::uint32_t vertex : vertices) {
        each->uvs[vertex] = value_at_goal(uvs, vertex);
      }
    }
  }
  const PointField bound(rest, geometry.vertices);
  const bool is_bound_at_rest = bound.values == rest;
  change_vertices(geometry, skeleton, vertices, [&](std::uint32_t index, SkinVertex& vertex) {
    vertex.rest = goals.at(index);
    vertex.bound = is_bound_at_rest ? vertex.rest : value_at_goal(bound, index);
  });
}

}  // namespace pliant::edit
