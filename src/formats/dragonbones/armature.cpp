// One armature, as a character.
#include "character/skeleton.hpp"
#include "formats/canvas.hpp"
#include "formats/dragonbones/shapes.hpp"
#include "formats/repeated_bones.hpp"
#include "pixels/rect.hpp"

namespace pliant::dragonbones {
namespace {

// The file's own box is optional, but knows where IK puts things.
Rect canvas_of(const Reading& reading) {
  const Character& character = reading.character;
  Bounds bounds = bounds_at_rest(character);
  const auto include = [&](const Affine& place, Vec2 corner, Vec2 size) {
    for (const Vec2 across : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) {
      bounds.include(place * (corner + across));
    }
  };
  const Skeleton skeleton = make_skeleton(character.bones);
  for (const Prop& prop : character.props) {
    const Rect inner = find_by_id(character.rigs, prop.rig)->canvas;
    if (prop.attached) {
      include(skeleton.rest[skeleton.index_of.at(prop.bone)] * to_affine(prop.offset),
              top_left(inner), top_left({inner.width, inner.height}));
    }
  }
  if (const std::optional<JsonReader> box = given(reading.json, "aabb")) {
    const Vec2 size = {number_or(*box, "width"), number_or(*box, "height")};
    if (size.x > 0 && size.y > 0) {
      include({}, {number_or(*box, "x"), number_or(*box, "y")}, size);
    }
  }
  return canvas_around(bounds);
}

}  // namespace

Character read_armature(JsonReader json, Project& project) {
  Reading reading = {project, json};
  reading.character.id = name_or_default(json);
  read_bones(reading);
  read_slots(reading);
  read_ik(reading);
  read_skins(reading);
  read_animations(reading);
  match_inheritance(reading);
  merge_repeated_bones(reading.character);
  place_vertices(reading.character);
  reading.character.canvas = canvas_of(reading);
  return std::move(reading.character);
}

}  // namespace pliant::dragonbones
