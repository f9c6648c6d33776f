#include "runtime/draw/clipping.hpp"

#include <algorithm>
#include <limits>

namespace pliant {
namespace {

// A corner this near an edge's line is on it, so that edges in line don't shave off slivers.
constexpr float on_line = 1e-4F;

bool crosses_ray(Vec2 from, Vec2 to, Vec2 point) {
  return (from.y > point.y) != (to.y > point.y) &&
         (cross(to - from, point - from) > 0) == (to.y > from.y);
}

bool overlap(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// A line, and how far points are to its right.
struct CutLine {
  Vec2 from;
  Vec2 along;  // of length 1

  float side(const ClipCorner& corner) const {
    const float distance = cross(along, corner.position - from);
    return std::abs(distance) > on_line ? distance : 0;
  }

  // Always worked out from the same end, so that neighbouring triangles agree on it.
  ClipCorner crossing(ClipCorner a, ClipCorner b) const {
    if (side(a) > 0) {
      std::swap(a, b);
    }
    const float fraction = side(a) / (side(a) - side(b));
    return {mix(a.position, b.position, fraction), mix(a.uv, b.uv, fraction)};
  }
};

}  // namespace

bool outline_contains(std::span<const Vec2> points, std::span<const std::uint32_t> edges,
                      Vec2 point) {
  bool inside = false;
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    inside ^= crosses_ray(points[edges[i]], points[edges[i + 1]], point);
  }
  return inside;
}

Clipper::Clipper(std::size_t max_edges) {
  if (max_edges > 0) {
    edges_.reserve(max_edges);
    near_.reserve(max_edges);
    pieces_.reserve(max_edges + 1);
    // A split adds four corners, and for a moment its halves stand beside the whole.
    corners_.reserve(2 * (4 * max_edges + 3));
  }
}

void Clipper::set_mask(std::span<const Vec2> points, std::span<const std::uint32_t> edges) {
  edges_.clear();
  bounds_ = {};
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    edges_.push_back({points[edges[i]], points[edges[i + 1]]});
    bounds_.include(edges_.back().from);
    bounds_.include(edges_.back().to);
  }
}

void Clipper::start(const std::array<ClipCorner, 3>& triangle) {
  Bounds reach;
  for (const ClipCorner& corner : triangle) {
    reach.include(corner.position);
  }
  pieces_.clear();
  near_.clear();
  corners_.assign(triangle.begin(), triangle.end());
  corners_to_keep_ = corners_.size();
  has_cut_ = false;
  if (!overlap(reach, bounds_)) {
    return;
  }
  pieces_.emplace_back();
  for (const MaskEdge& edge : edges_) {
    Bounds extent;
    extent.include(edge.from);
    extent.include(edge.to);
    if (overlap(reach, extent)) {
      near_.push_back(edge);
    }
  }
}

std::span<const ClipCorner> Clipper::next_piece() {
  while (!pieces_.empty()) {
    corners_.resize(corners_to_keep_);
    while (pieces_.back().next_edge < near_.size()) {
      const MaskEdge& edge = near_[pieces_.back().next_edge++];
      if (runs_through_top(edge)) {
        split_top(edge);
      }
    }
    const bool is_inside = top_is_inside();
    corners_to_keep_ = pieces_.back().first_corner;
    pieces_.pop_back();
    if (is_inside) {
      return std::span(corners_).subspan(corners_to_keep_);
    }
  }
  return {};
}

bool Clipper::runs_through_top(const MaskEdge& edge) const {
  const CutLine line = {edge.from, normalized(edge.to - edge.from)};
  const auto corners = std::span(corners_).subspan(pieces_.back().first_corner);
  bool on_left = false;
  bool on_right = false;
  // The stretch of the edge's line that lies within the piece.
  float enters = std::numeric_limits<float>::infinity();
  float leaves = -enters;
  ClipCorner last = corners.back();
  for (const ClipCorner& corner : corners) {
    const float side = line.side(corner);
    on_left |= side < 0;
    on_right |= side > 0;
    if (side == 0 || side * line.side(last) < 0) {
      const Vec2 point = side == 0 ? corner.position : line.crossing(last, corner).position;
      enters = std::min(enters, dot(point - edge.from, line.along));
      leaves = std::max(leaves, dot(point - edge.from, line.along));
    }
    last = corner;
  }
  return on_left && on_right && leaves > 0 && enters < distance(edge.from, edge.to);
}

void Clipper::split_top(const MaskEdge& edge) {
  const CutLine line = {edge.from, normalized(edge.to - edge.from)};
  const Piece whole = pieces_.back();
  const std::size_t end = corners_.size();
  const auto append_half = [&](float sign) {
    for (std::size_t i = whole.first_corner; i < end; ++i) {
      const ClipCorner corner = corners_[i];
      const ClipCorner next = corners_[i + 1 < end ? i + 1 : whole.first_corner];
      if (line.side(corner) * sign >= 0) {
        corners_.push_back(corner);
      }
      if (line.side(corner) * line.side(next) < 0) {
        corners_.push_back(line.crossing(corner, next));
      }
    }
  };
  append_half(-1);
  const std::size_t first_half = corners_.size() - end;
  append_half(1);
  corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(whole.first_corner),
                 corners_.begin() + static_cast<std::ptrdiff_t>(end));
  pieces_.push_back({whole.first_corner + first_half, whole.next_edge});
  has_cut_ = true;
}

bool Clipper::top_is_inside() const {
  const auto corners = std::span(corners_).subspan(pieces_.back().first_corner);
  Vec2 middle;
  for (const ClipCorner& corner : corners) {
    middle += corner.position / static_cast<float>(corners.size());
  }
  bool inside = false;
  for (const MaskEdge& edge : edges_) {
    inside ^= crosses_ray(edge.from, edge.to, middle);
  }
  return inside;
}

}  // namespace pliant
