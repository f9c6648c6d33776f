#include "rigger/presets/refine.hpp"

#include <algorithm>
#include <map>

#include "character/flat_weights.hpp"
#include "character/lookup.hpp"
#include "geometry/bounds.hpp"
#include "rigger/presets/shape.hpp"

namespace pliant::presets {
namespace {

constexpr float edges_across = 10;  // at least, along a geometry's longer side
constexpr float shortest_split_edge = 2;

// Adds vertices halfway between others, with all that a vertex carries.
class EdgeSplitter {
 public:
  EdgeSplitter(Geometry& geometry, std::vector<std::vector<Vec2>*> uv_lists,
               const Skeleton& skeleton)
      : geometry_(geometry),
        uv_lists_(std::move(uv_lists)),
        skeleton_(skeleton),
        points_(rest_points(geometry, skeleton)),
        first_influences_(first_influences(geometry)) {
    const Vec2 size = bounds_of(points_).size();
    limit_ = std::max(std::max(size.x, size.y) / edges_across, shortest_split_edge);
  }

  float length_of(std::uint32_t from, std::uint32_t to) const {
    return distance(points_[from], points_[to]);
  }

  // It depends on the edge alone, so the triangles on both sides agree.
  bool is_too_long(std::uint32_t from, std::uint32_t to) const {
    return length_of(from, to) > limit_;
  }

  std::uint32_t midpoint(std::uint32_t from, std::uint32_t to) {
    const auto [found, is_new] = midpoints_.emplace(std::minmax(from, to), points_.size());
    if (is_new) {
      const auto add_between = [&](std::vector<Vec2>& list) {
        list.push_back(mix(list[from], list[to], 0.5F));
      };
      add_between(points_);
      add_between(geometry_.vertices);
      for (std::vector<Vec2>* uvs : uv_lists_) {
        add_between(*uvs);
      }
      for (Deform& deform : geometry_.deforms) {
        if (!deform.local) {
          add_between(deform.offsets);
        }
      }
      add_influences_between(from, to);
    }
    return found->second;
  }

 private:
  // An influence of one of an edge's ends, and its share in the midpoint's on the same bone.
  struct Source {
    std::uint32_t vertex = 0;
    std::size_t influence = 0;
    float weight = 0;
  };

  void add_influences_between(std::uint32_t from, std::uint32_t to) {
    std::map<std::string, std::vector<Source>> by_bone;
    bool is_local = false;
    for (const std::uint32_t vertex : {from, to}) {
      for (std::size_t i = 0; i < geometry_.weights[vertex].size(); ++i) {
        if (const Influence& influence = geometry_.weights[vertex][i]; influence.weight > 0) {
          by_bone[influence.bone].push_back({vertex, i, influence.weight / 2});
          is_local = is_local || influence.local;
        }
      }
    }
    std::vector<Influence> influences;
    influences.reserve(by_bone.size());
    for (const auto& [bone, sources] : by_bone) {
      influences.push_back(merge(bone, sources, is_local));
    }
    first_influences_.push_back(first_influences_.back() + influences.size());
    geometry_.weights.push_back(std::move(influences));
  }

  // Also adds its offset to each local deform. Skinning is linear, so means by weight keep the
  // midpoint halfway in every pose.
  Influence merge(const std::string& bone, std::span<const Source> sources, bool is_local) {
    Influence merged = {bone, 0};
    for (const Source& source : sources) {
      merged.weight += source.weight;
    }
    const auto mean = [&](const auto& value_of) {
      Vec2 sum;
      for (const Source& source : sources) {
        sum += value_of(source) * (source.weight / merged.weight);
      }
      return sum;
    };
    if (is_local) {
      const Affine to_bone = inverse(skeleton_.rest[skeleton_.index_of.at(bone)]);
      merged.local = mean([&](const Source& source) {
        const Influence& influence = geometry_.weights[source.vertex][source.influence];
        return influence.local.value_or(to_bone * geometry_.vertices[source.vertex]);
      });
    }
    for (Deform& deform : geometry_.deforms) {
      if (deform.local) {
        deform.offsets.push_back(mean([&](const Source& source) {
          return deform.offsets[first_influences_[source.vertex] + source.influence];
        }));
      }
    }
    return merged;
  }

  Geometry& geometry_;
  std::vector<std::vector<Vec2>*> uv_lists_;
  const Skeleton& skeleton_;
  std::vector<Vec2> points_;
  std::vector<std::size_t> first_influences_;  // where each vertex's start in a local deform
  float limit_ = 0;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> midpoints_;
};

// Halves the longest edge until none is too long. The pieces keep the triangle's turn in the order.
void split_triangle(Triangle triangle, EdgeSplitter& splitter, std::vector<Triangle>& pieces) {
  const auto longest = std::ranges::max({0, 1, 2}, {}, [&](int corner) {
    return splitter.length_of(triangle[corner], triangle[(corner + 1) % 3]);
  });
  std::ranges::rotate(triangle, triangle.begin() + longest);
  const auto [from, to, apex] = triangle;
  if (!splitter.is_too_long(from, to)) {
    pieces.push_back(triangle);
    return;
  }
  const std::uint32_t middle = splitter.midpoint(from, to);
  split_triangle({from, middle, apex}, splitter, pieces);
  split_triangle({middle, to, apex}, splitter, pieces);
}

void split_side(std::uint32_t from, std::uint32_t to, EdgeSplitter& splitter,
                std::vector<std::uint32_t>& corners) {
  if (!splitter.is_too_long(from, to)) {
    corners.push_back(from);
    return;
  }
  const std::uint32_t middle = splitter.midpoint(from, to);
  split_side(from, middle, splitter, corners);
  split_side(middle, to, splitter, corners);
}

// A polygon's outline is the order of its vertices, so the new ones have to move into their places.
void reorder(Geometry& geometry, std::span<const std::uint32_t> order) {
  const Geometry old = geometry;
  const std::vector<std::size_t> firsts = first_influences(old);
  for (std::size_t i = 0; i < order.size(); ++i) {
    geometry.vertices[i] = old.vertices[order[i]];
    geometry.weights[i] = old.weights[order[i]];
  }
  for (std::size_t i = 0; i < old.deforms.size(); ++i) {
    const Deform& deform = old.deforms[i];
    auto next = geometry.deforms[i].offsets.begin();
    for (const std::uint32_t vertex : order) {
      next = std::copy_n(&deform.offsets[deform.local ? firsts[vertex] : vertex],
                         deform.local ? old.weights[vertex].size() : 1, next);
    }
  }
}

void subdivide(Character& character, Geometry& geometry) {
  std::vector<std::vector<Vec2>*> uv_lists;
  for (Mesh& mesh : character.meshes) {
    if (!mesh.uvs.empty() && leader_of(character, mesh).geometry == geometry.id) {
      uv_lists.push_back(&mesh.uvs);
    }
  }
  const Skeleton skeleton = make_skeleton(character.bones);
  EdgeSplitter splitter(geometry, std::move(uv_lists), skeleton);
  if (geometry.triangles.empty()) {
    const auto count = static_cast<std::uint32_t>(geometry.vertices.size());
    std::vector<std::uint32_t> corners;
    for (std::uint32_t i = 0; i < count; ++i) {
      split_side(i, (i + 1) % count, splitter, corners);
    }
    reorder(geometry, corners);
    return;
  }
  std::vector<Triangle> pieces;
  for (const Triangle& triangle : geometry.triangles) {
    split_triangle(triangle, splitter, pieces);
  }
  geometry.triangles = std::move(pieces);
}

// The copies keep their deforms' ids, so clips move them as before.
void unshare_geometries(Character& character, const Part& part) {
  std::map<std::string, std::string> copies;
  for (Mesh& mesh : character.meshes) {
    const auto shares = [&](const Mesh& other) {
      return other.part != part.id && other.geometry == mesh.geometry;
    };
    if (mesh.part != part.id || mesh.geometry.empty() ||
        std::ranges::none_of(character.meshes, shares)) {
      continue;
    }
    std::string& id = copies[mesh.geometry];
    if (id.empty()) {
      Geometry copy = *std::ranges::find(character.geometries, mesh.geometry, &Geometry::id);
      copy.id = free_id(character.geometries, copy.id);
      id = copy.id;
      character.geometries.push_back(std::move(copy));
    }
    mesh.geometry = id;
  }
}

}  // namespace

std::vector<Geometry*> refine_part(Character& character, const Part& part) {
  unshare_geometries(character, part);
  std::vector<Geometry*> geometries;
  for (Geometry& geometry : character.geometries) {
    if (std::ranges::any_of(character.meshes, [&](const Mesh& mesh) {
          return mesh.part == part.id && mesh.geometry == geometry.id;
        })) {
      geometries.push_back(&geometry);
    }
  }
  if (!is_followed_path(character, part.id)) {
    for (Geometry* geometry : geometries) {
      subdivide(character, *geometry);
    }
  }
  return geometries;
}

}  // namespace pliant::presets
