#include "rigger/builder/skin.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "geometry/rounding.hpp"
#include "geometry/triangle.hpp"
#include "rigger/builder/meshing.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

constexpr std::size_t max_influences = 4;

// The whole figure in one piece, with the gaps between its pieces widened so that no weight crosses
// one, however narrow it is drawn.
Mask guide_cells(const Silhouette& silhouette, std::span<const Piece> pieces) {
  constexpr float half_gap = 2;
  Mask kept(silhouette.solid.width, silhouette.solid.height);
  for (const Piece& piece : pieces) {
    kept = united(kept, eroded(piece.own, half_gap));
    for (const Segment& seam : piece.seams) {
      kept = united(kept, cells_near(silhouette, seam, (half_gap + 2) * silhouette.cell));
    }
  }
  return intersection(kept, silhouette.solid);
}

// A limb takes hold only a little way into its first bone, which leaves the joint room to bend.
Segment first_hold(const Body& body, const Limb& limb) {
  const Segment& span = body.bones[limb.bones.front()].span;
  const float seam = limb.clearing ? limb.clearing->seam_along + 0.5F * limb.clearing->radius : 0;
  const float fraction = std::clamp(ramp(seam, 0, distance(span.from, span.to)), 0.35F, 0.65F);
  return {mix(span.from, span.to, fraction), span.to};
}

std::vector<Handle> make_handles(const Body& body, const TriangleMesh& guide) {
  std::vector<Handle> handles;
  handles.reserve(body.bones.size());
  for (const BodyBone& bone : body.bones) {
    handles.push_back({bone.holds});
  }
  for (const Limb& limb : body.limbs) {
    handles[limb.bones.front()].segments = {first_hold(body, limb)};
    for (const int bone : limb.is_lifted ? limb.bones : std::vector<int>()) {
      handles[bone] = {};
    }
  }
  if (body.is_head_layered) {
    handles[body.head_bone] = {};
  } else if (body.head) {
    // A face must not bend.
    const Affine to_head = inverse(*body.head);
    for (std::uint32_t i = 0; i < guide.vertices.size(); ++i) {
      if (length(to_head * guide.vertices[i]) < 0.95F) {
        handles[body.head_bone].pinned.push_back(i);
      }
    }
  }
  return handles;
}

// The guide's triangles that a piece may take weights from: its own, and those around its seams.
std::vector<Triangle> triangles_for(const Piece& piece, const TriangleMesh& guide,
                                    const Silhouette& silhouette) {
  const float reach = underlap_width(silhouette) + 4.0F * silhouette.cell;
  std::vector<Triangle> chosen;
  for (const Triangle& triangle : guide.triangles) {
    const Vec2 centre = centroid_of(corners_of(guide.vertices, triangle));
    const auto is_near = [&](const Segment& seam) { return distance(seam, centre) <= reach; };
    if (silhouette.holds(piece.own, centre) || std::ranges::any_of(piece.seams, is_near)) {
      chosen.push_back(triangle);
    }
  }
  return chosen.empty() ? guide.triangles : chosen;
}

// The strongest few, in thousandths that add up to exactly one.
VertexWeights strongest(const WeightSums& sums) {
  VertexWeights weights;
  for (const auto& [bone, weight] : sums) {
    weights.push_back({bone, weight});
  }
  std::ranges::stable_sort(weights, std::greater(), &HandleWeight::weight);
  weights.resize(std::min(weights.size(), max_influences));

  float total = 0;
  for (const HandleWeight& each : weights) {
    total += each.weight;
  }
  float left = 1;
  for (HandleWeight& each : std::span(weights).subspan(1)) {
    each.weight = rounded(each.weight / total, 3);
    left -= each.weight;
  }
  weights[0].weight = rounded(left, 3);
  std::erase_if(weights, [](const HandleWeight& each) { return each.weight <= 0; });
  return weights;
}

}  // namespace

float mobility_at(const Body& body, Vec2 point) {
  float mobility = 1;
  for (const Segment& cut : body.cuts) {
    // The mesh runs on beyond each end of the cut, and a long way where the outline is shallow.
    const Vec2 beyond = normalized(cut.to - cut.from) * (0.1F * body.size);
    const float away = distance(Segment{cut.from - beyond, cut.to + beyond}, point) - 8;
    mobility = std::min(mobility, smooth_ramp(away, 0, 0.3F * body.size));
  }
  return mobility;
}

float weight_of(const VertexWeights& weights, int bone) {
  const auto found = std::ranges::find(weights, bone, &HandleWeight::handle);
  return found == weights.end() ? 0 : found->weight;
}

WeightSums weights_near(Vec2 point, const Guide& guide, std::size_t piece) {
  const std::vector<Triangle>& triangles = guide.triangles[piece];
  const Triangle* nearest = triangles.data();
  TrianglePoint found = {.distance = std::numeric_limits<float>::infinity()};
  for (const Triangle& triangle : triangles) {
    const TrianglePoint candidate = nearest_on(corners_of(guide.mesh.vertices, triangle), point);
    if (candidate.distance < found.distance) {
      found = candidate;
      nearest = &triangle;
    }
    if (found.distance == 0) {
      break;
    }
  }
  WeightSums sums;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    for (const auto& [bone, weight] : guide.weights[(*nearest)[corner]]) {
      sums[bone] += weight * found.shares[corner];
    }
  }
  return sums;
}

WeightSums blended(WeightSums from, const WeightSums& to, float fraction) {
  for (auto& [bone, weight] : from) {
    weight *= 1 - fraction;
  }
  for (const auto& [bone, weight] : to) {
    from[bone] += weight * fraction;
  }
  return from;
}

VertexWeights settled(const WeightSums& sums, float mobility) {
  return strongest(blended({{root_bone, 1}}, sums, mobility));
}

Guide solve_body(const Body& body, const Silhouette& silhouette, std::span<const Piece> pieces) {
  Guide guide = {mesh_cells(guide_cells(silhouette, pieces), body, silhouette, 0.5F)};
  guide.weights = compute_weights(guide.mesh, make_handles(body, guide.mesh));
  for (const Piece& piece : pieces) {
    guide.triangles.push_back(triangles_for(piece, guide.mesh, silhouette));
  }
  return guide;
}

Guide solve_limb(const Body& body, const Limb& limb, TriangleMesh mesh) {
  std::vector<Handle> handles(body.bones.size());
  for (const int bone : limb.bones) {
    handles[bone].segments = body.bones[bone].holds;
  }
  const BodyBone& upper = body.bones[limb.bones.front()];
  handles[limb.bones.front()].segments = {
      {mix(upper.span.from, upper.span.to, 0.15F), upper.span.to}};
  // The top of a shoulder stays with the chest, and that of a thigh with the hips.
  const auto along = [&](Vec2 vertex) {
    return dot(vertex - upper.span.from, normalized(upper.span.to - upper.span.from));
  };
  const float radius = limb.clearing->radius;
  const Vec2 highest = upper.span.from - normalized(upper.span.to - upper.span.from) * radius;
  const Vec2 top =
      std::ranges::min(mesh.vertices, {}, [&](Vec2 at) { return distance(at, highest); });
  for (std::uint32_t i = 0; i < mesh.vertices.size(); ++i) {
    const Vec2 vertex = mesh.vertices[i];
    if (along(vertex) <= std::max(along(top), -0.4F * radius) &&
        distance(vertex, top) < 3 * radius) {
      handles[upper.parent].pinned.push_back(i);
    } else if (along(vertex) > 1.2F * radius &&
               along(vertex) < along(upper.span.to) - 1.5F * radius &&
               distance(upper.span, vertex) < 2 * radius) {
      handles[limb.bones.front()].pinned.push_back(i);  // or it would bend like rubber
    }
  }
  Guide guide = {std::move(mesh)};
  guide.weights = compute_weights(guide.mesh, handles);
  guide.triangles = {guide.mesh.triangles};
  return guide;
}

}  // namespace pliant
