// Why art looks wrong before anything has moved.
#include <algorithm>

#include "character/diagnose/symptoms.hpp"
#include "character/text.hpp"

namespace pliant::checking {
namespace {

// Art this small can be a plain swatch, of which any corner will do.
constexpr int largest_swatch = 4;

Bounds extent_of(std::span<const Vec2> points, Vec2 origin = {}) {
  Bounds extent;
  for (const Vec2 point : points) {
    extent.include(point - origin);
  }
  return extent;
}

float winding(std::span<const Vec2> points, const Triangle& corners) {
  return cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]]);
}

void diagnose_given_uvs(const Mesh& mesh, const Geometry& geometry, const Image& image,
                        Report& report) {
  const Bounds extent = extent_of(mesh.uvs);
  if (std::max(image.width, image.height) > largest_swatch && extent.size() != Vec2{} &&
      std::max(extent.max.x, extent.max.y) <= 1) {
    report.warning("normalised-uvs", "its uvs all lie within one pixel of the art",
                   "give them in pixels, not from 0 to 1");
  }
  // Mirrored art is fine, but not art that is mirrored in places.
  Culprits kept("triangle");
  Culprits mirrored("triangle");
  for (std::size_t i = 0; i < geometry.triangles.size(); ++i) {
    const Triangle& corners = geometry.triangles[i];
    const float agreement = winding(geometry.vertices, corners) * winding(mesh.uvs, corners);
    kept.add_if(agreement > 0, i);
    mirrored.add_if(agreement < 0, i);
  }
  report.warning(kept.count() < mirrored.count() ? kept : mirrored, "folded-uvs",
                 "shows its art mirrored, unlike the rest",
                 "put the uvs in the order of the vertices");
}

// Without uvs, a vertex shows the pixel under it.
void diagnose_overlap(const Geometry& geometry, const Art& art, Report& report) {
  const Bounds extent = extent_of(geometry.vertices, art.origin);
  const Vec2 size = {static_cast<float>(art.image.width), static_cast<float>(art.image.height)};
  const float across = std::min(extent.max.x, size.x) - std::max(extent.min.x, 0.0F);
  const float down = std::min(extent.max.y, size.y) - std::max(extent.min.y, 0.0F);
  const float smaller = std::min(size.x * size.y, extent.size().x * extent.size().y);
  if (across <= 0 || down <= 0 || across * down < smaller / 2) {
    report.warning("misplaced-art", "its geometry lies mostly beside art " + in_quotes(art.id),
                   "give vertices on the canvas, not in a bone's space, and set the art's origin");
  }
}

}  // namespace

void diagnose_uvs(const Patient& patient, Report& report) {
  const Character& character = patient.character;
  for (const Mesh& mesh : character.meshes) {
    const auto geometry = std::ranges::find(character.geometries, mesh.geometry, &Geometry::id);
    const auto art = std::ranges::find(character.art, mesh.art, &Art::id);
    if (geometry == character.geometries.end() || art == character.art.end()) {
      continue;
    }
    report.about("mesh " + in_quotes(mesh.variant) + " of part", mesh.part);
    if (mesh.uvs.empty()) {
      diagnose_overlap(*geometry, *art, report);
    } else {
      diagnose_given_uvs(mesh, *geometry, art->image, report);
    }
  }
}

}  // namespace pliant::checking
