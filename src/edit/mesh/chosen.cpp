#include "edit/mesh/chosen.hpp"

#include <set>

#include "character/lookup.hpp"
#include "character/text.hpp"
#include "edit/arguments.hpp"
#include "edit/posed.hpp"
#include "geometry/rounding.hpp"

namespace pliant::edit {
namespace {

constexpr float farthest_point = 1e5F;

}  // namespace

std::size_t geometry_index(const Character& character, const Mesh& mesh) {
  return static_cast<std::size_t>(&geometry_of(character, mesh) - character.geometries.data());
}

Mesh& chosen_mesh(Edit& edit) {
  std::vector<Mesh>& meshes = edit.character.meshes;
  return meshes[index_of(edit.arguments.at("mesh"), meshes.size())];
}

Geometry& chosen_geometry(Edit& edit) {
  return edit.character.geometries[geometry_index(edit.character, chosen_mesh(edit))];
}

std::vector<Geometry*> chosen_geometries(Edit& edit) {
  Character& character = edit.character;
  std::vector<Geometry*> geometries;
  std::set<std::size_t> seen;
  const auto add = [&](const Mesh& mesh) {
    if (const std::size_t index = geometry_index(character, mesh); seen.insert(index).second) {
      geometries.push_back(&character.geometries[index]);
    }
  };
  if (const std::optional<JsonReader> list = edit.arguments.find("meshes")) {
    for (const JsonReader index : list->items()) {
      add(character.meshes[index_of(index, character.meshes.size())]);
    }
    return geometries;
  }
  for (const Mesh& mesh : character.meshes) {
    if (!is_followed_path(character, mesh.part)) {
      add(mesh);
    }
  }
  return geometries;
}

std::uint32_t vertex_from(JsonReader index, const Geometry& geometry) {
  return static_cast<std::uint32_t>(index_of(index, geometry.vertices.size()));
}

Vertices vertices_from(JsonReader list, const Geometry& geometry) {
  Vertices vertices;
  for (const JsonReader index : list.items()) {
    vertices.push_back(vertex_from(index, geometry));
  }
  return vertices;
}

float number_within(JsonReader number, float least, float most) {
  const float value = number.number();
  if (value < least || value > most) {
    throw number.error("is " + number_text(value),
                       "use a number from " + number_text(least) + " to " + number_text(most));
  }
  return value;
}

Vec2 point_from(JsonReader point) {
  const std::vector<JsonReader> both = point.items(2);
  return {number_within(both[0], -farthest_point, farthest_point),
          number_within(both[1], -farthest_point, farthest_point)};
}

std::vector<Vec2> points_from(JsonReader list) {
  std::vector<Vec2> points;
  for (const JsonReader point : list.items()) {
    points.push_back(tidy_point(point_from(point)));
  }
  return points;
}

Vec2 tidy_point(Vec2 point) { return rounded(point, 3); }

}  // namespace pliant::edit
