#include "edit/mesh/art_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "character/lookup.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "edit/posed.hpp"
#include "geometry/affine_fit.hpp"
#include "geometry/triangle.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

// In the art's pixels. Other tools' files round their numbers by less than the first.
constexpr float even_enough = 0.1F;
constexpr float least_crease = 0.01F;

void add_creases(MeshNet& net, const PointField& field) {
  for (const auto& [edge, right] : net.apexes()) {
    const std::optional<std::uint32_t> left = net.apex(edge[1], edge[0]);
    const Triangle triangle = {edge[0], edge[1], right};
    if (!left || signed_area(net.corners(triangle)) == 0) {
      continue;
    }
    const MeshPlace beyond = {.corners = triangle,
                              .shares = barycentric(net.corners(triangle), net.points[*left])};
    if (distance(beyond.mix_of(field.values), field.values[*left]) > least_crease) {
      net.add_crease(edge[0], edge[1]);
    }
  }
}

}  // namespace

PointField::PointField(std::span<const Vec2> rest, std::vector<Vec2> at_vertices)
    : values(std::move(at_vertices)), fit(fitted_affine(rest, values)) {
  for (std::size_t i = 0; i < rest.size(); ++i) {
    is_even = is_even && distance(fit * rest[i], values[i]) <= even_enough;
  }
}

Vec2 PointField::at(Vec2 point, const MeshPlace& place, std::span<const Vec2> rest) const {
  return place.mix_of(values) + transform_vector(fit, point - place.mix_of(rest));
}

std::vector<Mesh*> meshes_on(Character& character, const Geometry& geometry) {
  std::vector<Mesh*> meshes;
  for (Mesh& mesh : character.meshes) {
    if (leader_of(character, mesh).geometry == geometry.id) {
      meshes.push_back(&mesh);
    }
  }
  return meshes;
}

void pin_art(Character& character, const Geometry& geometry) {
  std::vector<std::pair<Mesh*, std::vector<Vec2>>> pinned;
  for (Mesh* mesh : meshes_on(character, geometry)) {
    if (!mesh->art.empty()) {
      pinned.emplace_back(mesh, uvs_of(character, *mesh));
    }
  }
  for (auto& [mesh, uvs] : pinned) {
    mesh->uvs = std::move(uvs);
  }
}

bool covers_paint(const Geometry& geometry, const std::vector<Vec2>& uvs, const Image& picture) {
  constexpr int samples_across = 48;
  constexpr int visible_alpha = 32;
  for (int y = 0; y < picture.height; y += 1 + picture.height / samples_across) {
    for (int x = 0; x < picture.width; x += 1 + picture.width / samples_across) {
      const auto holds_it = [&](const Triangle& triangle) {
        return nearest_on(corners_of(uvs, triangle), pixel_centre(x, y)).distance < 1;
      };
      if (picture.at(x, y).a >= visible_alpha &&
          std::ranges::none_of(geometry.triangles, holds_it)) {
        return false;
      }
    }
  }
  return true;
}

MeshNet net_of(Character& character, const Geometry& geometry) {
  if (geometry.triangles.empty()) {
    throw Error("a polygon or a path has no triangles", "move, add or remove its points");
  }
  MeshNet net(rest_vertices(geometry, make_skeleton(character.bones)), geometry.triangles);
  for (const Mesh* mesh : meshes_on(character, geometry)) {
    if (!mesh->art.empty()) {
      if (const PointField field(net.points, uvs_of(character, *mesh)); !field.is_even) {
        add_creases(net, field);
      }
    }
  }
  return net;
}

ArtLimits::ArtLimits(const Character& character, const Mesh& mesh, std::span<const Vec2> rest) {
  if (mesh.art.empty()) {
    return;
  }
  to_art_ = PointField(rest, uvs_of(character, mesh)).fit;
  if (std::abs(cross(to_art_.x_axis, to_art_.y_axis)) > 1e-6F) {
    const Image& image = get_by_id(character.art, mesh.art, "art").image;
    allowed_ = bounds_of(whole(image));
    std::ranges::for_each(rest, [&](Vec2 point) { allowed_.include(to_art_ * point); });
  }
}

Vec2 ArtLimits::nearest(Vec2 point) const {
  if (allowed_.empty()) {
    return point;
  }
  const Vec2 uv = to_art_ * point;
  const Vec2 within = {std::clamp(uv.x, allowed_.min.x, allowed_.max.x),
                       std::clamp(uv.y, allowed_.min.y, allowed_.max.y)};
  return point + transform_vector(inverse(to_art_), within - uv);
}

}  // namespace pliant::edit
