// Why a mesh stays rigid, leaves vertices behind, or bends badly.
#include <algorithm>
#include <limits>

#include "character/diagnose/symptoms.hpp"
#include "character/text.hpp"

namespace pliant::checking {
namespace {

// A joint needs a vertex within this share of the shorter of its bones.
constexpr float farthest_joint_vertex = 0.45F;

bool covers(const Geometry& geometry, Vec2 point) {
  return std::ranges::any_of(geometry.triangles, [&](const Triangle& corners) {
    const Vec2 a = geometry.vertices[corners[0]] - point;
    const Vec2 b = geometry.vertices[corners[1]] - point;
    const Vec2 c = geometry.vertices[corners[2]] - point;
    const auto [least, most] = std::minmax({cross(a, b), cross(b, c), cross(c, a)});
    return least >= 0 || most <= 0;
  });
}

bool follows(const std::vector<Influence>& influences, std::string_view bone) {
  return std::ranges::any_of(influences, [&](const Influence& influence) {
    return influence.bone == bone && influence.weight > 0;
  });
}

// For each bone, whether any vertex follows it.
std::vector<bool> followed_bones(const Geometry& geometry, const Skeleton& skeleton) {
  std::vector<bool> followed(skeleton.bones.size());
  for (const std::vector<Influence>& influences : geometry.weights) {
    for (const auto& [bone, weight, local] : influences) {
      if (weight > 0) {
        followed[skeleton.index_of.at(bone)] = true;
      }
    }
  }
  return followed;
}

// For each bone, whether moving it moves anything: a vertex, a prop, or a constraint's bones.
std::vector<bool> useful_bones(const Patient& patient,
                               const std::vector<std::vector<bool>>& followed) {
  const Skeleton& skeleton = patient.skeleton;
  std::vector<bool> useful(skeleton.bones.size());
  const auto mark = [&](const std::string& id) {
    if (const auto bone = skeleton.index_of.find(id); bone != skeleton.index_of.end()) {
      useful[bone->second] = true;
    }
  };
  for (const Constraint& constraint : patient.character.constraints) {
    mark(constraint.target);
  }
  for (const Prop& prop : patient.character.props) {
    mark(prop.bone);
  }
  for (std::size_t bone = useful.size(); bone-- > 0;) {
    useful[bone] =
        useful[bone] || std::ranges::any_of(followed, [&](auto& of) { return of[bone]; });
    if (useful[bone] && skeleton.parents[bone] >= 0) {
      useful[skeleton.parents[bone]] = true;
    }
  }
  return useful;
}

// A bone with neither length nor motion is only a marker for the host.
bool is_meant_to_bend(const Patient& patient, const Bone& bone) {
  return bone.length.value_or(0) != 0 || patient.written.contains({bone.id, Property::rotation}) ||
         std::ranges::any_of(patient.character.constraints, [&](const Constraint& constraint) {
           return std::ranges::count(constraint.bones, bone.id) > 0;
         });
}

void diagnose_strays(const Geometry& geometry, Report& report) {
  const std::size_t count = geometry.vertices.size();
  std::vector<int> neighbours(count);
  std::vector<bool> has_kin(count);
  for (const Triangle& corners : geometry.triangles) {
    for (const std::uint32_t vertex : corners) {
      for (const std::uint32_t other : corners) {
        const auto is_shared = [&](const Influence& influence) {
          return influence.weight > 0 && follows(geometry.weights[other], influence.bone);
        };
        neighbours[vertex] += other != vertex ? 1 : 0;
        has_kin[vertex] =
            has_kin[vertex] ||
            (other != vertex && std::ranges::any_of(geometry.weights[vertex], is_shared));
      }
    }
  }
  Culprits strays("vertex");
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    strays.add_if(neighbours[vertex] > 0 && !has_kin[vertex], vertex);
  }
  report.warning(strays, "stray-vertex",
                 "follows no bone that a neighbour of it does, so it makes a spike",
                 "check that the weights are in the order of the vertices");
}

// False if each triangle keeps to one side, as in separate pieces that are meant to stay rigid.
bool spans_joint(const Geometry& geometry, std::string_view bone, std::string_view parent) {
  return std::ranges::any_of(geometry.triangles, [&](const Triangle& corners) {
    const auto touches = [&](std::string_view id) {
      return std::ranges::any_of(
          corners, [&](auto vertex) { return follows(geometry.weights[vertex], id); });
    };
    return touches(bone) && touches(parent);
  });
}

// The geometry follows both the bone and its parent, and covers the joint between them.
void diagnose_joint(const Geometry& geometry, const Skeleton& skeleton, std::size_t bone,
                    Report& report) {
  const int parent = skeleton.parents[bone];
  const std::string& id = skeleton.bones[bone]->id;
  if (!spans_joint(geometry, id, skeleton.bones[parent]->id)) {
    return;
  }
  const Vec2 joint = skeleton.rest[bone].origin;
  bool blends = false;
  float nearest = std::numeric_limits<float>::infinity();
  for (std::size_t vertex = 0; vertex < geometry.vertices.size(); ++vertex) {
    const std::vector<Influence>& influences = geometry.weights[vertex];
    blends = blends || (follows(influences, id) && influences.size() > 1);
    nearest = std::min(nearest, distance(geometry.vertices[vertex], joint));
  }
  const float shorter = std::min(distance(skeleton.rest[parent].origin, joint),
                                 distance(skeleton.rest[bone] * skeleton.tips[bone], joint));
  const std::string place = "the joint of bone " + in_quotes(id);
  // Between short bones within a wide shape, few vertices are no fault.
  Bounds extent;
  for (const Vec2 vertex : geometry.vertices) {
    extent.include(vertex);
  }
  const bool is_limb = 4 * shorter > std::max(extent.size().x, extent.size().y);
  if (is_limb && nearest > farthest_joint_vertex * shorter) {
    report.warning("coarse-joint", "has no vertex near " + place + ", so it can't bend there",
                   "add a row of vertices across the joint, with one inside");
  } else if (!blends) {
    report.warning("hard-joint",
                   "has no vertex that shares its weight across " + place + ", so it creases",
                   "give the vertices around the joint some of each bone");
  }
}

}  // namespace

void diagnose_skin(const Patient& patient, Report& report) {
  const Skeleton& skeleton = patient.skeleton;
  const std::vector<Geometry>& geometries = patient.character.geometries;
  std::vector<std::vector<bool>> followed(geometries.size());
  std::ranges::transform(geometries, followed.begin(), [&](const Geometry& geometry) {
    return followed_bones(geometry, skeleton);
  });
  const std::vector<bool> useful = useful_bones(patient, followed);

  for (std::size_t i = 0; i < geometries.size(); ++i) {
    const Geometry& geometry = geometries[i];
    report.about("geometry", geometry.id);
    diagnose_strays(geometry, report);
    for (std::size_t bone = 0; bone < skeleton.bones.size(); ++bone) {
      const int parent = skeleton.parents[bone];
      if (parent < 0 || !followed[i][parent] || !covers(geometry, skeleton.rest[bone].origin)) {
        continue;
      }
      const Vec2 middle = skeleton.rest[bone] * (skeleton.tips[bone] / 2);
      if (followed[i][bone]) {
        diagnose_joint(geometry, skeleton, bone, report);
      } else if (!useful[bone] && is_meant_to_bend(patient, *skeleton.bones[bone]) &&
                 covers(geometry, middle)) {
        report.warning("rigid-geometry",
                       "stays rigid: bone " + in_quotes(skeleton.bones[bone]->id) +
                           " lies within it, but no vertex follows that bone",
                       "give the vertices around it a weight for it");
      }
    }
  }
}

}  // namespace pliant::checking
