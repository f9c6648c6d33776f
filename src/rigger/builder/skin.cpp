#include "rigger/builder/skin.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>

#include "geometry/triangle.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

constexpr std::size_t max_influences = 4;

// A place that bends, and needs short edges.
struct Hinge {
  Segment where;
  float edge = 0;
};

std::vector<Hinge> find_hinges(const Body& body) {
  std::vector<Hinge> hinges;
  for (const Limb& limb : body.limbs) {
    if (!limb.clearing) {
      continue;
    }
    const float edge = std::max(0.5F * limb.clearing->radius, body.size / 60);
    hinges.push_back({limb.clearing->seam, edge});
    for (const int bone : limb.bones) {
      const Vec2 joint = body.bones[bone].span.from;
      hinges.push_back({{joint, joint}, edge});
    }
  }
  if (body.head) {
    const float edge = std::max(length(body.head->y_axis) / 4.5F, body.size / 40);
    hinges.push_back({{*body.head * Vec2{0, -0.3F}, *body.head * Vec2{0, 1.2F}}, edge});
  }
  return hinges;
}

// Meshes cells, and gives the result in the picture's pixels.
TriangleMesh mesh_cells(const Mask& cells, const Body& body, const Silhouette& silhouette,
                        MeshOptions options) {
  constexpr float growth = 0.35F;
  constexpr float shortest_cells = 4;
  const std::vector<Hinge> hinges = find_hinges(body);
  options.edge_length = [&](Vec2 at) {
    const Vec2 point = silhouette.to_picture(at);
    float edge = body.size / 8;
    for (const Hinge& hinge : hinges) {
      const float beyond = std::max(distance(hinge.where, point) - 2 * hinge.edge, 0.0F);
      edge = std::min(edge, hinge.edge + growth * beyond);
    }
    return std::max(edge / silhouette.cell, shortest_cells);
  };

  TriangleMesh mesh = mesh_mask(cells, options);
  // The last cells can overhang the field, so squeeze the last row and column to end on its edge.
  const auto squeezed = [&](float at, int cell_count, int pixels) {
    const int overhang = cell_count * silhouette.cell - pixels;
    return at - ramp(at, cell_count - 1, cell_count) * overhang / silhouette.cell;
  };
  for (Vec2& vertex : mesh.vertices) {
    const Vec2 within = {squeezed(vertex.x, cells.width, silhouette.field.width),
                         squeezed(vertex.y, cells.height, silhouette.field.height)};
    vertex = rounded(silhouette.to_picture(within), 2);
  }
  return mesh;
}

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
  }
  if (body.head) {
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
    const auto [a, b, c] = corners_of(guide.vertices, triangle);
    const Vec2 centre = (a + b + c) / 3;
    const auto is_near = [&](const Segment& seam) { return distance(seam, centre) <= reach; };
    if (silhouette.holds(piece.own, centre) || std::ranges::any_of(piece.seams, is_near)) {
      chosen.push_back(triangle);
    }
  }
  return chosen.empty() ? guide.triangles : chosen;
}

using WeightSums = std::map<int, float>;

WeightSums weights_near(Vec2 point, const Skin& guide, std::span<const Triangle> triangles) {
  const Triangle* nearest = triangles.data();
  TrianglePoint found = {.distance = std::numeric_limits<float>::infinity()};
  for (const Triangle& triangle : triangles) {
    const TrianglePoint candidate = nearest_on(corners_of(guide.mesh.vertices, triangle), point);
    if (candidate.distance < found.distance) {
      found = candidate;
      nearest = &triangle;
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

std::vector<Skin> make_skins(const Body& body, const Silhouette& silhouette,
                             std::span<const Piece> pieces) {
  const float slack = std::clamp(body.size / silhouette.cell / 110, 1.5F, 5.0F);
  Skin guide = {mesh_cells(guide_cells(silhouette, pieces), body, silhouette,
                           {.margin = 0.5F, .slack = slack})};
  guide.weights = compute_weights(guide.mesh, make_handles(body, guide.mesh));

  std::vector<Skin> skins;
  for (const Piece& piece : pieces) {
    const Mask cells = intersection(united(piece.own, piece.underlap), silhouette.visible);
    Skin skin = {mesh_cells(cells, body, silhouette, {.slack = slack})};
    const std::vector<Triangle> triangles = triangles_for(piece, guide.mesh, silhouette);
    for (const Vec2 vertex : skin.mesh.vertices) {
      WeightSums sums = weights_near(vertex, guide, triangles);
      const float mobility = mobility_at(body, vertex);
      for (auto& [bone, weight] : sums) {
        weight *= mobility;
      }
      sums[root_bone] += 1 - mobility;
      skin.weights.push_back(strongest(sums));
    }
    skins.push_back(std::move(skin));
  }
  return skins;
}

}  // namespace pliant
