// Turns nodes into bones, and tracks on their transforms into keys.
#include <algorithm>
#include <cmath>

#include "formats/flat_bones.hpp"
#include "formats/godot/read/reading.hpp"
#include "formats/godot/transforms.hpp"

namespace pliant::godot {
namespace {

constexpr float default_bone_length = 16;

Transform rest_of(const Node& node) { return unflattened(node.transform()); }

void read_transform_keys(int node, const Animation& animation, Clip& clip, Reading& reading) {
  const Transform rest = rest_of(reading.tree.nodes[node]);
  const auto read = [&](std::string_view property, std::size_t component, Property channel,
                        double at_rest, double unit) {
    const Timeline* timeline = animation.find(node, property);
    if (timeline == nullptr || timeline->numbers[component].empty()) {
      return;
    }
    const Curve& curve = timeline->numbers[component];
    const Curve relative = property == "scale" ? mapped(curve, at_rest, 1 / at_rest)
                                               : mapped(curve, at_rest / unit, unit, -at_rest);
    add_track(clip, animation, {need_bone(node, reading), channel},
              to_keys(relative, animation.length));
  };
  read("position", 0, Property::x, rest.x, 1);
  read("position", 1, Property::y, rest.y, 1);
  read("rotation", 0, Property::rotation, rest.rotation, degrees_per_radian);
  read("scale", 0, Property::scale_x, rest.scale_x, 1);
  read("scale", 1, Property::scale_y, rest.scale_y, 1);
  read("skew", 0, Property::shear_y, rest.shear_y, degrees_per_radian);
}

void note_node(const Node& node, Losses& losses) {
  static constexpr auto only_placed =
      std::to_array<std::string_view>({"Node", "Node2D", "Position2D", "Marker2D", "Skeleton2D",
                                       "Bone2D", "RemoteTransform2D", "AnimationPlayer"});
  if (!node.draws() && std::ranges::count(only_placed, node.type) == 0) {
    losses.add(node.is_2d() ? "of these types of node, only the transform is kept"
                            : "these types of node are left out",
               node.type);
  }
  if (node.properties.find("script") != nullptr) {
    losses.add("scripts are left out", node.name);
  }
  if (node.properties.flag("y_sort_enabled")) {
    losses.add("sorting by y is left out", node.name);
  }
  if (node.properties.whole("texture_filter") % 2 == 1) {
    losses.add("textures are always smoothed", node.name);
  }
  if (node.properties.whole("clip_children") != 0) {
    losses.add("clipping of children is left out", node.name);
  }
}

}  // namespace

void add_track(Clip& clip, const Animation& animation, Channel channel, std::vector<Key> keys) {
  for (Key& key : keys) {
    key.time /= animation.speed;
  }
  clip.tracks.push_back({std::move(channel), std::move(keys)});
}

Vec2 tip_of(const Tree& tree, int bone) {
  const Node& node = tree.nodes[bone];
  const Value& own = node.properties;
  const float stated = own.number("length", own.number("default_length", default_bone_length));
  if (!own.flag("auto_calculate_length_and_angle", true)) {
    return direction(own.number("bone_angle")) * stated;
  }
  for (const int child : node.children) {
    if (tree.nodes[child].type == "Bone2D") {
      return tree.nodes[child].properties.point("position");
    }
  }
  // Godot 4 takes the rotation of a bone without children for its angle.
  return direction(tree.format == 2 ? 0 : node.transform().rotation) * stated;
}

std::string need_bone(int node, Reading& reading) {
  const Node& own = reading.tree.nodes[node];
  if (!reading.has_bone[node]) {
    reading.has_bone[node] = true;
    const int carrier = reading.tree.carrier(node);
    Bone bone = {own.path, own.name, carrier < 0 ? "" : need_bone(carrier, reading), rest_of(own)};
    const Vec2 tip = own.type == "Bone2D" ? tip_of(reading.tree, node) : Vec2{};
    if (tip.x > 0 && tip.y == 0) {
      bone.length = tip.x;
    }
    reading.character.bones.push_back(std::move(bone));
  }
  return own.path;
}

void read_bones(std::span<const Animation> animations, Reading& reading) {
  const Tree& tree = reading.tree;
  reading.world.resize(tree.nodes.size());
  reading.has_bone.resize(tree.nodes.size());
  for (int index = 0; index < std::ssize(tree.nodes); ++index) {
    const Node& node = tree.nodes[index];
    note_node(node, reading.losses);
    if (!node.is_2d()) {
      continue;
    }
    const int carrier = tree.carrier(index);
    reading.world[index] =
        (carrier < 0 ? Affine{} : reading.world[carrier]) * to_affine(rest_of(node));
    if (!node.draws() || carrier < 0 || !node.children.empty()) {
      need_bone(index, reading);
    }
    for (std::size_t i = 0; i < animations.size(); ++i) {
      read_transform_keys(index, animations[i], reading.character.clips[i], reading);
    }
  }
}

}  // namespace pliant::godot
