#include "edit/mesh/locator.hpp"

#include <bit>
#include <utility>

#include "geometry/bounds.hpp"

namespace pliant::edit {

MeshLocator::MeshLocator(std::span<const Vec2> vertices, std::vector<Triangle> triangles)
    : vertices_(vertices), triangles_(std::move(triangles)) {
  if (triangles_.empty()) {
    const auto count = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
      triangles_.push_back({vertex, (vertex + 1) % count, vertex});
    }
  }
  const std::size_t first_leaf = std::bit_ceil(triangles_.size());
  bounds_.resize(2 * first_leaf);
  for (std::size_t i = 0; i < triangles_.size(); ++i) {
    bounds_[first_leaf + i] = bounds_of(corners_of(vertices, triangles_[i]));
  }
  for (std::size_t node = bounds_.size() - 1; node > 1; --node) {
    if (!bounds_[node].empty()) {
      bounds_[node / 2].include(bounds_[node].min);
      bounds_[node / 2].include(bounds_[node].max);
    }
  }
}

MeshPlace MeshLocator::place_on(std::size_t triangle, Vec2 point) const {
  const auto [shares, distance] = nearest_on(corners_of(vertices_, triangles_[triangle]), point);
  return {triangle, triangles_[triangle], shares, distance};
}

void MeshLocator::search(std::size_t node, Vec2 point, MeshPlace& best) const {
  const auto& [min, max] = bounds_[node];
  const float gap = std::max({min.x - point.x, point.x - max.x, min.y - point.y, point.y - max.y});
  const bool may_be_nearer = best.distance > 0 && gap < best.distance;
  if (!may_be_nearer) {
    return;
  }
  if (const std::size_t first_leaf = bounds_.size() / 2; node >= first_leaf) {
    const MeshPlace place = place_on(node - first_leaf, point);
    best = place.distance < best.distance ? place : best;
    return;
  }
  search(2 * node, point, best);
  search(2 * node + 1, point, best);
}

MeshPlace MeshLocator::nearest(Vec2 point) {
  MeshPlace best = place_on(last_found_, point);
  search(1, point, best);
  last_found_ = best.triangle;
  return best;
}

}  // namespace pliant::edit
