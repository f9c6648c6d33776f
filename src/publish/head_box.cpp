#include "publish/head_box.hpp"

#include <algorithm>
#include <string>

#include "character/text.hpp"

namespace pliant {
namespace {

// As shares of the face's size: how far above it hair or a hat is followed, and the room around.
constexpr float most_headwear = 0.8F;
constexpr float room_above = 0.08F;
constexpr float room_beside = 0.18F;
constexpr float room_below = 0.22F;

// Whether it is one of the name's words, as in "Head_2" but not "forehead".
bool has_word(std::string_view name, std::string_view word) {
  const std::string text = lower_case(name);
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && text[at] >= 'a' && text[at] <= 'z';
  };
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) {
      return true;
    }
  }
  return false;
}

Bounds box_of(const PartView& part) {
  Bounds box;
  std::ranges::for_each(part.vertices, [&](Vec2 vertex) { box.include(vertex); });
  return box;
}

float area_of(const Bounds& box) { return box.size().x * box.size().y; }

// The largest, since "face" may also name the features that lie on a head.
Bounds largest_head_part(const Actor& actor) {
  Bounds largest;
  for (int index = 0; index < actor.visible_part_count(); ++index) {
    const PartView part = actor.visible_part(index);
    if (has_word(part.name, "face") || has_word(part.name, "head")) {
      largest = std::ranges::max(largest, box_of(part), {}, area_of);
    }
  }
  return largest;
}

// Such a bone runs from the neck to about the crown.
Bounds around_head_bone(const Actor& actor) {
  const Rig& rig = actor.rig();
  for (int index = 0; index < rig.count(Kind::bone); ++index) {
    const BoneInfo bone = rig.bone(index);
    if (has_word(bone.name, "head") && bone.tip != Vec2{}) {
      const Affine world = actor.bone_world(index);
      const Vec2 middle = world * (bone.tip / 2);
      const float radius = distance(middle, world.origin);
      return {middle - Vec2{radius, radius}, middle + Vec2{radius, radius}};
    }
  }
  return {};
}

// The highest point of whatever is over the face.
float top_of_head(const Actor& actor, const Bounds& face) {
  float top = face.min.y;
  for (int index = 0; index < actor.visible_part_count(); ++index) {
    const Bounds part = box_of(actor.visible_part(index));
    const bool touches = part.max.x > face.min.x && part.min.x < face.max.x &&
                         part.max.y > face.min.y - room_above * face.size().y;
    top = touches ? std::min(top, part.min.y) : top;
  }
  return std::max(top, face.min.y - most_headwear * face.size().y);
}

}  // namespace

Bounds head_box(const Actor& actor) {
  Bounds face = largest_head_part(actor);
  face = face.empty() ? around_head_bone(actor) : face;
  if (face.empty()) {
    return face;
  }
  const Vec2 size = face.size();
  return {{face.min.x - room_beside * size.x, top_of_head(actor, face) - room_above * size.y},
          face.max + Vec2{room_beside * size.x, room_below * size.y}};
}

}  // namespace pliant
