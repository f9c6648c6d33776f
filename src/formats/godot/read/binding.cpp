#include "formats/godot/read/binding.hpp"

#include <algorithm>

#include "character/text.hpp"
#include "formats/godot/transforms.hpp"

namespace pliant::godot {
namespace {

constexpr std::size_t most_pulls = 4;

// A bone in its skeleton's space, as polygons were bound to it. That is not the pose it was saved
// in.
Affine bound_pose(int bone, Reading& reading) {
  Affine pose;
  for (; reading.tree.nodes[bone].type == "Bone2D"; bone = reading.tree.nodes[bone].parent) {
    const Node& node = reading.tree.nodes[bone];
    const Value* given = node.properties.find("rest");
    Affine rest = given != nullptr ? as_matrix(*given) : Affine{{}, {}};
    if (cross(rest.x_axis, rest.y_axis) == 0) {
      reading.losses.add("a bone without a rest pose is bound as it stands", node.name);
      rest = to_affine(node.transform());
    }
    pose = rest * pose;
  }
  return pose;
}

// Whether a track moves one of two nodes without the other.
bool move_apart(const Tree& tree, int one, int other, std::span<const Animation> animations) {
  while (one != other) {
    int& lower = one > other ? one : other;
    for (const Animation& animation : animations) {
      const auto moves = [&](auto property) { return animation.find(lower, property) != nullptr; };
      if (std::ranges::any_of(transform_properties, moves)) {
        return true;
      }
    }
    lower = tree.carrier(lower);
  }
  return false;
}

// A polygon's weights for one bone.
struct BoneWeights {
  std::string path;  // from the skeleton
  std::span<const float> weights;
};

// Scenes are full of lists of zeros for bones that are long gone, and those change nothing.
std::vector<BoneWeights> weights_that_pull(const Node& polygon) {
  std::vector<BoneWeights> pulling;
  const std::span<const Value> bones = polygon.properties.list("bones");
  for (std::size_t i = 0; i + 1 < bones.size(); i += 2) {
    const std::span<const float> weights = bones[i + 1].as_numbers();
    if (std::ranges::any_of(weights, [](float weight) { return weight > 0; })) {
      pulling.push_back({std::string(bones[i].as_text()), weights});
    }
  }
  return pulling;
}

// Why Godot passes over a bone's weights, with the remedy. Empty if it uses them.
std::string fault_of(const BoneWeights& list, int skeleton, std::size_t points, const Tree& tree) {
  const int bone = tree.find(skeleton, list.path);
  const std::string lost = "weights for " + in_quotes(list.path) + " are left out, since ";
  if (bone < 0) {
    return lost + "the skeleton has no such node; correct the path in the polygon's bones";
  }
  if (tree.skeleton_of(bone) != skeleton) {
    return lost + "it is no bone of the skeleton; join it to that by Bone2D nodes alone";
  }
  if (list.weights.size() != points) {
    return lost + "there are " + std::to_string(list.weights.size()) + " for " +
           std::to_string(points) + " vertices; give the polygon one for each vertex";
  }
  return "";
}

void note_lost_skeleton(const Node& polygon, int found, Losses& losses) {
  const std::string path(polygon.properties.word("skeleton"));
  std::string cause = "it has no skeleton";
  if (!path.empty()) {
    cause =
        "its skeleton " + in_quotes(path) + (found < 0 ? " does not exist" : " is no Skeleton2D");
  }
  losses.add("a polygon's weights are left out, since " + cause +
                 "; set its skeleton to the path from it to a Skeleton2D",
             polygon.name);
}

void add_skin(int polygon, int skeleton, std::vector<std::vector<Pull>>& pulls, Reading& reading) {
  const Tree& tree = reading.tree;
  const Affine to_skeleton = inverse(reading.world[skeleton]) * reading.world[polygon];
  for (const BoneWeights& list : weights_that_pull(tree.nodes[polygon])) {
    if (const std::string fault = fault_of(list, skeleton, pulls.size(), tree); !fault.empty()) {
      reading.losses.add(fault, tree.nodes[polygon].name);
      continue;
    }
    const int bone = tree.find(skeleton, list.path);
    const Affine to_bone = inverse(bound_pose(bone, reading)) * to_skeleton;
    for (std::size_t point = 0; point < pulls.size(); ++point) {
      if (list.weights[point] > 0) {
        pulls[point].push_back({bone, list.weights[point], to_bone});
      }
    }
  }
}

}  // namespace

std::vector<std::vector<Pull>> read_binding(int node, std::size_t count,
                                            std::span<const Animation> animations,
                                            Reading& reading) {
  const Tree& tree = reading.tree;
  const Node& own = tree.nodes[node];
  std::vector<std::vector<Pull>> pulls(count);
  const int skeleton = tree.find(node, own.properties.word("skeleton"));
  if (skeleton >= 0 && tree.nodes[skeleton].type == "Skeleton2D") {
    add_skin(node, skeleton, pulls, reading);
    const auto is_skinned = [](const std::vector<Pull>& on_point) { return !on_point.empty(); };
    if (std::ranges::any_of(pulls, is_skinned) && move_apart(tree, node, skeleton, animations)) {
      reading.losses.add(
          "a skinned polygon follows its bones even where a track parts it from "
          "its skeleton",
          own.name);
    }
  } else if (!weights_that_pull(own).empty()) {
    note_lost_skeleton(own, skeleton, reading.losses);
  }

  const Pull rigid =
      reading.has_bone[node] ? Pull{node} : Pull{tree.carrier(node), 1, to_affine(own.transform())};
  for (std::vector<Pull>& on_point : pulls) {
    std::ranges::stable_sort(on_point, std::greater(), &Pull::weight);
    on_point.resize(std::clamp<std::size_t>(on_point.size(), 1, most_pulls), rigid);
    float total = 0;
    std::ranges::for_each(on_point, [&](const Pull& pull) { total += pull.weight; });
    std::ranges::for_each(on_point, [&](Pull& pull) { pull.weight /= total; });
  }
  return pulls;
}

}  // namespace pliant::godot
