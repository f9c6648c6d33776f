// Meshes for the pieces, and their weights.
#pragma once

#include <span>
#include <vector>

#include "geometry/weights.hpp"
#include "rigger/builder/pieces.hpp"

namespace pliant {

// The handles are the body's bones.
using VertexWeights = std::vector<HandleWeight>;

struct Skin {
  TriangleMesh mesh;  // in the picture's pixels
  std::vector<VertexWeights> weights;
};

// A skin for each piece. Weights are solved once, for the whole figure, so both sides of a seam
// move as one. Where the figure is cut off, the root alone holds it.
std::vector<Skin> make_skins(const Body& body, const Silhouette& silhouette,
                             std::span<const Piece> pieces);

// 0 on a cut, rising to 1 well away from every cut.
float mobility_at(const Body& body, Vec2 point);

float weight_of(const VertexWeights& weights, int bone);

}  // namespace pliant
