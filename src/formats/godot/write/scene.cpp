#include "formats/godot/write/scene.hpp"

#include <algorithm>
#include <functional>
#include <numbers>
#include <ranges>
#include <set>
#include <utility>

#include "character/lookup.hpp"
#include "formats/godot/transforms.hpp"

namespace pliant::godot {
namespace {

// How far a key may move any point, as a fraction of the character's size.
constexpr float joint_tolerance = 2e-4F;
constexpr float point_tolerance = 3e-4F;

constexpr float color_tolerance = 1.0F / 255;
constexpr float uv_tolerance = 0.05F;
constexpr float weight_tolerance = 5e-4F;

// More overflow Godot 3's buffer for a polygon, at its usual size.
constexpr std::size_t most_points_in_godot_3 = 2700;

constexpr std::string_view skeleton_name = "Skeleton2D";
constexpr std::string_view parts_name = "Parts";

// Hands out names that Godot accepts, and that no sibling has.
class Namer {
 public:
  std::string name(const std::string& parent, std::string_view wanted) {
    std::string stem(wanted.empty() ? "_" : wanted);
    const auto is_banned = [](unsigned char letter) {
      return letter < ' ' || std::string_view(".:@/\"%\\,[").find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(stem, is_banned, '_');
    const auto is_taken = [&](const std::string& name) {
      return !taken_.emplace(parent, name).second;
    };
    return first_free(stem, is_taken);
  }

 private:
  std::set<std::pair<std::string, std::string>> taken_;
};

std::vector<float> flattened(std::span<const Vec2> points) {
  std::vector<float> numbers;
  for (const Vec2 point : points) {
    numbers.insert(numbers.end(), {point.x, point.y});
  }
  return numbers;
}

bool is_ever_skewed(const Joint& joint) {
  const auto is_skewed = [](const Transform& pose) { return std::abs(pose.shear_y) > 0.01F; };
  return is_skewed(joint.rest) || std::ranges::any_of(joint.poses, [&](const auto& poses) {
           return std::ranges::any_of(poses, is_skewed);
         });
}

// Godot 3 has no skew, so two bones make one. The outer lies midway between the axes, and spreads
// them by its scale; the inner has its own axes 45 degrees to either side of that.
Transform outer_of_skew(const Transform& pose) {
  const float half_opening = 45 + pose.shear_y / 2;
  const Vec2 scale = direction(half_opening) * std::numbers::sqrt2_v<float>;
  return {pose.x, pose.y, pose.rotation + half_opening, scale.x, scale.y};
}

Transform inner_of_skew(const Transform& pose) { return {0, 0, -45, pose.scale_x, pose.scale_y}; }

float to_radians(float degrees) { return static_cast<float>(degrees / degrees_per_radian); }

struct SceneMaker {
  const Recording& recording;
  GodotVersion version;
  Losses& losses;
  Scene scene;
  Namer namer;
  std::vector<std::string> joint_paths;

  std::string text(Form form, const std::vector<float>& numbers, float tolerance = 0) const {
    return value_text(form, numbers, tolerance, version);
  }

  // Returns its path. `share` gives the part of the joint's transform that is this bone's.
  std::string add_bone(const Joint& joint, const std::string& parent, const std::string& name,
                       const std::function<Transform(const Transform&)>& share) {
    SceneNode node = {namer.name(parent, name), "Bone2D", parent};
    const auto add = [&](const char* property, Form form, float tolerance, const auto& numbers_of) {
      std::vector<Samples> takes(recording.takes.size());
      for (std::size_t take = 0; take < takes.size(); ++take) {
        for (std::size_t i = 0; i < joint.poses[take].size(); ++i) {
          add_sample(takes[take], recording.takes[take].times[i],
                     numbers_of(share(joint.poses[take][i])));
        }
      }
      node.series.push_back(make_series(property, form, tolerance, true, {}, std::move(takes)));
    };
    const float magnified =
        joint.parent < 0 ? 1 : length(recording.joints[joint.parent].bound.x_axis);
    add("position", Form::vector, joint_tolerance * recording.size / std::max(magnified, 1.0F) / 2,
        [](const Transform& pose) { return std::vector{pose.x, pose.y}; });
    add("rotation", Form::number, joint_tolerance,
        [](const Transform& pose) { return std::vector{to_radians(pose.rotation)}; });
    add("scale", Form::vector,
        joint_tolerance * std::min(std::abs(share(joint.rest).scale_x), 1.0F),
        [](const Transform& pose) { return std::vector{pose.scale_x, pose.scale_y}; });
    if (version == GodotVersion::v4 && is_ever_skewed(joint)) {
      add("skew", Form::number, joint_tolerance,
          [](const Transform& pose) { return std::vector{to_radians(pose.shear_y)}; });
    }

    const Affine rest = to_affine(share(joint.rest));
    node.fixed = {
        {"rest", text(Form::matrix, flattened(std::array{rest.x_axis, rest.y_axis, rest.origin}))}};
    const std::string extent = text(Form::number, {std::max(length(joint.tip), 1.0F)}, 0.1F);
    if (version == GodotVersion::v3) {
      node.fixed.emplace_back("default_length", extent);
    } else {
      node.fixed.emplace_back("auto_calculate_length_and_angle", "false");
      node.fixed.emplace_back("length", extent);
      node.fixed.emplace_back("bone_angle", text(Form::number, {angle_of(joint.tip)}, 0.1F));
    }
    return scene.nodes.emplace_back(std::move(node)).path();
  }

  void add_joint(const Joint& joint) {
    std::string parent = joint.parent < 0 ? std::string(skeleton_name) : joint_paths[joint.parent];
    if (version == GodotVersion::v3 && is_ever_skewed(joint)) {
      parent = add_bone(joint, parent, joint.name + "_skew", outer_of_skew);
      joint_paths.push_back(add_bone(joint, parent, joint.name, inner_of_skew));
    } else {
      joint_paths.push_back(add_bone(joint, parent, joint.name, std::identity()));
    }
  }

  std::string bones_text(const std::map<int, std::vector<float>>& weights) const {
    std::string list;
    for (const auto& [joint, numbers] : weights) {
      list += list.empty() ? "" : ", ";
      list += quoted_text(joint_paths[joint].substr(skeleton_name.size() + 1)) + ", ";
      list += text(Form::numbers, numbers, weight_tolerance);
    }
    return "[" + list + "]";
  }

  static std::vector<Samples> takes_of(const Polygon& polygon, Samples Footage::* member) {
    std::vector<Samples> takes(polygon.footage.size());
    std::ranges::transform(polygon.footage, takes.begin(), member);
    return takes;
  }

  // Returns the number of points. It never changes, since the weights must be as many.
  std::size_t add_cut_shape(const Polygon& cut, SceneNode& node) const {
    std::vector<Samples> points = takes_of(cut, &Footage::points);
    std::vector<Samples> uvs = takes_of(cut, &Footage::uvs);
    std::size_t most = 0;
    for (const Sample& sample : points | std::views::join) {
      most = std::max(most, sample.numbers.size());
    }
    for (std::vector<Samples>* takes : {&points, &uvs}) {
      for (Sample& sample : *takes | std::views::join) {
        sample.numbers.resize(most);
      }
    }
    const std::vector<float> nowhere(most);
    node.series.push_back(make_series("polygon", Form::points, point_tolerance * recording.size,
                                      false, nowhere, std::move(points)));
    node.series.push_back(
        make_series("uv", Form::points, uv_tolerance, false, nowhere, std::move(uvs)));
    node.series.push_back(make_series("polygons", Form::triangles, 0, false, {0, 1, 2},
                                      takes_of(cut, &Footage::triangles)));
    node.fixed.emplace_back("bones", bones_text({{cut.cut_joint, std::vector(most / 2, 1.0F)}}));
    losses.add("masks act only as baked into the clips", cut.name);
    return most / 2;
  }

  void add_whole_shape(const Polygon& polygon, SceneNode& node) const {
    node.series.push_back(make_series("polygon", Form::points, point_tolerance * recording.size,
                                      true, flattened(polygon.points),
                                      takes_of(polygon, &Footage::points)));
    node.fixed.emplace_back("uv", text(Form::points, flattened(polygon.uvs), uv_tolerance));
    node.fixed.emplace_back("polygons", text(Form::triangles, polygon.triangles));
    node.fixed.emplace_back("bones", bones_text(polygon.weights));
  }

  void add_polygon(const Polygon& polygon) {
    const std::string parent(parts_name);
    SceneNode node = {namer.name(parent, polygon.name), "Polygon2D", parent, polygon.page,
                      polygon.blend};
    node.fixed = {{"skeleton", "NodePath(\"../../" + std::string(skeleton_name) + "\")"}};
    const auto& [red, green, blue, opacity] = polygon.color;
    node.series = {
        make_series("visible", Form::flag, 0, false, {}, takes_of(polygon, &Footage::visible)),
        make_series("z_index", Form::whole, 0, false, {0}, takes_of(polygon, &Footage::z_index)),
        make_series("color", Form::color, color_tolerance, true, {red, green, blue, opacity},
                    takes_of(polygon, &Footage::color))};
    std::size_t points = polygon.points.size();
    if (polygon.is_cut) {
      points = add_cut_shape(polygon, node);
    } else {
      add_whole_shape(polygon, node);
    }
    if (version == GodotVersion::v3 && points > most_points_in_godot_3) {
      losses.add(
          "Godot 3 draws these only once the project's canvas_polygon_buffer_size_kb is "
          "raised",
          node.name);
    }
    if (polygon.blend == BlendMode::screen) {
      losses.add("screen blending is exact only for greys", node.name);
    }
    scene.nodes.push_back(std::move(node));
  }
};

}  // namespace

Scene make_scene(const Recording& recording, std::string_view name, GodotVersion version,
                 Losses& losses) {
  SceneMaker maker = {recording, version, losses};
  Scene& scene = maker.scene;
  scene.name = Namer().name("", name);
  scene.nodes.push_back({std::string(skeleton_name), "Skeleton2D", "."});
  for (const Joint& joint : recording.joints) {
    maker.add_joint(joint);
  }
  scene.nodes.push_back({std::string(parts_name), "Node2D", "."});
  for (const Polygon& polygon : recording.polygons) {
    maker.add_polygon(polygon);
  }

  Namer clip_namer;
  scene.takes = recording.takes;
  for (Take& take : scene.takes) {
    const std::string wanted = std::exchange(take.name, clip_namer.name("", take.name));
    if (take.name != wanted) {
      losses.add("these clips have a name that Godot allows in place of their own", take.name);
    }
  }
  return std::move(scene);
}

}  // namespace pliant::godot
