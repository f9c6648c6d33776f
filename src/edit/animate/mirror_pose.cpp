#include "edit/animate/mirror_pose.hpp"

#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "character/skeleton.hpp"
#include "character/text.hpp"
#include "edit/references.hpp"
#include "edit/words.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::edit {
namespace {

// In lower case: the name with one word for a side changed, in each way that there is.
std::vector<std::string> twin_names(const std::string& name) {
  static constexpr std::array<std::string_view, 12> sides = {
      "left", "right", "l", "r", "near", "far", "front", "back", "front", "rear", "f", "b"};
  std::vector<std::string> twins;
  for (const std::string_view word : words_of(name)) {
    const auto at = static_cast<std::size_t>(word.data() - name.data());
    for (std::size_t side = 0; side < sides.size(); ++side) {
      if (lower_case(word) == sides[side]) {
        twins.push_back(lower_case(name).replace(at, word.size(), sides[side ^ 1U]));
      }
    }
  }
  return twins;
}

// A renamed bone or part keeps its id.
template <typename Thing>
const std::string& shown_name(const Thing& thing) {
  if constexpr (requires { name_of(thing); }) {
    return name_of(thing);
  } else {
    return thing.id;
  }
}

// Null if it has none.
template <typename Thing>
const Thing* find_twin(const std::vector<Thing>& things, const std::string& id) {
  const Thing* own = find_by_id(things, id);
  for (const std::string& name : twin_names(own != nullptr ? shown_name(*own) : "")) {
    for (const Thing& other : things) {
      if (lower_case(shown_name(other)) == name) {
        return &other;
      }
    }
  }
  return nullptr;
}

// A "hand" under "arm_left" pairs with the "hand" under "arm_right".
const Bone& twin_bone(const Character& character, const Bone& bone) {
  if (const Bone* twin = find_twin(character.bones, bone.id)) {
    return *twin;
  }
  if (const Bone* parent = find_by_id(character.bones, bone.parent)) {
    const std::string& twin_parent = twin_bone(character, *parent).id;
    for (const Bone& other : character.bones) {
      if (twin_parent != parent->id && other.parent == twin_parent &&
          name_of(other) == name_of(bone)) {
        return other;
      }
    }
  }
  return get_by_id(character.bones, bone.id, "bone");
}

std::string twin_target(const Character& character, const Channel& channel) {
  const auto among = [&](const auto& things) {
    const auto* twin = find_twin(things, channel.target);
    return twin != nullptr ? twin->id : channel.target;
  };
  switch (owner_of(channel.property).value_or(Kind::clip)) {
    case Kind::part:
      return among(character.parts);
    case Kind::control:
      return among(character.controls);
    case Kind::constraint:
      return among(character.constraints);
    case Kind::deform:
      for (const std::string& name : twin_names(channel.target)) {
        if (has_id(character, Kind::deform, name)) {
          return name;
        }
      }
      return channel.target;
    default:
      return channel.target;
  }
}

bool runs_sideways(const Channel& channel) {
  const auto ends_with = [&](std::string_view end) { return channel.target.ends_with(end); };
  return channel.property == Property::value &&
         std::ranges::any_of(std::array{"_x", "_yaw", "_roll"}, ends_with);
}

Affine parent_at_rest(const Skeleton& skeleton, const Bone& bone) {
  return bone.parent.empty() ? Affine() : skeleton.rest[skeleton.index_of.at(bone.parent)];
}

void add_value(Pose& pose, const Channel& channel, float value) {
  constexpr float rounding = 1e-4F;
  const auto found = std::ranges::find(pose, channel, &Delta::channel);
  if (found != pose.end()) {
    found->value += value;
  } else if (std::abs(value) > rounding) {
    pose.push_back({channel, value});
  }
}

// `across` leads from the space of the bone's parent to that of its twin's.
void add_bone_value(Pose& pose, const Delta& value, const std::string& twin, const Affine& across) {
  const Property property = value.channel.property;
  if (property == Property::x || property == Property::y) {
    const Vec2 shift = (property == Property::x ? across.x_axis : across.y_axis) * value.value;
    add_value(pose, {twin, Property::x}, shift.x);
    add_value(pose, {twin, Property::y}, shift.y);
    return;
  }
  const bool is_angle = property == Property::rotation || property == Property::shear_x ||
                        property == Property::shear_y;
  const bool turns_back = is_angle && handedness(across) < 0;
  pose.push_back({{twin, property}, turns_back ? -value.value : value.value, value.name});
}

}  // namespace

Pose mirrored_pose(const Character& character, const Pose& values, bool reflects) {
  const Skeleton skeleton = make_skeleton(character.bones);
  const Affine mirror = {{reflects ? -1.0F : 1.0F, 0}};
  Pose mirrored;
  for (const Delta& value : values) {
    // A removed bone's values stay as they are.
    if (owner_of(value.channel.property) == Kind::bone &&
        skeleton.index_of.contains(value.channel.target)) {
      const Bone& bone = get_by_id(character.bones, value.channel.target, "bone");
      const Bone& twin = twin_bone(character, bone);
      add_bone_value(
          mirrored, value, twin.id,
          inverse(parent_at_rest(skeleton, twin)) * mirror * parent_at_rest(skeleton, bone));
    } else {
      mirrored.push_back({{twin_target(character, value.channel), value.channel.property},
                          reflects && runs_sideways(value.channel) ? -value.value : value.value,
                          value.name});
    }
  }
  return mirrored;
}

}  // namespace pliant::edit
