// The commands of Weights mode.
#include <array>
#include <map>

#include "character/lookup.hpp"
#include "edit/arguments.hpp"
#include "edit/weights/automatic.hpp"
#include "edit/weights/paint.hpp"

namespace pliant::edit {
namespace {

enum class WeightBrush { add, subtract, smooth };
constexpr auto weight_brush_names = std::to_array<std::string_view>({"add", "subtract", "smooth"});

enum class WeighingMethod { shape, distance };
constexpr auto weighing_names = std::to_array<std::string_view>({"shape", "distance"});

const std::string& bone_from(const Edit& edit, JsonReader id) {
  return get_by_id(edit.character.bones, id.text(), "bone").id;
}

// "bones" lists ids. Without it they are those nearby, or with "same_bones" those that it has.
std::vector<int> bones_to_weigh(const Edit& edit, const Geometry& geometry,
                                const Skeleton& skeleton) {
  const std::optional<JsonReader> list = edit.arguments.find("bones");
  if (!list) {
    return flag_or(edit.arguments, "same_bones", false)
               ? bones_in_use(geometry, skeleton)
               : nearby_bones(edit.character, geometry, skeleton);
  }
  std::vector<int> bones;
  for (const JsonReader id : list->items()) {
    const int bone = skeleton.index_of.at(bone_from(edit, id));
    if (std::ranges::count(bones, bone) == 0) {
      bones.push_back(bone);
    }
  }
  if (bones.empty()) {
    throw Error("there is no bone to weigh by", "tick one or more");
  }
  return bones;
}

void run_compute_weights(Edit& edit) {
  const auto method =
      static_cast<WeighingMethod>(edit.arguments.at("method").choice(weighing_names));
  const auto weigh = method == WeighingMethod::shape ? weigh_through_shape : weigh_by_distance;
  const Skeleton skeleton = make_skeleton(edit.character.bones);
  for (Geometry* geometry : chosen_geometries(edit)) {
    weigh(*geometry, skeleton, bones_to_weigh(edit, *geometry, skeleton));
  }
}

void run_set_weight(Edit& edit) {
  Geometry& geometry = chosen_geometry(edit);
  set_weight(geometry, make_skeleton(edit.character.bones),
             vertices_from(edit.arguments.at("vertices"), geometry),
             bone_from(edit, edit.arguments.at("bone")),
             number_within(edit.arguments.at("weight"), 0, 1));
}

void run_paint_weights(Edit& edit) {
  const auto brush =
      static_cast<WeightBrush>(edit.arguments.at("brush").choice(weight_brush_names));
  const BrushStroke stroke = stroke_from(edit.arguments);
  const PosedSkeleton pose(edit.character, edit.preview);
  for (Geometry* geometry : chosen_geometries(edit)) {
    if (brush == WeightBrush::smooth) {
      smooth_weights(*geometry, pose, stroke);
    } else {
      paint_weight(*geometry, pose, stroke, bone_from(edit, edit.arguments.at("bone")),
                   brush == WeightBrush::add ? 1 : 0);
    }
  }
}

// The mean weight of each bone that moves any of the vertices.
Json answer_weights(Question& question) {
  const std::vector<Mesh>& meshes = question.character.meshes;
  const Mesh& mesh = meshes[index_of(question.arguments.at("mesh"), meshes.size())];
  const Geometry& geometry = geometry_of(question.character, mesh);
  const Vertices vertices = vertices_from(question.arguments.at("vertices"), geometry);
  std::map<std::string_view, double> sums;
  for (const std::uint32_t vertex : vertices) {
    for (const Influence& influence : geometry.weights[vertex]) {
      sums[influence.bone] += influence.weight;
    }
  }
  JsonArray means;
  for (const auto& [bone, sum] : sums) {
    means.emplace_back(
        JsonObject{{"bone", bone}, {"weight", sum / static_cast<double>(vertices.size())}});
  }
  return means;
}

}  // namespace

Commands weight_commands() {
  return {{{"compute_weights", run_compute_weights},
           {"set_weight", run_set_weight, Needs::only_geometry},
           {"paint_weights", run_paint_weights, Needs::only_geometry}},
          {{"weights", answer_weights}}};
}

}  // namespace pliant::edit
