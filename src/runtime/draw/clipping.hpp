// Cuts triangles to a mask of any shape: concave, with holes, or crossing itself.
//
// A triangle is split along each of the mask's edges that runs through it, and so are the pieces.
// What is left is convex, and lies wholly inside or outside. The mask needs no triangulation, so it
// may deform freely, and most triangles are not cut at all.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/math.hpp>

namespace pliant {

struct ClipCorner {
  Vec2 position;
  Vec2 uv;
};

// By the even-odd rule. `edges` has two indices of `points` for each edge, in any order.
bool outline_contains(std::span<const Vec2> points, std::span<const std::uint32_t> edges,
                      Vec2 point);

class Clipper {
 public:
  explicit Clipper(std::size_t max_edges = 0);

  // The arguments are as outline_contains()'s, and are copied.
  void set_mask(std::span<const Vec2> points, std::span<const std::uint32_t> edges);

  void start(const std::array<ClipCorner, 3>& triangle);

  // A convex polygon of the triangle that lies inside the mask; empty once there are no more. It
  // holds until the next call.
  std::span<const ClipCorner> next_piece();

  // False while the only piece is the triangle itself.
  bool has_cut() const { return has_cut_; }

 private:
  struct MaskEdge {
    Vec2 from;
    Vec2 to;
  };

  // The pieces are a stack, and so are their corners.
  struct Piece {
    std::size_t first_corner = 0;
    std::size_t next_edge = 0;  // of `near_`
  };

  bool runs_through_top(const MaskEdge& edge) const;
  void split_top(const MaskEdge& edge);
  bool top_is_inside() const;

  std::vector<MaskEdge> edges_;
  Bounds bounds_;
  std::vector<MaskEdge> near_;  // the edges that may touch the triangle
  std::vector<Piece> pieces_;
  std::vector<ClipCorner> corners_;
  std::size_t corners_to_keep_ = 0;
  bool has_cut_ = false;
};

}  // namespace pliant
