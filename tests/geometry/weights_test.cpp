#include "geometry/weights.hpp"

#include <gtest/gtest.h>

#include <pliant/error.hpp>

#include "shapes.hpp"

namespace pliant {
namespace {

Handle bone(Vec2 from, Vec2 to) { return {.segments = {{from, to}}}; }

// Each vertex's weight for every handle, once checked for what all weights must be.
std::vector<std::vector<float>> checked_weights(const TriangleMesh& mesh,
                                                const std::vector<Handle>& handles) {
  std::vector<std::vector<float>> table;
  for (const std::vector<HandleWeight>& influences : compute_weights(mesh, handles)) {
    EXPECT_LE(influences.size(), 4U);
    EXPECT_TRUE(std::ranges::is_sorted(influences, std::greater(), &HandleWeight::weight));
    std::vector<float>& row = table.emplace_back(handles.size());
    float sum = 0;
    for (const auto [handle, weight] : influences) {
      EXPECT_GE(weight, 0.005F);
      row.at(handle) = weight;
      sum += weight;
    }
    EXPECT_NEAR(sum, 1, 1e-5F);
  }
  EXPECT_EQ(table.size(), mesh.vertices.size());
  return table;
}

// 400 by 60 pixels, with its elbow in the middle.
TriangleMesh limb(float edge_length = 12) {
  return mesh_mask(Mask(400, 60, 255), with_edge_length(edge_length));
}

constexpr Vec2 elbow = {200, 30};

std::vector<Handle> limb_bones() { return {bone({10, 30}, elbow), bone(elbow, {390, 30})}; }

TEST(Weights, RiseEvenlyAlongALimbAndAreRigidAwayFromTheJoint) {
  for (const float edge_length : {8.0F, 16.0F, 30.0F}) {
    const TriangleMesh mesh = limb(edge_length);
    const auto weights = checked_weights(mesh, limb_bones());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const float past = mesh.vertices[i].x - elbow.x;
      if (std::abs(past) > 80) {
        EXPECT_EQ(weights[i][1], past > 0 ? 1 : 0);
      }
      for (std::size_t j = 0; j < weights.size(); ++j) {
        const float other_past = mesh.vertices[j].x - elbow.x;
        ASSERT_TRUE(other_past < past + 8 || weights[j][1] >= weights[i][1]) << edge_length;
        if (std::abs(past + other_past) < 0.5F) {
          ASSERT_NEAR(weights[i][1], weights[j][0], 0.05F) << "not symmetric at " << past;
        }
      }
    }
  }
}

TEST(Weights, AJointBendsAtARightAngleWithoutFolding) {
  const TriangleMesh mesh = limb();
  const auto weights = checked_weights(mesh, limb_bones());
  const auto bent = [&](std::uint32_t vertex) {
    const Vec2 rest = mesh.vertices[vertex];
    return mix(rest, elbow + perpendicular(rest - elbow), weights[vertex][1]);
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    EXPECT_GT(cross(bent(b) - bent(a), bent(c) - bent(a)), 0);
  }
}

TEST(Weights, ANeckBendsAndTheHeadAboveItDoesNot) {
  const TriangleMesh mesh =
      mesh_mask(boxes(300, 420, {{0, 0, 300, 300}, {130, 300, 40, 120}}), with_edge_length(16));
  const auto weights =
      checked_weights(mesh, {bone({150, 410}, {150, 320}), bone({150, 320}, {150, 20})});
  for (std::size_t i = 0; i < weights.size(); ++i) {
    EXPECT_TRUE(mesh.vertices[i].y > 250 || weights[i][1] > 0.9F);
  }
}

TEST(Weights, PinsAreExactAndWinOverSegments) {
  const TriangleMesh mesh = limb();
  std::vector<Handle> handles = {bone({10, 30}, {390, 30}), {}};
  for (std::uint32_t i = 0; i < mesh.vertices.size(); ++i) {
    if (mesh.vertices[i].x > 300) {
      handles[1].pinned.push_back(i);
    }
  }
  const auto weights = checked_weights(mesh, handles);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const float x = mesh.vertices[i].x;
    EXPECT_TRUE(x <= 300 || weights[i][1] == 1);
    EXPECT_TRUE(x >= 200 || weights[i][0] == 1);
    EXPECT_TRUE(x <= 285 || weights[i][1] > 0.5F) << "a step beside the pins";
  }
}

TEST(Weights, NothingCrossesAGap) {
  const Mask shape = boxes(140, 320, {{10, 10, 30, 300}, {48, 10, 80, 300}, {10, 280, 118, 30}});
  const TriangleMesh mesh = mesh_mask(shape, with_edge_length(14));
  const auto weights =
      checked_weights(mesh, {bone({36, 20}, {36, 260}), bone({120, 20}, {120, 260})});
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (mesh.vertices[i].y < 180) {
      EXPECT_NEAR(weights[i][0], mesh.vertices[i].x < 44 ? 1 : 0, 0.01F);
    }
  }
}

TEST(Weights, AnUntouchedIslandMovesRigidlyWithItsNeighbour) {
  const TriangleMesh mesh =
      mesh_mask(boxes(400, 140, {{0, 0, 400, 60}, {190, 80, 20, 50}}), with_edge_length(12));
  const auto weights = checked_weights(mesh, limb_bones());
  const auto is_on_island = [](Vec2 vertex) { return vertex.y > 70; };
  const auto first = std::ranges::find_if(mesh.vertices, is_on_island) - mesh.vertices.begin();
  EXPECT_NEAR(weights[first][0], 0.5F, 0.3F);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    EXPECT_TRUE(!is_on_island(mesh.vertices[i]) || weights[i] == weights[first]);
  }
}

TEST(Weights, AHandleOffTheMeshGetsNothingUnlessAllAre) {
  const Handle near = bone({0, 70}, {400, 70});
  const Handle far = bone({0, -50}, {400, -50});
  for (const auto& row : checked_weights(limb(), {near, bone({-900, 30}, {5, 30})})) {
    EXPECT_EQ(row[1], 1);
  }
  for (const auto& row : checked_weights(limb(), {far, {}, near})) {
    EXPECT_EQ(row[2], 1);
  }
}

TEST(Weights, AHandleOfNoLengthHoldsItsPlace) {
  const TriangleMesh mesh = limb();
  const auto weights =
      checked_weights(mesh, {bone({10, 30}, {150, 30}), bone({300, 30}, {300, 30})});
  for (std::size_t i = 0; i < weights.size(); ++i) {
    EXPECT_TRUE(mesh.vertices[i].x < 300 || weights[i][1] > 0.95F);
  }
}

TEST(Weights, HandlesThatMeetAtAPointEachHoldTheirOwnSector) {
  constexpr int spokes = 6;
  constexpr Vec2 hub = {150, 150};
  std::vector<Handle> handles(spokes);
  for (int i = 0; i < spokes; ++i) {
    handles[i] = bone(hub, hub + direction(360.0F * i / spokes) * 140);
  }
  const TriangleMesh mesh = mesh_mask(Mask(300, 300, 255), with_edge_length(10));
  const auto weights = checked_weights(mesh, handles);
  for (const auto& [a, b, c] : mesh.triangles) {
    for (int i = 0; i < spokes && distance(mesh.vertices[a], hub) > 30; ++i) {
      EXPECT_NEAR(weights[a][i], weights[b][i], 0.3F);
      const bool is_at_tip =
          distance(mesh.vertices[a], hub + direction(360.0F * i / spokes) * 120) < 10;
      EXPECT_TRUE(!is_at_tip || weights[a][i] > 0.9F);
    }
  }
}

TEST(Weights, AreSoundForRandomShapesAndHandles) {
  for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Mask mask = random_mask(random);
    const TriangleMesh mesh = mesh_mask(mask, with_edge_length(8 + random() % 40));
    std::vector<Handle> handles(1 + random() % 9);
    for (Handle& handle : handles) {
      handle.segments = {random_line(mask, random)};
    }
    handles.push_back(handles.front());
    handles.push_back({.pinned = {static_cast<std::uint32_t>(random() % mesh.vertices.size())}});
    EXPECT_EQ(checked_weights(mesh, handles)[handles.back().pinned[0]].back(), 1);
  }
}

TEST(Weights, SurviveFlatTrianglesAndLooseVertices) {
  const TriangleMesh mesh = {{{0, 0}, {10, 0}, {0, 10}, {20, 0}, {50, 50}},
                             {{0, 2, 1}, {0, 1, 3}, {2, 2, 2}}};
  for (const auto& row : checked_weights(mesh, {bone({90, 0}, {99, 0}), bone({0, 0}, {10, 0})})) {
    EXPECT_EQ(row[1], 1);
  }
  EXPECT_TRUE(checked_weights({}, limb_bones()).empty());
}

TEST(Weights, RefuseHandlesThatMeanNothing) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THROW(checked_weights(limb(), {Handle{}}), Error);
  EXPECT_THROW(checked_weights(limb(), {bone({nan, 0}, {})}), Error);
  EXPECT_THROW(checked_weights(limb(), {Handle{.pinned = {100'000}}}), Error);
}

}  // namespace
}  // namespace pliant
