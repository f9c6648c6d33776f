#include "formats/godot/read/tree.hpp"

#include <algorithm>
#include <array>

#include "character/limits.hpp"
#include "character/text.hpp"
#include "formats/godot/transforms.hpp"

namespace pliant::godot {
namespace {

constexpr int max_instance_depth = 16;
constexpr std::ptrdiff_t max_tree_depth = 500;

// A transform can be spelled in several ways, of which the others know one.
void set_property(Node& node, const std::string& key, const Value& value) {
  const auto radians = [](float degrees) {
    return value_of({static_cast<float>(degrees / degrees_per_radian)});
  };
  if (key == "rotation_degrees" && node.is_2d()) {
    node.properties.set("rotation", radians(value.as_numbers(1)[0]));
  } else if (key == "transform" && node.is_2d()) {
    const Transform parts = node_transform(as_matrix(value));
    node.properties.set("position", value_of({parts.x, parts.y}));
    node.properties.set("rotation", radians(parts.rotation));
    node.properties.set("scale", value_of({parts.scale_x, parts.scale_y}));
    node.properties.set("skew", radians(parts.shear_y));
  } else {
    node.properties.set(key, value);
  }
}

struct TreeBuilder {
  Project& project;
  Losses& losses;
  Tree tree;

  int add_node(const Section& section, int parent, const std::string& name) {
    std::string path = parent < 0 ? "." : name;
    if (parent > 0) {
      path = tree.nodes[parent].path + "/" + name;
    }
    limits::nodes.require(tree.nodes.size() + 1);
    if (std::ranges::count(path, '/') > max_tree_depth) {
      throw section.header.error(
          "nodes lie more than " + std::to_string(max_tree_depth) + " deep in each other",
          "give some of them other parents");
    }
    if (parent >= 0 && tree.find(parent, name) >= 0) {
      throw section.header.error("there is already a node " + in_quotes(path), "rename one");
    }
    const auto index = static_cast<int>(tree.nodes.size());
    Value properties = {.type = Value::Type::dictionary,
                        .document = section.header.document,
                        .line = section.header.line};
    tree.nodes.push_back({name, section.type(), path, parent, {}, std::move(properties)});
    if (parent >= 0) {
      std::vector<int>& siblings = tree.nodes[parent].children;
      siblings.push_back(index);
      place_among(siblings, section);
    }
    return index;
  }

  // A scene that extends another says where its own nodes go among that one's.
  static void place_among(std::vector<int>& siblings, const Section& section) {
    const std::string wanted = section.header.word("index");
    for (std::size_t place = 0; !wanted.empty() && place < siblings.size(); ++place) {
      if (wanted == std::to_string(place)) {
        std::rotate(siblings.begin() + static_cast<std::ptrdiff_t>(place), siblings.end() - 1,
                    siblings.end());
      }
    }
  }

  int add_instance(const Section& section, int parent, const std::string& name, int depth) {
    const Value& reference = section.header.at("instance");
    const std::string path = project.resource(reference).path;
    if (depth >= max_instance_depth) {
      throw reference.error(in_quotes(path) + " contains itself", "remove that instance");
    }
    if (const Document* scene = project.document(reference)) {
      return add_scene(*scene, parent, name, depth + 1);
    }
    if (parent < 0) {
      throw reference.error("the scene that it extends, " + in_quotes(path) + ", can't be read",
                            "keep both in their project, saved as .tscn");
    }
    losses.add("an instanced scene that is missing or binary is left out", path);
    const int stand_in = add_node(section, parent, name);
    tree.nodes[stand_in].type = "Node2D";
    return stand_in;
  }

  // A section with no type only changes a node of an instance. Returns -1 if that is gone.
  int node_for(const Section& section, int parent, const std::string& name, int depth) {
    if (section.header.find("instance") != nullptr) {
      return add_instance(section, parent, name, depth);
    }
    return section.type().empty() && parent >= 0 ? tree.find(parent, name)
                                                 : add_node(section, parent, name);
  }

  // Returns its root, which takes the name, if there is one.
  int add_scene(const Document& scene, int host, const std::string& root_name, int depth) {
    int root = -1;
    for (const Section& section : scene.sections) {
      if (section.tag != "node") {
        continue;
      }
      const std::string& name = section.header.at("name").as_text();
      int node = -1;
      if (root < 0) {
        node = root = node_for(section, host, root_name.empty() ? name : root_name, depth);
      } else if (const int parent = tree.find(root, section.header.at("parent").as_text());
                 parent >= 0) {
        node = node_for(section, parent, name, depth);
      }
      if (node < 0) {
        losses.add("a node whose parent or original is missing is left out", name);
        continue;
      }
      for (const auto& [key, place] : section.properties.places) {
        set_property(tree.nodes[node], key, section.properties.items[place]);
      }
    }
    if (root < 0) {
      throw scene.sections.front().header.error("the scene has no nodes", "get a whole copy of it");
    }
    return root;
  }
};

}  // namespace

bool Node::is_2d() const {
  static constexpr auto others = std::to_array<std::string_view>(
      {"Sprite", "AnimatedSprite", "YSort", "CanvasGroup", "BackBufferCopy", "ParallaxLayer",
       "TileMap", "TileMapLayer", "CanvasModulate", "TouchScreenButton"});
  return type.ends_with("2D") || std::ranges::count(others, type) > 0;
}

Transform Node::transform() const {
  const Vec2 position = properties.point("position");
  const Vec2 scale = properties.point("scale", {1, 1});
  return {.x = position.x,
          .y = position.y,
          .rotation = static_cast<float>(properties.number("rotation") * degrees_per_radian),
          .scale_x = scale.x,
          .scale_y = scale.y,
          .shear_y = static_cast<float>(properties.number("skew") * degrees_per_radian)};
}

int Tree::find(int from, std::string_view path) const {
  int node = path.empty() || path.front() == '/' ? -1 : from;
  while (node >= 0 && !path.empty()) {
    const std::string_view step = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    if (step == "..") {
      node = nodes[node].parent;
    } else if (step.starts_with('%')) {
      const auto unique = std::ranges::find_if(nodes, [&](const Node& other) {
        return other.name == step.substr(1) && other.properties.flag("unique_name_in_owner");
      });
      node = unique == nodes.end() ? -1 : static_cast<int>(unique - nodes.begin());
    } else if (step != ".") {
      const std::vector<int>& children = nodes[node].children;
      const auto child =
          std::ranges::find_if(children, [&](int other) { return nodes[other].name == step; });
      node = child == children.end() ? -1 : *child;
    }
  }
  return node;
}

int Tree::carrier(int node) const {
  const int parent = nodes[node].parent;
  const bool is_carried =
      parent >= 0 && nodes[parent].is_2d() && !nodes[node].properties.flag("top_level");
  return is_carried ? parent : -1;
}

int Tree::skeleton_of(int bone) const {
  int above = bone;
  while (above >= 0 && nodes[above].type == "Bone2D") {
    above = nodes[above].parent;
  }
  return above >= 0 && above != bone && nodes[above].type == "Skeleton2D" ? above : -1;
}

Tree read_tree(const Document& scene, Project& project, Losses& losses) {
  TreeBuilder builder = {project, losses, {scene.format}};
  builder.add_scene(scene, -1, "", 0);
  return std::move(builder.tree);
}

}  // namespace pliant::godot
