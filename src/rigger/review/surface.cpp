#include "rigger/review/surface.hpp"

#include <algorithm>
#include <ranges>

#include "character/lookup.hpp"
#include "geometry/bounds.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

constexpr float least_seen_opacity = 0.05F;
constexpr int least_seen_alpha = 64;

// The meshes that a part draws at first, in the order that it does: its own or an outfit's in place
// of that, and then the extras.
std::vector<ShownMesh> first_meshes(const Character& character, int part_index) {
  const Part& part = character.parts[part_index];
  const Mesh* own = nullptr;
  const Mesh* replacement = nullptr;
  std::vector<const Mesh*> drawn;
  for (const Mesh& mesh : character.meshes) {
    if (mesh.part != part.id || mesh.variant != part.variant) {
      continue;
    }
    if (!mesh.outfit.empty() &&
        !std::ranges::find(character.outfits, mesh.outfit, &Outfit::id)->worn) {
      continue;
    }
    if (mesh.extra) {
      drawn.push_back(&mesh);
    } else if (mesh.outfit.empty()) {
      own = &mesh;
    } else {
      replacement = &mesh;
    }
  }
  drawn.insert(drawn.begin(), replacement != nullptr ? replacement : own);

  std::vector<ShownMesh> meshes;
  for (const Mesh* mesh : drawn) {
    if (mesh == nullptr || mesh->art.empty()) {
      continue;
    }
    const Mesh& shaped = mesh->geometry.empty() && own != nullptr ? *own : *mesh;
    meshes.push_back({part_index, mesh, find_by_id(character.geometries, shaped.geometry),
                      find_by_id(character.art, mesh->art),
                      mesh->uvs.empty() ? shaped.uvs : mesh->uvs});
  }
  return meshes;
}

std::optional<MeshSpot> spot_in(const Triangle& triangle, std::span<const Vec2> vertices,
                                Vec2 point) {
  const Vec2 a = vertices[triangle[0]] - point;
  const Vec2 b = vertices[triangle[1]] - point;
  const Vec2 c = vertices[triangle[2]] - point;
  const std::array<float, 3> areas = {cross(b, c), cross(c, a), cross(a, b)};
  const auto [least, most] = std::ranges::minmax(areas);
  const float total = areas[0] + areas[1] + areas[2];
  if ((least < 0 && most > 0) || total == 0) {
    return std::nullopt;
  }
  return MeshSpot{triangle, {areas[0] / total, areas[1] / total, areas[2] / total}};
}

}  // namespace

std::vector<ShownMesh> shown_meshes(const Character& character, const Actor& actor) {
  std::vector<ShownMesh> meshes;
  for (int i = 0; i < actor.visible_part_count(); ++i) {
    const PartView view = actor.visible_part(i);
    if (view.prop >= 0 || view.opacity < least_seen_opacity) {
      continue;
    }
    const std::vector<ShownMesh> candidates = first_meshes(character, view.part);
    const auto found = std::ranges::find_if(candidates, [&](const ShownMesh& candidate) {
      return candidate.geometry->vertices.size() == view.vertices.size() &&
             std::ranges::count(meshes, candidate.mesh, &ShownMesh::mesh) == 0;
    });
    if (found != candidates.end()) {
      ShownMesh& shown = meshes.emplace_back(*found);
      shown.vertices = view.vertices;
      shown.bounds = bounds_of(view.vertices);
    }
  }
  return meshes;
}

bool is_drawn(const ShownMesh& shown, const MeshSpot& spot) {
  const Vec2 in_art = shown.uvs.empty() ? spot.among(shown.geometry->vertices) - shown.art->origin
                                        : spot.among(shown.uvs);
  return value_at(shown.art->image, in_art).a >= least_seen_alpha;
}

std::optional<SurfacePoint> surface_at(std::span<const ShownMesh> meshes, Vec2 point) {
  for (const ShownMesh& shown : meshes | std::views::reverse) {
    const auto [min, max] = shown.bounds;
    if (point.x < min.x || point.y < min.y || point.x > max.x || point.y > max.y) {
      continue;
    }
    for (const Triangle& triangle : shown.geometry->triangles) {
      const std::optional<MeshSpot> spot = spot_in(triangle, shown.vertices, point);
      if (spot && is_drawn(shown, *spot)) {
        return SurfacePoint{&shown, *spot};
      }
    }
  }
  return std::nullopt;
}

}  // namespace pliant
