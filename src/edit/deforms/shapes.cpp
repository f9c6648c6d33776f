#include "edit/deforms/shapes.hpp"

#include <algorithm>

#include "character/lookup.hpp"
#include "edit/mesh/chosen.hpp"
#include "edit/mesh/locator.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "geometry/bounds.hpp"

namespace pliant::edit {
namespace {

// A deform in one geometry, on the canvas at rest.
struct ShapePiece {
  Geometry* geometry = nullptr;
  std::vector<Vec2> rest;
  std::vector<Vec2> offsets;
  Bounds bounds;
};

std::vector<ShapePiece> pieces_of(Character& character, const std::string& id) {
  const Skeleton skeleton = make_skeleton(character.bones);
  std::vector<ShapePiece> pieces;
  for (Geometry& geometry : character.geometries) {
    if (find_by_id(geometry.deforms, id) == nullptr) {
      continue;
    }
    ShapePiece piece = {&geometry, rest_vertices(geometry, skeleton),
                        rest_offsets(geometry, skeleton, ensure_deform(geometry, id))};
    piece.bounds = bounds_of(piece.rest);
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace

std::size_t ensure_deform(Geometry& geometry, const std::string& id) {
  if (const Deform* found = find_by_id(geometry.deforms, id)) {
    return static_cast<std::size_t>(found - geometry.deforms.data());
  }
  geometry.deforms.push_back({id, std::vector<Vec2>(geometry.vertices.size())});
  return geometry.deforms.size() - 1;
}

bool moves_nothing(const Deform& deform) {
  return std::ranges::all_of(deform.offsets, [](Vec2 offset) { return offset == Vec2{}; });
}

void drop_idle_deform(Character& character, const std::string& id) {
  const auto moves = [&](const Geometry& geometry) {
    const Deform* deform = find_by_id(geometry.deforms, id);
    return deform != nullptr && !moves_nothing(*deform);
  };
  if (std::ranges::none_of(character.geometries, moves)) {
    return;
  }
  for (Geometry& geometry : character.geometries) {
    std::erase_if(geometry.deforms,
                  [&](const Deform& deform) { return deform.id == id && moves_nothing(deform); });
  }
}

void mirror_deform(Character& character, const std::string& id) {
  const std::vector<ShapePiece> pieces = pieces_of(character, id);
  Bounds all;
  for (const ShapePiece& piece : pieces) {
    std::ranges::for_each(piece.rest, [&](Vec2 point) { all.include(point); });
  }
  const auto across = [&](Vec2 point) { return Vec2{all.min.x + all.max.x - point.x, point.y}; };
  for (const ShapePiece& piece : pieces) {
    // A left eye takes its shape from the right one, and a face from itself.
    const auto misfit = [&](const ShapePiece& other) {
      const Vec2 growth = other.bounds.size() - piece.bounds.size();
      const float away = distance(across(middle_of(other.bounds)), middle_of(piece.bounds));
      return std::pair(away + length(growth), &other != &piece);
    };
    const ShapePiece& twin = *std::ranges::min_element(pieces, {}, misfit);
    MeshLocator locator(twin.rest, twin.geometry->triangles);
    Deform mirrored = {id};
    for (const Vec2 point : piece.rest) {
      const Vec2 offset = locator.nearest(across(point)).mix_of(twin.offsets);
      mirrored.offsets.push_back(tidy_point({-offset.x, offset.y}));
    }
    *find_by_id(piece.geometry->deforms, id) = std::move(mirrored);
  }
}

}  // namespace pliant::edit
