#include "formats/canvas.hpp"

#include <set>

#include "character/check.hpp"
#include "pixels/rect.hpp"

namespace pliant {

Rect canvas_around(const Bounds& bounds) {
  constexpr int half = max_picture_side / 2;
  const Rect canvas =
      intersection(enclosing(bounds), {-half, -half, max_picture_side, max_picture_side});
  return canvas.empty() ? Rect{0, 0, 1, 1} : canvas;
}

Bounds bounds_at_rest(const Character& character) {
  std::set<std::pair<std::string_view, std::string_view>> shown;
  for (const Part& part : character.parts) {
    shown.emplace(part.id, part.variant);
  }
  std::set<std::string_view> drawn;
  for (const Mesh& mesh : character.meshes) {
    if (!mesh.art.empty() && shown.contains({mesh.part, mesh.variant})) {
      drawn.insert(mesh.geometry);
    }
  }
  Bounds bounds;
  for (const Geometry& geometry : character.geometries) {
    if (drawn.contains(geometry.id)) {
      std::ranges::for_each(geometry.vertices, [&](Vec2 vertex) { bounds.include(vertex); });
    }
  }
  return bounds;
}

}  // namespace pliant
