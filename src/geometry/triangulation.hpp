// A constrained Delaunay triangulation that can take more points.
#pragma once

#include <vector>

#include "geometry/grid_point.hpp"

namespace pliant {

// Triangle t owns the edges 3t, 3t + 1 and 3t + 2, which run clockwise around it. Adding a point
// rewrites the triangles near it, so an edge's number says nothing about it afterwards.
class Triangulation {
 public:
  static constexpr int none = -1;

  // Fills the inside of loops that touch neither themselves nor each other.
  explicit Triangulation(const std::vector<Loop>& loops);

  const std::vector<GridPoint>& points() const { return points_; }
  int edge_count() const { return static_cast<int>(starts_.size()); }

  static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static int previous(int edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

  // The same edge in the triangle on its other side; `none` on the outline.
  int twin(int edge) const { return twins_[edge]; }

  // The index of the point at which an edge starts.
  int start(int edge) const { return starts_[edge]; }

  GridPoint from(int edge) const { return points_[starts_[edge]]; }
  GridPoint to(int edge) const { return from(next(edge)); }
  GridPoint apex(int edge) const { return from(previous(edge)); }

  // These add a point, and return an edge of each triangle that has changed.

  // The point lies in the triangle of `edge` or on one of its sides, but on no corner.
  std::vector<int> split_triangle(int edge, GridPoint point);
  // The point lies on the edge, or just outside it if that is part of the outline.
  std::vector<int> split_edge(int edge, GridPoint point);

 private:
  // An edge as seen from outside its triangle, which stays valid while that is rewritten.
  struct Side {
    int start = 0;
    int twin = none;
  };

  Side side(int edge) const { return {starts_[edge], twins_[edge]}; }
  int new_triangle();
  void set_edge(int edge, Side side);
  std::vector<int> add_fan(GridPoint point, const std::vector<Side>& rim, std::vector<int> reused);
  void flip(int edge);
  std::vector<int> restore_delaunay(std::vector<int> suspects);

  int locate(GridPoint point, int edge) const;
  int find_edge(int start, int end) const;
  void force_edge(int start, int end);
  void keep_inside(const std::vector<int>& outline);

  std::vector<GridPoint> points_;
  std::vector<int> starts_;
  std::vector<int> twins_;
  std::vector<int> leaving_;  // for each point, an edge that starts there
};

}  // namespace pliant
