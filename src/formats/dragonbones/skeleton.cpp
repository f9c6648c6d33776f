// Bones, slots and IK.
#include <cmath>

#include "character/text.hpp"
#include "formats/dragonbones/reading.hpp"
#include "formats/flat_bones.hpp"

namespace pliant::dragonbones {
namespace {

std::string new_name(JsonReader json, std::set<std::string>& taken) {
  const std::string& name = json.at("name").text();
  if (name.empty() || !taken.insert(name).second) {
    throw json.at("name").error(name.empty() ? "is empty" : in_quotes(name) + " is used twice",
                                "give each a name of its own");
  }
  return name;
}

const Bone& named_bone(JsonReader name, const Character& character) {
  const Bone* bone = find_by_id(character.bones, name.text());
  if (bone == nullptr) {
    throw name.error("there is no bone " + in_quotes(name.text()), export_again);
  }
  return *bone;
}

Inherit inherit_of(JsonReader json) {
  const bool scales = loose_flag(json, "inheritScale", true);
  if (!loose_flag(json, "inheritRotation", true)) {
    return scales ? Inherit::no_rotation : Inherit::only_position;
  }
  if (scales) {
    return Inherit::all;
  }
  return loose_flag(json, "inheritReflection", true) ? Inherit::no_scale
                                                     : Inherit::no_scale_or_reflection;
}

Bone read_bone(JsonReader json, std::set<std::string>& names) {
  static constexpr auto kinds = std::to_array<std::string_view>({"bone", "surface"});
  if (kind_of(json, "type", kinds) == "surface") {
    throw json.error("is a surface, which bends all that hangs on it",
                     "use a weighted mesh in its place");
  }
  Bone bone = {.id = new_name(json, names),
               .parent = text_or(json, "parent"),
               .rest = unflattened(transform_of(json)),
               .inherit = inherit_of(json)};
  if (const double length = loose_number(json, "length"); length > 0) {
    bone.length = static_cast<float>(length);
  }
  return bone;
}

void require_tree(const std::vector<JsonReader>& sources, const Character& character) {
  const std::vector<Bone>& bones = character.bones;
  std::vector<const Bone*> parents;
  parents.reserve(bones.size());
  for (std::size_t i = 0; i < bones.size(); ++i) {
    parents.push_back(bones[i].parent.empty() ? nullptr
                                              : &named_bone(sources[i].at("parent"), character));
  }
  for (std::size_t i = 0; i < bones.size(); ++i) {
    std::size_t steps = 0;
    for (const Bone* above = parents[i]; above != nullptr; above = parents[above - bones.data()]) {
      if (++steps > bones.size()) {
        throw sources[i].at("parent").error("leads round in a circle", export_again);
      }
    }
  }
}

BlendMode blend_of(JsonReader slot, const Reading& reading) {
  static constexpr auto modes = std::to_array<std::string_view>(
      {"normal", "add", "alpha", "darken", "difference", "erase", "hardlight", "invert", "layer",
       "lighten", "multiply", "overlay", "screen", "subtract"});
  const std::string mode = kind_of(slot, "blendMode", modes);
  if (mode == "add") {
    return BlendMode::additive;
  }
  if (mode == "multiply" || mode == "screen") {
    return mode == "screen" ? BlendMode::screen : BlendMode::multiply;
  }
  if (mode != "normal") {
    reading.lose("the blend mode " + in_quotes(mode) + " is drawn as normal",
                 text_or(slot, "name"));
  }
  return BlendMode::normal;
}

}  // namespace

void read_bones(Reading& reading) {
  const std::vector<JsonReader> sources = items_of(reading.json, "bone");
  std::set<std::string> names;
  for (const JsonReader json : sources) {
    reading.character.bones.push_back(read_bone(json, names));
  }
  require_tree(sources, reading.character);
}

void read_slots(Reading& reading) {
  std::set<std::string> names;
  for (const JsonReader json : items_of(reading.json, "slot")) {
    const std::string name = new_name(json, names);
    reading.slots.push_back({json, name, named_bone(json.at("parent"), reading.character).id,
                             whole_or(json, "displayIndex", 0, -most_frames, most_frames)});
    reading.character.parts.push_back(
        {.id = name,
         .color = color_of(given(json, "color"), name, reading.project.losses),
         .blend = blend_of(json, reading)});
  }
}

// DragonBones doesn't bend the other way when it is the upper bone itself that is mirrored.
float bend_of(JsonReader json, const Constraint& constraint, const Character& character) {
  const Affine upper = to_affine(find_by_id(character.bones, constraint.bones[0])->rest);
  const bool is_mirrored = cross(upper.x_axis, upper.y_axis) < 0;
  return loose_flag(json, "bendPositive", true) != is_mirrored ? 1 : -1;
}

void read_ik(Reading& reading) {
  Character& character = reading.character;
  std::set<std::string> names;
  for (const JsonReader json : items_of(reading.json, "ik")) {
    const Bone& last = named_bone(json.at("bone"), character);
    const std::string name = text_or(json, "name");
    Constraint constraint = {
        .id = take_name(name.empty() ? last.id : name, names),
        .bones = {last.id},
        .target = named_bone(json.at("target"), character).id,
        .mix = static_cast<float>(std::clamp(loose_number(json, "weight", 1), 0.0, 1.0))};
    if (loose_number(json, "chain") > 0 && !last.parent.empty()) {
      constraint.bones = {last.parent, last.id};
    }
    constraint.rule = Ik{.bend = bend_of(json, constraint, character)};
    // Without a length it would aim with its first child.
    find_by_id(character.bones, last.id)->length = last.length.value_or(0);
    character.constraints.push_back(std::move(constraint));
  }
  for (const JsonReader json : items_of(reading.json, "path")) {
    reading.lose("a path constraint is left out", text_or(json, "name"));
  }
}

}  // namespace pliant::dragonbones
