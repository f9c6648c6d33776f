#include "character/still.hpp"

#include <utility>

#include "pixels/rect.hpp"

namespace pliant {

Character still_character(Image picture) {
  const auto width = static_cast<float>(picture.width);
  const auto height = static_cast<float>(picture.height);

  Character character;
  character.canvas = whole(picture);
  character.bones = {{.id = "root"}};
  character.parts = {{.id = "picture"}};
  character.meshes = {{.part = "picture", .geometry = "picture", .art = "picture"}};
  character.art.push_back({.id = "picture", .image = std::move(picture)});

  Geometry& quad = character.geometries.emplace_back();
  quad.id = "picture";
  quad.vertices = {{0, 0}, {width, 0}, {width, height}, {0, height}};
  quad.triangles = {{0, 1, 2}, {0, 2, 3}};
  quad.weights.assign(quad.vertices.size(), {{.bone = "root"}});
  return character;
}

}  // namespace pliant
