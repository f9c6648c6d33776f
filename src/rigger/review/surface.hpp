// Ties what an actor shows to the meshes and art of its character.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <pliant/actor.hpp>
#include <pliant/character.hpp>

#include "geometry/triangle.hpp"

namespace pliant {

// It points into the character, and into the actor until its next update.
struct ShownMesh {
  int part = 0;
  const Mesh* mesh = nullptr;
  const Geometry* geometry = nullptr;
  const Art* art = nullptr;
  std::span<const Vec2> uvs;  // empty if each vertex shows the pixel under it at rest
  std::span<const Vec2> vertices;
  Bounds bounds;
};

// Back to front, without props. The actor must wear the variants and outfits that it started in.
std::vector<ShownMesh> shown_meshes(const Character& character, const Actor& actor);

// A place on a mesh, which moves with it.
struct MeshSpot {
  Triangle triangle = {};
  std::array<float, 3> shares = {};  // of the triangle's corners

  Vec2 among(std::span<const Vec2> points) const {
    return point_in(corners_of(points, triangle), shares);
  }
};

// Whether the art has something to be seen there.
bool is_drawn(const ShownMesh& shown, const MeshSpot& spot);

struct SurfacePoint {
  const ShownMesh* shown = nullptr;
  MeshSpot spot;
};

// The frontmost mesh that has something drawn at a point. Masks are not applied.
std::optional<SurfacePoint> surface_at(std::span<const ShownMesh> meshes, Vec2 point);

}  // namespace pliant
