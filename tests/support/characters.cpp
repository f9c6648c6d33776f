#include "support/characters.hpp"

#include <algorithm>

#include "pixels/rect.hpp"

namespace pliant {

Character two_bone_arm() {
  const std::vector<Influence> upper = {{"upper", 1}};
  const std::vector<Influence> both = {{"upper", 0.5F}, {"lower", 0.5F}};
  const std::vector<Influence> lower = {{"lower", 1}};

  Character arm = {.canvas = {0, -20, 160, 40}};
  arm.bones = {{.id = "upper", .length = 80},
               {.id = "lower", .parent = "upper", .rest = {.x = 80}, .length = 80}};
  arm.geometries = {{
      .id = "strip",
      .vertices = {{0, -20}, {80, -20}, {160, -20}, {160, 20}, {80, 20}, {0, 20}, {80, 0}},
      .triangles = {{0, 1, 6}, {1, 2, 6}, {2, 3, 6}, {3, 4, 6}, {4, 5, 6}, {5, 0, 6}},
      .weights = {upper, both, lower, lower, both, upper, both},
  }};
  arm.art = {{.id = "skin", .image = Image(160, 40, {40, 90, 255, 255}), .origin = {0, -20}}};
  arm.parts = {{.id = "arm"}};
  arm.meshes = {{.part = "arm", .geometry = "strip", .art = "skin"}};
  return arm;
}

void add_square(Character& character, const std::string& part, const std::string& bone, Rect rect,
                Rgba color, const std::string& variant) {
  if (std::ranges::count(character.parts, part, &Part::id) == 0) {
    character.parts.push_back({.id = part});
  }
  const std::string id = part + "-" + variant;
  const Vec2 corner = top_left(rect);
  const Vec2 across = {static_cast<float>(rect.width), 0};
  const Vec2 down = {0, static_cast<float>(rect.height)};
  character.geometries.push_back({
      .id = id,
      .vertices = {corner, corner + across, corner + across + down, corner + down},
      .triangles = {{0, 1, 2}, {0, 2, 3}},
      .weights = std::vector<std::vector<Influence>>(4, {{bone, 1}}),
  });
  character.art.push_back({id, Image(rect.width, rect.height, color), corner});
  character.meshes.push_back({.part = part, .variant = variant, .geometry = id, .art = id});
}

}  // namespace pliant
