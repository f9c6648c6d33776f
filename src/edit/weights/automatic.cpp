#include "edit/weights/automatic.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "character/flat_weights.hpp"
#include "edit/mesh/locator.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "edit/parts/layout.hpp"
#include "edit/weights/shares.hpp"
#include "geometry/weights.hpp"

namespace pliant::edit {
namespace {

// A bone this many times as far as the nearest gets no weight by distance.
constexpr float farthest_rival = 2;

void give_weights(Geometry& geometry, const Skeleton& skeleton, const auto& shares_at) {
  std::vector<std::uint32_t> all(geometry.vertices.size());
  std::iota(all.begin(), all.end(), 0);
  change_vertices(geometry, skeleton, std::move(all), [&](std::uint32_t index, SkinVertex& vertex) {
    vertex.weights = shares_at(index, vertex.rest);
    vertex.strays.clear();
    tidy_shares(vertex.weights);
  });
}

// A root that only joins its children has no place of its own in the picture either.
bool only_steers(const Character& character, const Skeleton& skeleton, int bone) {
  const Bone& own = *skeleton.bones[bone];
  const bool has_children = std::ranges::count(skeleton.parents, bone) > 0;
  const auto aims_at_it = [&](const Constraint& constraint) {
    return constraint.target == own.id && !std::holds_alternative<FollowPath>(constraint.rule);
  };
  return has_children ? own.parent.empty() && own.length.value_or(0) == 0
                      : std::ranges::any_of(character.constraints, aims_at_it);
}

// The limbs of an assembled figure lie across each other, and must not take each other's bones. A
// part with none of its own, such as a sash, goes by whatever lies on it.
std::set<std::string> bones_of_other_parts(const Character& character, const Geometry& geometry) {
  const RestPose pose = rest_pose_of(character);
  const Layouts layouts = layouts_of(character, pose);
  const auto mesh = std::ranges::find(character.meshes, geometry.id, &Mesh::geometry);
  std::set<std::string> bones;
  if (mesh == character.meshes.end() || layouts.at(mesh->part).own_bone.empty()) {
    return bones;
  }
  for (const auto& [part, layout] : layouts) {
    if (part != mesh->part) {
      bones.merge(bones_of_part(layouts, pose, part));
    }
  }
  for (const auto& [bone, share] : layouts.at(mesh->part).shares) {
    bones.erase(bone);
  }
  return bones;
}

// Over points along the bone, without its ends: a bone that only meets a part doesn't lie on it.
float least_distance(const Segment& segment, MeshLocator& locator) {
  float least = std::numeric_limits<float>::infinity();
  for (const float along : {0.5F, 0.35F, 0.65F, 0.2F, 0.8F}) {
    least = std::min(least, locator.nearest(mix(segment.from, segment.to, along)).distance);
  }
  return least;
}

}  // namespace

Segment segment_of(const Skeleton& skeleton, int bone) {
  return {skeleton.rest[bone].origin, skeleton.rest[bone] * skeleton.tips[bone]};
}

std::vector<int> bones_in_use(const Geometry& geometry, const Skeleton& skeleton) {
  std::vector<int> bones;
  std::vector<bool> is_listed(skeleton.bones.size());
  for (const int bone : flatten_weights(geometry, skeleton).bones) {
    if (!is_listed[bone]) {
      is_listed[bone] = true;
      bones.push_back(bone);
    }
  }
  return bones;
}

std::vector<int> nearby_bones(const Character& character, const Geometry& geometry,
                              const Skeleton& skeleton) {
  const std::vector<Vec2> rest = rest_vertices(geometry, skeleton);
  MeshLocator locator(rest, geometry.triangles);
  const std::set<std::string> taken = bones_of_other_parts(character, geometry);
  std::vector<int> nearest;
  float least = std::numeric_limits<float>::infinity();
  for (int bone = 0; bone < std::ssize(skeleton.bones); ++bone) {
    if (only_steers(character, skeleton, bone) || taken.contains(skeleton.bones[bone]->id)) {
      continue;
    }
    const float away = least_distance(segment_of(skeleton, bone), locator);
    if (away < least) {
      least = away;
      nearest.clear();
    }
    if (away == least) {
      nearest.push_back(bone);
    }
  }
  return nearest.empty() ? bones_in_use(geometry, skeleton) : nearest;
}

void weigh_through_shape(Geometry& geometry, const Skeleton& skeleton, std::span<const int> bones) {
  if (bones.size() == 1 || geometry.triangles.empty()) {
    weigh_by_distance(geometry, skeleton, bones);
    return;
  }
  std::vector<Handle> handles;
  for (const int bone : bones) {
    handles.push_back({{segment_of(skeleton, bone)}});
  }
  const auto computed =
      compute_weights({rest_vertices(geometry, skeleton), geometry.triangles}, handles);
  give_weights(geometry, skeleton, [&](std::uint32_t index, Vec2 /*rest*/) {
    BoneShares shares;
    for (const auto [handle, weight] : computed[index]) {
      shares.push_back({skeleton.bones[bones[handle]]->id, weight});
    }
    return shares;
  });
}

void weigh_by_distance(Geometry& geometry, const Skeleton& skeleton, std::span<const int> bones) {
  give_weights(geometry, skeleton, [&](std::uint32_t /*index*/, Vec2 rest) {
    // A pixel more, so that a vertex on a joint is as far from both bones, and no ratio is 0 to 0.
    const auto away = [&](int bone) { return distance(segment_of(skeleton, bone), rest) + 1; };
    const float least = away(std::ranges::min(bones, {}, away));
    BoneShares shares;
    for (const int bone : bones) {
      if (const float lead = farthest_rival - away(bone) / least; lead > 0) {
        shares.push_back({skeleton.bones[bone]->id, lead * lead});
      }
    }
    return shares;
  });
}

}  // namespace pliant::edit
