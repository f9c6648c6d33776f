#include "geometry/mesher.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include <pliant/error.hpp>

#include "geometry/grid_point.hpp"
#include "geometry/triangulation.hpp"
#include "shapes.hpp"

namespace pliant {
namespace {

using Edge = std::pair<std::uint32_t, std::uint32_t>;

GridPoint on_grid(Vec2 point) {
  return {std::llround(point.x * grid_steps_per_pixel),
          std::llround(point.y * grid_steps_per_pixel)};
}

// Each directed edge, with the third corner of its triangle.
std::map<Edge, std::uint32_t> edges_of(const TriangleMesh& mesh) {
  std::map<Edge, std::uint32_t> edges;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      const Edge edge = {triangle[i], triangle[(i + 1) % 3]};
      EXPECT_TRUE(edges.emplace(edge, triangle[(i + 2) % 3]).second) << "an edge is used twice";
    }
  }
  return edges;
}

std::vector<Segment> boundary_of(const TriangleMesh& mesh) {
  const auto edges = edges_of(mesh);
  std::vector<Segment> boundary;
  for (const auto& [edge, apex] : edges) {
    if (!edges.contains({edge.second, edge.first})) {
      boundary.push_back({mesh.vertices[edge.first], mesh.vertices[edge.second]});
    }
  }
  return boundary;
}

// How many triangles lie over each pixel's centre. A centre on an edge counts for one side only.
Plane<int> layers_of(const TriangleMesh& mesh, const Mask& mask) {
  const auto is_right_of = [](Vec2 from, Vec2 to, Vec2 point) {
    const std::int64_t side = turn(on_grid(from), on_grid(to), on_grid(point));
    return side > 0 || (side == 0 && std::pair(from.y, from.x) < std::pair(to.y, to.x));
  };
  Plane<int> layers(mask.width, mask.height);
  for (const Triangle& triangle : mesh.triangles) {
    const Vec2 a = mesh.vertices[triangle[0]];
    const Vec2 b = mesh.vertices[triangle[1]];
    const Vec2 c = mesh.vertices[triangle[2]];
    for (int y = static_cast<int>(std::min({a.y, b.y, c.y})); y < std::max({a.y, b.y, c.y}); ++y) {
      for (int x = static_cast<int>(std::min({a.x, b.x, c.x})); x < std::max({a.x, b.x, c.x});
           ++x) {
        const Vec2 centre = pixel_centre(x, y);
        if (is_right_of(a, b, centre) && is_right_of(b, c, centre) && is_right_of(c, a, centre)) {
          ++layers.at(x, y);
        }
      }
    }
  }
  return layers;
}

void expect_constrained_delaunay(const TriangleMesh& mesh) {
  const auto point = [&](std::uint32_t vertex) { return on_grid(mesh.vertices[vertex]); };
  const auto edges = edges_of(mesh);
  std::set<std::pair<float, float>> places;
  for (const auto& [edge, apex] : edges) {
    const Vec2 from = mesh.vertices[edge.first];
    places.emplace(from.x, from.y);
    ASSERT_GT(cross(mesh.vertices[edge.second] - from, mesh.vertices[apex] - from), 0);
    const auto twin = edges.find({edge.second, edge.first});
    ASSERT_FALSE(twin != edges.end() && in_circle(point(edge.first), point(edge.second),
                                                  point(apex), point(twin->second)));
  }
  EXPECT_EQ(places.size(), mesh.vertices.size()) << "a vertex is unused or doubled";
}

void expect_covered_once(const TriangleMesh& mesh, const Mask& mask) {
  for (const Vec2 vertex : mesh.vertices) {
    ASSERT_TRUE(vertex.x >= 0 && vertex.y >= 0 && vertex.x <= mask.width &&
                vertex.y <= mask.height);
  }
  const Plane<int> layers = layers_of(mesh, mask);
  for (std::size_t i = 0; i < mask.values.size(); ++i) {
    ASSERT_LE(layers.values[i], 1);
    ASSERT_TRUE(mask.values[i] == 0 || layers.values[i] == 1);
  }
}

bool is_on_frame(const Segment& edge, const Mask& mask) {
  const auto [from, to] = edge;
  return (from.x == to.x && (from.x == 0 || from.x == mask.width)) ||
         (from.y == to.y && (from.y == 0 || from.y == mask.height));
}

// The distance to the nearest corner of a mask's pixel, which is as near as a line gets to it.
float clearance(const Segment& edge, const Mask& mask) {
  float nearest = 1e9F;
  for (int y = 0; y <= mask.height; ++y) {
    for (int x = 0; x <= mask.width; ++x) {
      if ((mask.at_or(x, y) | mask.at_or(x - 1, y) | mask.at_or(x, y - 1) |
           mask.at_or(x - 1, y - 1)) != 0) {
        nearest = std::min(nearest, distance(edge, in_pixels(pixel_corner(x, y))));
      }
    }
  }
  return nearest;
}

void expect_outline_in_its_band(const TriangleMesh& mesh, const Mask& mask,
                                const MeshOptions& options) {
  const std::vector<Segment> boundary = boundary_of(mesh);
  for (const Segment& edge : boundary) {
    ASSERT_TRUE(is_on_frame(edge, mask) || clearance(edge, mask) > options.margin - 1e-3F);
    // The margin is traced in whole pixels, and a filled hole or pinch may add a little more.
    ASSERT_LT(clearance({edge.from, edge.from}, mask), options.margin + options.slack + 3);
    for (const Segment& other : boundary) {
      ASSERT_FALSE(segments_cross(on_grid(edge.from), on_grid(edge.to), on_grid(other.from),
                                  on_grid(other.to)));
    }
  }
}

void expect_edges_within_field(const TriangleMesh& mesh, const MeshOptions& options) {
  for (const auto& [edge, apex] : edges_of(mesh)) {
    const Vec2 from = mesh.vertices[edge.first];
    const Vec2 to = mesh.vertices[edge.second];
    ASSERT_LE(distance(from, to), options.edge_length(mix(from, to, 0.5F)) + 1e-3F);
  }
}

TriangleMesh checked_mesh(const Mask& mask, const MeshOptions& options = {}) {
  TriangleMesh mesh = mesh_mask(mask, options);
  expect_constrained_delaunay(mesh);
  expect_covered_once(mesh, mask);
  expect_outline_in_its_band(mesh, mask, options);
  expect_edges_within_field(mesh, options);
  return mesh;
}

Mask ring() {
  Mask mask(300, 300);
  stroke(mask, {{150, 150}, {150, 150}}, 140, 255);
  stroke(mask, {{150, 150}, {150, 150}}, 60, 0);
  return mask;
}

TEST(Mesher, RandomMasksGetSoundMeshes) {
  for (int seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Mask mask = random_mask(random);
    const auto finest = static_cast<float>(4 + random() % 40);
    checked_mesh(mask, {.margin = static_cast<float>(random() % 7) / 2,
                        .slack = static_cast<float>(random() % 12),
                        .edge_length = [=](Vec2 point) { return finest + point.x / 5; }});
  }
}

TEST(Mesher, AnEmptyMaskGetsAnEmptyMesh) {
  EXPECT_TRUE(mesh_mask(Mask()).vertices.empty());
  EXPECT_TRUE(mesh_mask(Mask(20, 10)).vertices.empty());
}

TEST(Mesher, DegenerateMasksAreCovered) {
  Mask checkerboard(41, 30);
  for (std::size_t i = 0; i < checkerboard.values.size(); i += 2) {
    checkerboard.values[i] = 255;
  }
  for (const Mask& mask : {Mask(1, 1, 255), Mask(300, 1, 255), Mask(1, 300, 255), checkerboard,
                           boxes(20, 20, {{9, 9, 1, 1}}), boxes(200, 20, {{0, 9, 200, 1}}),
                           boxes(20, 20, {{0, 0, 10, 10}, {10, 10, 10, 10}})}) {
    checked_mesh(mask);
    checked_mesh(mask, {.margin = 0, .slack = 0});
  }
}

TEST(Mesher, AFullMaskIsItsRectangle) {
  const TriangleMesh mesh = checked_mesh(Mask(30, 20, 255));
  EXPECT_EQ(mesh.vertices.size(), 4U);
  EXPECT_EQ(mesh.triangles.size(), 2U);
}

TEST(Mesher, ARingKeepsItsHoleAndGetsGoodAngles) {
  const TriangleMesh mesh = checked_mesh(ring(), with_edge_length(20));
  EXPECT_EQ(layers_of(mesh, ring()).at(150, 150), 0);
  EXPECT_EQ(mesh.triangles.size() + boundary_of(mesh).size(), 2 * mesh.vertices.size());
  EXPECT_LT(mesh.vertices.size(), 420U);  // 180 if every edge had the full length
  for (const auto& [edge, apex] : edges_of(mesh)) {
    const Vec2 first = mesh.vertices[edge.first] - mesh.vertices[apex];
    const Vec2 second = mesh.vertices[edge.second] - mesh.vertices[apex];
    EXPECT_GT(angle_of({dot(first, second), cross(first, second)}), 21.9F);
  }
}

TEST(Mesher, MoreSlackTakesFewerVertices) {
  const auto corners = [](float slack) {
    return boundary_of(mesh_mask(ring(), {2, slack, [](Vec2) { return 1000.0F; }})).size();
  };
  EXPECT_LT(corners(8), corners(2));
  EXPECT_LT(corners(4), 40U);
}

TEST(Mesher, ACutAtTheFrameIsAStraightEdge) {
  Mask mask(200, 100);
  stroke(mask, {{100, 90}, {100, 90}}, 70, 255);
  Bounds cut;
  float cut_length = 0;
  for (const Segment& edge : boundary_of(checked_mesh(mask))) {
    if (edge.from.y == 100 && edge.to.y == 100) {
      cut.include(edge.from);
      cut.include(edge.to);
      cut_length += distance(edge.from, edge.to);
    }
  }
  EXPECT_LE(cut.min.x, 29);
  EXPECT_GE(cut.max.x, 171);
  EXPECT_FLOAT_EQ(cut_length, cut.size().x);
}

TEST(Mesher, ANarrowGapStaysOpenWhateverTheSlack) {
  for (const float slack : {1.0F, 4.0F, 30.0F}) {
    for (const float degrees : {0.0F, 10.0F, 30.0F, 45.0F, 77.0F}) {
      Mask mask = boxes(260, 260, {{10, 10, 240, 240}});
      const Vec2 end = {60, 60};
      const Vec2 along = direction(degrees);
      stroke(mask, {end, end + along * 400}, 4, 0);
      const std::vector<Segment> boundary = boundary_of(checked_mesh(mask, {.slack = slack}));
      for (const float depth : {slack + 10, 100.0F, 180.0F}) {
        const GridPoint left = on_grid(end + along * depth - perpendicular(along) * 6);
        const GridPoint right = on_grid(end + along * depth + perpendicular(along) * 6);
        const auto is_crossed = [&](const Segment& edge) {
          return segments_cross(left, right, on_grid(edge.from), on_grid(edge.to));
        };
        EXPECT_EQ(std::ranges::count_if(boundary, is_crossed), 2) << slack << ", " << degrees;
      }
    }
  }
}

TEST(Mesher, NoiseAndTinyLengthsTakeABoundedNumberOfVertices) {
  std::mt19937 random(1);
  Mask noise(700, 700);
  for (int i = 0; i < 4000; ++i) {
    noise.values[random() % noise.values.size()] = 255;
  }
  for (const float length : {48.0F, 0.0F, std::numeric_limits<float>::quiet_NaN()}) {
    const TriangleMesh mesh = mesh_mask(noise, with_edge_length(length));
    EXPECT_LE(mesh.vertices.size(), 16'000U);
    expect_constrained_delaunay(mesh);
    expect_covered_once(mesh, noise);
  }
}

TEST(Mesher, NeighboursInTheListLieClose) {
  const TriangleMesh mesh = mesh_mask(ring(), with_edge_length(12));
  float path = 0;
  for (std::size_t i = 1; i < mesh.vertices.size(); ++i) {
    path += distance(mesh.vertices[i - 1], mesh.vertices[i]);
  }
  EXPECT_LT(path / mesh.vertices.size(), 12);
}

TEST(Mesher, RefusesANegativeMargin) { EXPECT_THROW(mesh_mask(ring(), {.margin = -1}), Error); }

TEST(Triangulation, FillsLoopsOfCocircularAndCollinearPoints) {
  Loop square;
  Loop hole;
  for (int side = 0; side < 4; ++side) {
    const Vec2 out = direction(90.0F * side);
    const auto place = [&](Vec2 p) {
      return on_grid(Vec2{10, 10} + out * p.x + perpendicular(out) * p.y);
    };
    for (int along = -8; along < 8; ++along) {
      square.push_back(place({8, static_cast<float>(along)}));
    }
    hole.insert(hole.begin(), {place({3, 4}), place({4, 3}), place({5, 0})});
  }
  const Triangulation mesh({square, hole});
  std::int64_t doubled_area = 0;
  for (int edge = 0; edge < mesh.edge_count(); edge += 3) {
    ASSERT_GT(turn(mesh.from(edge), mesh.to(edge), mesh.apex(edge)), 0);
    doubled_area += turn(mesh.from(edge), mesh.to(edge), mesh.apex(edge));
  }
  EXPECT_EQ(mesh.edge_count(), 3 * (64 + 12));
  EXPECT_EQ(doubled_area, 2 * (16 * 16 - 74) * grid_steps_per_pixel * grid_steps_per_pixel);
}

}  // namespace
}  // namespace pliant
