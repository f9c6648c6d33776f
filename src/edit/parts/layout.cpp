#include "edit/parts/layout.hpp"

#include <numeric>

#include <pliant/error.hpp>

#include "character/text.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "edit/posed.hpp"
#include "geometry/affine_fit.hpp"
#include "geometry/triangle.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::edit {
namespace {

// For each part, by its index; null if it has no mesh.
std::vector<const Mesh*> standing_meshes(const Character& character) {
  std::map<std::string_view, std::size_t> places;
  for (const Part& part : character.parts) {
    places.emplace(part.id, places.size());
  }
  std::vector<const Mesh*> best(character.parts.size());
  for (const Mesh& mesh : character.meshes) {
    const std::size_t place = places.at(mesh.part);
    const auto rank = [&variant = character.parts[place].variant](const Mesh& each) {
      return std::tuple(each.outfit.empty(), !each.extra, each.variant == variant);
    };
    if (best[place] == nullptr || rank(mesh) > rank(*best[place])) {
      best[place] = &mesh;
    }
  }
  return best;
}

// One that can be inverted, even for a part that was squashed flat.
Affine fitted_frame(const std::vector<Vec2>& from, const std::vector<Vec2>& to) {
  const Affine frame = fitted_affine(from, to);
  return is_flat(frame) ? Affine{.origin = to.front() - from.front()} : frame;
}

// A polygon's vertices, which have none, still count a little.
std::vector<float> areas_of_vertices(const Geometry& geometry, const std::vector<Vec2>& vertices) {
  std::vector<float> areas(vertices.size(), 1e-3F);
  for (const Triangle& triangle : geometry.triangles) {
    for (const std::uint32_t corner : triangle) {
      areas[corner] += std::abs(signed_area(corners_of(vertices, triangle))) / 3;
    }
  }
  return areas;
}

PartLayout measure_part(const Character& character, const Skeleton& skeleton, const Mesh& mesh) {
  const Geometry& geometry = geometry_of(character, mesh);
  const std::vector<Vec2> vertices = rest_vertices(geometry, skeleton);
  const std::vector<Vec2> uvs = mesh.art.empty() ? vertices : uvs_of(character, mesh);
  const std::vector<float> areas = areas_of_vertices(geometry, vertices);
  PartLayout layout = {&mesh, fitted_frame(uvs, vertices)};
  layout.area = std::accumulate(areas.begin(), areas.end(), 0.0F);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const float share = areas[i] / layout.area;
    layout.box.include(uvs[i]);
    layout.centre += vertices[i] * share;
    for (const Influence& influence : geometry.weights[i]) {
      layout.shares[influence.bone] += share * influence.weight;
    }
  }
  const auto share_of = [](const auto& entry) { return entry.second; };
  layout.carrier = std::ranges::max_element(layout.shares, {}, share_of)->first;
  return layout;
}

// What an outfit adds only rides on the bones.
std::map<std::string, const PartLayout*> main_loads(const Layouts& layouts) {
  std::map<std::string, const PartLayout*> loads;
  for (const auto& [id, layout] : layouts) {
    for (const auto& [bone, share] : layout.shares) {
      const auto rank = [&name = bone](const PartLayout& each) {
        return std::pair(each.mesh->outfit.empty(), each.area * each.shares.at(name));
      };
      const PartLayout*& load = loads[bone];
      load = load == nullptr || rank(layout) > rank(*load) ? &layout : load;
    }
  }
  return loads;
}

}  // namespace

Vec2 PartLayout::scale() const {
  return {handedness(frame) * length(frame.x_axis), length(frame.y_axis)};
}

float PartLayout::rotation() const { return angle_of(-perpendicular(frame.y_axis)); }

const std::string& PartLayout::hangs_on(const RestPose& pose) const {
  return own_bone.empty() ? carrier : pose.at(own_bone).bone.parent;
}

Layouts layouts_of(const Character& character, const RestPose& pose) {
  const Skeleton skeleton = make_skeleton(character.bones);
  Layouts layouts;
  for (const Mesh* mesh : standing_meshes(character)) {
    if (mesh != nullptr) {
      layouts[mesh->part] = measure_part(character, skeleton, *mesh);
    }
  }
  const auto loads = main_loads(layouts);
  for (auto& [id, layout] : layouts) {
    float most = 0.5F;
    for (const auto& [top, own_share] : layout.shares) {
      float beneath = 0;
      for (const auto& [bone, share] : layout.shares) {
        beneath += is_within(pose, bone, top) ? share : 0;
      }
      if (loads.at(top) == &layout && beneath > most) {
        most = beneath;
        layout.own_bone = top;
      }
    }
    layout.pivot = layout.own_bone.empty() ? layout.centre : pose.at(layout.own_bone).world.origin;
  }
  return layouts;
}

const PartLayout& layout_of(const Layouts& layouts, std::string_view part) {
  const auto found = layouts.find(part);
  if (found == layouts.end()) {
    throw Error("there is no part " + in_quotes(part) + " with a mesh", "choose another");
  }
  return found->second;
}

std::set<std::string> bones_of_part(const Layouts& layouts, const RestPose& pose,
                                    std::string_view part) {
  const std::string& top = layout_of(layouts, part).own_bone;
  std::set<std::string_view> owned;
  for (const auto& [id, layout] : layouts) {
    owned.insert(layout.own_bone);
  }
  std::set<std::string> bones;
  for (const auto& [id, rest] : pose) {
    std::string_view above = id;
    while (!above.empty() && !owned.contains(above)) {
      above = rest_bone(pose, above).bone.parent;
    }
    if (!above.empty() && above == top) {
      bones.insert(id);
    }
  }
  return bones;
}

std::set<std::string> geometries_of_part(const Character& character, std::string_view part) {
  std::set<std::string> ids;
  for (const Mesh& mesh : character.meshes) {
    if (mesh.part == part && !mesh.geometry.empty()) {
      ids.insert(mesh.geometry);
    }
  }
  return ids;
}

}  // namespace pliant::edit
