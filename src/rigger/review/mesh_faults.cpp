// The faults that vertices alone give away.
#include <algorithm>

#include "geometry/triangle.hpp"
#include "rigger/review/faults.hpp"

namespace pliant {
namespace {

// In pixels. What is thinner has been squashed to a line, as a shut eye is.
constexpr float least_flip_thickness = 0.5F;
constexpr float least_flip_area = 8;

constexpr float cut_tolerance = 1;
constexpr int probes_per_cut = 48;

// The share of a triangle that has art on it, from evenly spread spots.
float drawn_share(const ShownMesh& shown, const Triangle& triangle) {
  constexpr int rows = 8;
  constexpr int spot_count = rows * (rows + 1) / 2;
  int drawn = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; row + column < rows; ++column) {
      const float first = (row + 1.0F / 3) / rows;
      const float second = (column + 1.0F / 3) / rows;
      drawn += is_drawn(shown, {triangle, {first, second, 1 - first - second}}) ? 1 : 0;
    }
  }
  return static_cast<float>(drawn) / spot_count;
}

// How many pixels of art a triangle shows from behind.
float flipped_area(const Actor& actor, const ShownMesh& shown, const Triangle& triangle) {
  const Corners corners = corners_of(shown.vertices, triangle);
  if (signed_area(corners) * signed_area(corners_of(shown.geometry->vertices, triangle)) >= 0) {
    return 0;
  }
  const float size = std::abs(signed_area(corners));

  const bool is_squashed = 2 * size < least_flip_thickness * longest_side(corners);
  if (is_squashed || !actor.part_contains(shown.part, centroid_of(corners))) {
    return 0;  // the latter where a mask has cut it away
  }
  return size * drawn_share(shown, triangle);
}

// What is drawn beside a point of a cut, on whichever side the figure is.
std::optional<SurfacePoint> surface_beside(const Segment& cut, float fraction,
                                           std::span<const ShownMesh> meshes) {
  const Vec2 point = mix(cut.from, cut.to, fraction);
  const Vec2 aside = perpendicular(normalized(cut.to - cut.from)) / 2;
  const std::optional<SurfacePoint> found = surface_at(meshes, point + aside);
  return found ? found : surface_at(meshes, point - aside);
}

}  // namespace

std::vector<PoseFault> find_flips(const Actor& actor, std::span<const ShownMesh> meshes) {
  std::vector<PoseFault> faults;
  for (const ShownMesh& shown : meshes) {
    PoseFault fault = {FaultKind::flipped_triangles, &shown};
    float largest = 0;
    for (const Triangle& triangle : shown.geometry->triangles) {
      const float flipped = flipped_area(actor, shown, triangle);
      fault.pixels += flipped;
      fault.triangles += flipped > 0 ? 1 : 0;
      if (flipped > largest) {
        largest = flipped;
        fault.at = centroid_of(corners_of(shown.geometry->vertices, triangle));
      }
    }
    if (fault.pixels >= least_flip_area) {
      faults.push_back(fault);
    }
  }
  return faults;
}

std::vector<PoseFault> find_moved_cuts(std::span<const Segment> cuts,
                                       std::span<const ShownMesh> resting,
                                       std::span<const ShownMesh> meshes) {
  std::vector<PoseFault> faults;
  for (const Segment& cut : cuts) {
    PoseFault worst;
    for (int probe = 0; probe < probes_per_cut; ++probe) {
      const auto before = surface_beside(cut, (probe + 0.5F) / probes_per_cut, resting);
      const auto after =
          before ? std::ranges::find(meshes, before->shown->mesh, &ShownMesh::mesh) : meshes.end();
      if (after == meshes.end()) {
        continue;
      }
      const Vec2 at = before->spot.among(before->shown->vertices);
      const float moved = distance(at, before->spot.among(after->vertices));
      if (moved > worst.pixels) {
        worst = {FaultKind::cut_moved, &*after, at, moved};
      }
    }
    if (worst.pixels > cut_tolerance) {
      faults.push_back(worst);
    }
  }
  return faults;
}

}  // namespace pliant
