// Checks the skeleton: parents, cycles and rest matrices.
#include <algorithm>
#include <cmath>

#include "character/check/report.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::checking {
namespace {

// The sine of the least angle between a bone's axes. Under it, rounding swamps the inverse.
constexpr float least_axis_sine = 1e-4F;

enum class Visit { not_yet, on_this_climb, done };

struct Node {
  std::optional<std::size_t> parent;
  Visit visit = Visit::not_yet;
  bool weighted = false;
  bool sound = true;  // false also below a faulty bone, which alone is reported
  Affine world;
};

bool is_sane_matrix(const Affine& m) {
  return is_sane(m.x_axis) && is_sane(m.y_axis) && is_sane(m.origin);
}

bool is_invertible(const Affine& m) {
  const float area = std::abs(cross(m.x_axis, m.y_axis));
  const Affine inverted = inverse(m);
  return std::isnormal(area) && area > least_axis_sine * length(m.x_axis) * length(m.y_axis) &&
         is_sane(inverted.x_axis) && is_sane(inverted.y_axis);
}

std::vector<Node> read_nodes(const Character& character, const Index& index, Report& report) {
  std::vector<Node> nodes(character.bones.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Bone& bone = character.bones[i];

    report.about("bone", bone.id);
    report.expect_sane("length", {bone.length.value_or(0)});
    nodes[i].sound = report.expect_sane("rest transform", bone.rest);
    if (!bone.parent.empty()) {
      nodes[i].parent = report.expect_found(index.bones, bone.parent);
      nodes[i].sound = nodes[i].sound && nodes[i].parent.has_value();
    }
  }
  return nodes;
}

void mark_weighted(const Character& character, const Index& index, std::vector<Node>& nodes) {
  for (const Geometry& geometry : character.geometries) {
    const bool has_canvas_deform = !std::ranges::all_of(geometry.deforms, &Deform::local);
    for (const std::vector<Influence>& influences : geometry.weights) {
      for (const Influence& influence : influences) {
        if (const auto bone = index.bones.find(influence.bone)) {
          // Only points on the canvas have to be taken into the bone.
          nodes[*bone].weighted |= !influence.local || has_canvas_deform;
        }
      }
    }
  }
}

// Finds a bone's rest matrix from that of its parent, if it has one.
void place(const Bone& bone, Node& node, const Node* parent, Report& report) {
  node.sound = node.sound && (parent == nullptr || parent->sound);
  if (!node.sound) {
    return;
  }
  node.world = bone_matrix(parent == nullptr ? Affine{} : parent->world, bone.rest, bone.inherit);
  report.about("bone", bone.id);
  if (!is_sane_matrix(node.world)) {
    node.sound = false;
    report.error("bad-number", "its parents make it absurdly large or far away",
                 "lower their scales and offsets");
  } else if (node.weighted && !is_invertible(node.world)) {
    report.error("flat-bone", "vertices are bound to it, but at rest it is squashed flat",
                 "give it and its parents scales other than 0, and less shear");
  }
}

}  // namespace

void check_bones(const Character& character, const Index& index, Report& report) {
  std::vector<Node> nodes = read_nodes(character, index, report);
  mark_weighted(character, index, nodes);

  // Climbs from each bone to the first one seen before, then places the bones on the way down.
  std::vector<std::size_t> climb;
  for (std::size_t start = 0; start < nodes.size(); ++start) {
    std::optional<std::size_t> next = start;
    for (; next && nodes[*next].visit == Visit::not_yet; next = nodes[*next].parent) {
      nodes[*next].visit = Visit::on_this_climb;
      climb.push_back(*next);
    }
    if (next && nodes[*next].visit == Visit::on_this_climb) {
      nodes[*next].sound = false;
      report.about("bone", character.bones[*next].id);
      report.error("parent-cycle", "is its own ancestor", "give it another parent, or none");
    }
    for (; !climb.empty(); climb.pop_back()) {
      Node& node = nodes[climb.back()];
      place(character.bones[climb.back()], node, node.parent ? &nodes[*node.parent] : nullptr,
            report);
      node.visit = Visit::done;
    }
  }
}

}  // namespace pliant::checking
