#include "edit/deforms/push.hpp"

#include "character/lookup.hpp"
#include "edit/deforms/shapes.hpp"
#include "edit/mesh/skin_vertex.hpp"

namespace pliant::edit {
namespace {

// Where bones fold a vertex's surroundings flat, a small push would take a huge offset.
constexpr float most_magnified = 20;
// No stroke can add up to a number that a document may not hold.
constexpr float longest_offset = 1e5F;

Vec2 at_most(Vec2 vector, float most) {
  return length(vector) > most ? normalized(vector) * most : vector;
}

// The offset at rest that shows as `shown` in the pose.
Vec2 unposed_offset(const PosedSkeleton& pose, std::span<const Influence> influences, Vec2 shown) {
  Affine posing = {{}, {}, {}};
  for (const Influence& influence : influences) {
    const int bone = pose.skeleton.index_of.at(influence.bone);
    const Affine moved = pose.worlds[bone] * pose.skeleton.to_bone[bone];
    posing.x_axis += moved.x_axis * influence.weight;
    posing.y_axis += moved.y_axis * influence.weight;
  }
  return at_most(transform_vector(inverse(posing), shown), most_magnified * length(shown));
}

// `offset_of` is given a vertex and its offset so far.
void change_offsets(Geometry& geometry, const Skeleton& skeleton, std::size_t slot,
                    const Vertices& vertices, const auto& offset_of) {
  const auto change = [&](std::uint32_t vertex, Vec2& offset) {
    offset = tidy_point(at_most(offset_of(vertex, offset), longest_offset));
  };
  if (geometry.deforms[slot].local) {
    change_vertices(geometry, skeleton, vertices, [&](std::uint32_t index, SkinVertex& vertex) {
      change(index, vertex.offsets[slot]);
    });
    return;
  }
  for (const std::uint32_t vertex : vertices) {
    change(vertex, geometry.deforms[slot].offsets[vertex]);
  }
}

Reached reached_in_deform(const Geometry& geometry, const PosedSkeleton& pose,
                          const BrushStroke& stroke, const std::string& id) {
  return find_by_id(geometry.deforms, id) == nullptr
             ? Reached()
             : reached_by(stroke, posed_vertices(pose, geometry));
}

}  // namespace

void push_deform(Geometry& geometry, const PosedSkeleton& pose, const BrushStroke& stroke,
                 const std::string& id, float weight) {
  std::vector<Vec2> moves = posed_vertices(pose, geometry);
  Vertices pushed;
  for (std::uint32_t vertex = 0; vertex < moves.size(); ++vertex) {
    Vec2 move;
    for (const BrushDab& dab : stroke.dabs) {
      move += dab.by * dab_effect(dab, stroke.radius, moves[vertex] + move);
    }
    moves[vertex] = move;
    if (move != Vec2{}) {
      pushed.push_back(vertex);
    }
  }
  if (!pushed.empty()) {
    change_offsets(geometry, pose.skeleton, ensure_deform(geometry, id), pushed,
                   [&](std::uint32_t vertex, Vec2 offset) {
                     return offset +
                            unposed_offset(pose, geometry.weights[vertex], moves[vertex]) / weight;
                   });
  }
}

void smooth_deform(Geometry& geometry, const PosedSkeleton& pose, const BrushStroke& stroke,
                   const std::string& id) {
  const Reached reached = reached_in_deform(geometry, pose, stroke, id);
  if (reached.empty()) {
    return;
  }
  const std::size_t slot = ensure_deform(geometry, id);
  const std::vector<Vertices> neighbours = neighbours_of(geometry, reached);
  const std::vector<Vec2> before = rest_offsets(geometry, pose.skeleton, slot);
  change_offsets(geometry, pose.skeleton, slot, vertices_of(reached),
                 [&](std::uint32_t vertex, Vec2 offset) {
                   Vec2 sum = offset;
                   for (const std::uint32_t neighbour : neighbours[vertex]) {
                     sum += before[neighbour];
                   }
                   const auto count = static_cast<float>(neighbours[vertex].size() + 1);
                   return mix(offset, sum / count, reached.at(vertex));
                 });
}

void erase_deform(Geometry& geometry, const PosedSkeleton& pose, const BrushStroke& stroke,
                  const std::string& id) {
  const Reached reached = reached_in_deform(geometry, pose, stroke, id);
  if (!reached.empty()) {
    change_offsets(
        geometry, pose.skeleton, ensure_deform(geometry, id), vertices_of(reached),
        [&](std::uint32_t vertex, Vec2 offset) { return offset * (1 - reached.at(vertex)); });
  }
}

}  // namespace pliant::edit
