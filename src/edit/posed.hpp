// The document's meshes as the preview has them. The character must be sound.
#pragma once

#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "character/skeleton.hpp"
#include "edit/preview.hpp"

namespace pliant::edit {

// That of the mesh, or of the one that it follows.
const Geometry& geometry_of(const Character& character, const Mesh& mesh);

// For each vertex, in the art's pixels. The mesh must have art.
std::vector<Vec2> uvs_of(const Character& character, const Mesh& mesh);

// The mesh that a part shows, or else its first extra one. Null if it is hidden.
const Mesh* shown_mesh(const Character& character, const Preview& preview, std::string_view part);

// The bones as the preview has them, found once for many geometries.
struct PosedSkeleton {
  PosedSkeleton(const Character& character, const Preview& shown);

  Skeleton skeleton;
  const Preview& preview;
  std::vector<Affine> worlds;
};

// Also for a geometry that is not drawn, or that an operation is changing.
std::vector<Vec2> posed_vertices(const PosedSkeleton& pose, const Geometry& geometry);
std::vector<Vec2> posed_vertices(const Character& character, const Preview& preview,
                                 const Geometry& geometry);

// The id of the frontmost part or prop with paint at the point. Empty if there is none.
struct Picked {
  std::string_view part;
  std::string_view prop;
  int visible_part = -1;  // of a prop
};
Picked pick(const Character& character, const Preview& preview, Vec2 point);

}  // namespace pliant::edit
