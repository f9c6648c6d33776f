#include <pliant/build.hpp>

#include <algorithm>
#include <utility>

#include <pliant/error.hpp>

#include "character/check.hpp"
#include "character/names.hpp"
#include "character/skeleton.hpp"
#include "character/text.hpp"
#include "geometry/mesher.hpp"
#include "geometry/weights.hpp"
#include "pixels/mask.hpp"

namespace pliant {
namespace {

template <typename Thing>
void require_free_id(const std::vector<Thing>& things, const std::string& kind,
                     const std::string& id) {
  if (id.empty() || std::ranges::count(things, id, &Thing::id) > 0) {
    throw Error("the id " + in_quotes(id) + " is empty, or a " + kind + " has it",
                "choose another");
  }
}

int require_bone(const Skeleton& skeleton, const std::string& id) {
  const auto found = skeleton.index_of.find(id);
  if (found == skeleton.index_of.end()) {
    throw Error("there is no bone " + in_quotes(id), "add it first");
  }
  return found->second;
}

Skeleton sound_skeleton(const Character& character) {
  require_sound({.canvas = {0, 0, 1, 1}, .bones = character.bones});
  return make_skeleton(character.bones);
}

std::vector<std::vector<Influence>> smooth_weights(const Geometry& geometry,
                                                   const Skeleton& skeleton,
                                                   const std::vector<int>& bones) {
  if (bones.size() == 1) {
    return {geometry.vertices.size(), {{skeleton.bones[bones[0]]->id, 1}}};
  }
  if (geometry.triangles.empty()) {
    throw Error("geometry " + in_quotes(geometry.id) + " has no triangles to spread weights over",
                "give it to a single bone");
  }
  std::vector<Handle> handles;
  handles.reserve(bones.size());
  for (const int bone : bones) {
    handles.push_back({{{skeleton.rest[bone].origin, skeleton.rest[bone] * skeleton.tips[bone]}}});
  }
  std::vector<std::vector<Influence>> weights;
  for (const auto& pulls : compute_weights({geometry.vertices, geometry.triangles}, handles)) {
    std::vector<Influence>& influences = weights.emplace_back();
    for (const auto [handle, weight] : pulls) {
      influences.push_back({skeleton.bones[bones[handle]]->id, weight});
    }
  }
  return weights;
}

}  // namespace

void add_bone(Character& character, const std::string& id, const std::string& parent, Vec2 start,
              Vec2 end) {
  require_free_id(character.bones, "bone", id);
  const Skeleton skeleton = sound_skeleton(character);
  const Affine to_parent =
      parent.empty() ? Affine{} : inverse(skeleton.rest[require_bone(skeleton, parent)]);
  const Vec2 from = to_parent * start;
  const Vec2 along = to_parent * end - from;
  character.bones.push_back({.id = id,
                             .parent = parent,
                             .rest = {from.x, from.y, angle_of(along)},
                             .length = length(along)});
}

void cover_part(Character& character, const std::string& id, Image picture, Vec2 origin,
                const CoverOptions& options) {
  require_free_id(character.parts, "part", id);
  require_free_id(character.art, "picture", id);
  require_free_id(character.geometries, "geometry", id);
  if (character.bones.empty()) {
    throw Error("there is no bone for part " + in_quotes(id) + " to follow", "add one first");
  }
  if (!std::isfinite(options.cell_size) || options.cell_size <= 0) {
    throw Error("the cell size is not a positive number", "use one such as 32");
  }
  TriangleMesh mesh =
      mesh_mask(alpha_mask(picture, 1), {.edge_length = [&](Vec2) { return options.cell_size; }});
  if (mesh.triangles.empty()) {
    throw Error("the picture of part " + in_quotes(id) + " is empty",
                "use one that shows something");
  }
  for (Vec2& vertex : mesh.vertices) {
    vertex += origin;
  }
  const std::vector<std::vector<Influence>> weights(mesh.vertices.size(),
                                                    {{character.bones[0].id, 1}});
  character.geometries.push_back(
      {id, std::move(mesh.vertices), std::move(mesh.triangles), weights});
  character.art.push_back({id, std::move(picture), origin});
  character.parts.push_back({.id = id});
  character.meshes.push_back({.part = id, .geometry = id, .art = id});
}

void weight_part(Character& character, const std::string& part,
                 const std::vector<std::string>& bones) {
  if (std::ranges::count(character.parts, part, &Part::id) == 0) {
    throw Error("there is no part " + in_quotes(part), "cover it first");
  }
  require_sound(character);
  const Skeleton skeleton = make_skeleton(character.bones);
  std::vector<int> candidates(bones.size());
  std::ranges::transform(bones, candidates.begin(),
                         [&](const std::string& bone) { return require_bone(skeleton, bone); });
  for (std::size_t bone = 0; bones.empty() && bone < skeleton.bones.size(); ++bone) {
    candidates.push_back(static_cast<int>(bone));
  }

  std::vector<Geometry> weighted = character.geometries;
  for (Geometry& geometry : weighted) {
    const auto is_of_part = [&](const Mesh& mesh) {
      return mesh.part == part && mesh.geometry == geometry.id;
    };
    if (std::ranges::any_of(character.meshes, is_of_part)) {
      geometry.weights = smooth_weights(geometry, skeleton, candidates);
    }
  }
  character.geometries = std::move(weighted);
}

void overwrite_rest(Character& character, const Actor& actor) {
  const Skeleton skeleton = sound_skeleton(character);
  const Rig& rig = actor.rig();
  bool is_its_own = std::cmp_equal(rig.count(Kind::bone), skeleton.bones.size());
  for (int bone = 0; is_its_own && bone < rig.count(Kind::bone); ++bone) {
    is_its_own = rig.bone(bone).parent == skeleton.parents[bone] &&
                 rig.bone(bone).name.ends_with(name_of(*skeleton.bones[bone]));
  }
  if (!is_its_own) {
    throw Error("the actor has other bones than the character",
                "bake the character, and pose that");
  }
  for (Bone& bone : character.bones) {
    bone.rest = actor.bone_local(skeleton.index_of.at(bone.id));
  }
}

}  // namespace pliant
