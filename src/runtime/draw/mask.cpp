// Prepares a posed mask for cutting.
#include <limits>

#include "runtime/draw/cutting.hpp"

namespace pliant {
namespace {

constexpr std::size_t groups_for(std::size_t edges) {
  return (edges + MaskEdges::size - 1) / MaskEdges::size;
}

}  // namespace

Mask prepare_mask(const Vec2* points, std::span<const std::uint32_t> edges, Scratch scratch) {
  const std::size_t count = edges.size() / 2;
  const std::span<MaskEdges> groups = scratch.take<MaskEdges>(groups_for(count));
  if (!groups.empty()) {
    groups.back() = {};
    groups.back().top.fill(std::numeric_limits<float>::infinity());
  }
  Bounds bounds;
  for (std::size_t edge = 0; edge < count; ++edge) {
    const Vec2 from = points[edges[2 * edge]];
    const Vec2 to = points[edges[2 * edge + 1]];
    const Vec2 along = normalized(to - from);
    MaskEdges& group = groups[edge / MaskEdges::size];
    const std::size_t lane = edge % MaskEdges::size;
    group.left[lane] = std::min(from.x, to.x);
    group.right[lane] = std::max(from.x, to.x);
    group.top[lane] = std::min(from.y, to.y);
    group.bottom[lane] = std::max(from.y, to.y);
    group.from_x[lane] = from.x;
    group.from_y[lane] = from.y;
    group.along_x[lane] = along.x;
    group.along_y[lane] = along.y;
    group.length[lane] = distance(from, to);
    group.run[lane] = (to.x - from.x) / (to.y - from.y);
    bounds.include(from);
    bounds.include(to);
  }
  return {groups, bounds, scratch};
}

std::size_t scratch_for_mask(std::size_t edges) {
  const std::size_t lanes = groups_for(edges) * MaskEdges::size;
  return Scratch::size_of<MaskEdges>(groups_for(edges)) + Scratch::size_of<CutLine>(lanes) +
         Scratch::size_of<float>(most_corners(lanes)) +
         2 * Scratch::size_of<ClipCorner>(most_corners(lanes)) +
         Scratch::size_of<ClipCorner>(most_waiting_corners(lanes)) +
         Scratch::size_of<WaitingPiece>(lanes);
}

bool outline_contains(std::span<const Vec2> points, std::span<const std::uint32_t> edges,
                      Vec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    const Vec2 from = points[edges[i]];
    const Vec2 to = points[edges[i + 1]];
    inside ^= (from.y > point.y) != (to.y > point.y) &&
              (cross(to - from, point - from) > 0) == (to.y > from.y);
  }
  return inside;
}

}  // namespace pliant
