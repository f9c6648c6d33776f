// Finding the place on a mesh that is nearest to a point.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/triangle.hpp"

namespace pliant::edit {

struct MeshPlace {
  std::size_t triangle = 0;
  Triangle corners = {};
  std::array<float, 3> shares = {};  // barycentric
  float distance = 0;

  // Of a value that each vertex has.
  Vec2 mix_of(std::span<const Vec2> values) const {
    return point_in(corners_of(values, corners), shares);
  }
};

// It is quickest for points that follow each other closely.
class MeshLocator {
 public:
  // Without triangles, it finds places on the sides of the polygon. There must be vertices, and
  // they must outlive it.
  MeshLocator(std::span<const Vec2> vertices, std::vector<Triangle> triangles);

  MeshPlace nearest(Vec2 point);

 private:
  MeshPlace place_on(std::size_t triangle, Vec2 point) const;
  void search(std::size_t node, Vec2 point, MeshPlace& best) const;

  std::span<const Vec2> vertices_;
  std::vector<Triangle> triangles_;
  // A binary tree, in which node n is around nodes 2n and 2n + 1. The second half is the triangles.
  std::vector<Bounds> bounds_;
  std::size_t last_found_ = 0;
};

}  // namespace pliant::edit
