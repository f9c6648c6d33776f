#include "edit/mesh/locator.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "geometry/mesher.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

TEST(MeshLocator, FindsWhatTryingEveryTriangleDoes) {
  const Mask ring = mask_like(Mask(120, 120), [](int x, int y) {
    const float out = distance(pixel_centre(x, y), {60, 60});
    return out > 25 && out < 50;
  });
  const TriangleMesh mesh = mesh_mask(ring, {.edge_length = [](Vec2) { return 10.0F; }});
  MeshLocator locator(mesh.vertices, mesh.triangles);
  for (int y = -30; y < 150; y += 7) {
    for (int x = -30; x < 150; x += 7) {
      const Vec2 point = pixel_centre(x, y);
      float least = std::numeric_limits<float>::infinity();
      for (const Triangle& triangle : mesh.triangles) {
        least = std::min(least, nearest_on(corners_of(mesh.vertices, triangle), point).distance);
      }
      const MeshPlace place = locator.nearest(point);
      ASSERT_NEAR(place.distance, least, 1e-3) << x << ", " << y;
      ASSERT_NEAR(distance(place.mix_of(mesh.vertices), point), least, 1e-2) << x << ", " << y;
    }
  }
}

}  // namespace
}  // namespace pliant::edit
