#include <gmock/gmock.h>

#include "character/check.hpp"
#include "character/json/sections.hpp"
#include "edit/mesh/net.hpp"
#include "edit/mesh/painted.hpp"
#include "edit/random_edits.hpp"
#include "support/characters.hpp"

namespace pliant::edit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr const char* bent = R"({"clip": "bend"})";

// Of 255. The rasteriser shades each triangle once a pixel, so new edges change a little.
constexpr int unseen_difference = 6;

Applied remesh(Session& session, const char* pattern, float cell, bool all_art = false) {
  return session.apply(
      "remesh",
      JsonObject{{"mesh", 0}, {"pattern", pattern}, {"cell", cell}, {"all_art", all_art}});
}

// One that is away from the outline, with the length of its shortest way to another edge.
std::optional<std::pair<std::uint32_t, float>> inner_vertex(const MeshNet& net, Dice& dice) {
  const auto vertex = static_cast<std::uint32_t>(dice.below(net.points.size()));
  float room = 1000;
  for (const auto& [centre, from, to] : net.fan(vertex)) {
    if (net.is_on_outline({centre, from})) {
      return std::nullopt;
    }
    room = std::min(room, 2 * signed_area(net.corners({centre, from, to})) /
                              distance(net.points[from], net.points[to]));
  }
  return net.fan(vertex).empty() ? std::nullopt : std::optional(std::pair(vertex, room));
}

// On warped art, only adding keeps the picture: any other edit by hand changes how it stretches.
void edit_mesh_by_chance(Session& session, ArmKind kind, Dice& dice) {
  const MeshNet net(shown_vertices(session), session.character().geometries[0].triangles);
  const auto inner = inner_vertex(net, dice);
  const NetEdge edge =
      std::next(net.apexes().begin(), std::ptrdiff_t(dice.below(net.apexes().size())))->first;
  const JsonObject mesh = {{"mesh", 0}};
  const std::size_t choice = dice.below(kind == ArmKind::warped ? 3 : 8);
  if (choice == 0) {
    remesh(session, dice.flip() ? "grid" : "outline", dice.between(7, 60));
  } else if (choice == 1) {
    session.apply("add_vertex",
                  joined(mesh, {{"at", dice.point_in({2, -18, 156, 36})}, {"reach", 1}}));
  } else if (choice == 2) {
    session.apply("relax_edges", mesh);
  } else if (choice == 3) {
    session.apply("flip_edge", joined(mesh, {{"edge", JsonArray{edge[0], edge[1]}}}));
  } else if (choice == 4) {
    session.apply("force_edge",
                  joined(mesh, {{"edge", JsonArray{edge[0], dice.below(net.points.size())}}}));
  } else if (inner && choice == 5) {
    session.apply("remove_vertices", joined(mesh, {{"vertices", JsonArray{inner->first}}}));
  } else if (inner) {
    const Vec2 to =
        net.points[inner->first] + direction(dice.between(0, 360)) * (inner->second * 0.8F);
    session.apply("move_vertices",
                  joined(mesh, {{"vertices", JsonArray{inner->first}}, {"to", JsonArray{to}}}));
  }
}

class RemeshEachKind : public testing::TestWithParam<ArmKind> {};
INSTANTIATE_TEST_SUITE_P(Arms, RemeshEachKind, testing::ValuesIn(arm_kinds));

TEST_P(RemeshEachKind, RandomEditsLeaveTheRestImageAndCarryAllOver) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Session session(painted_arm(GetParam()));
    const Image rest = picture_of(session);
    const Image dressed = picture_of(session, in_coat);
    const Json clips = section_to_json(session.character(), "clips");
    Dice dice(seed);
    int refused = 0;
    for (int i = 0; i < 25; ++i) {
      try {
        edit_mesh_by_chance(session, GetParam(), dice);
      } catch (const Error&) {
        ++refused;
      }
      SCOPED_TRACE(session.editor.history().undo_label);
      ASSERT_LE(largest_difference(picture_of(session), rest), unseen_difference);
      ASSERT_LE(largest_difference(picture_of(session, in_coat), dressed), unseen_difference);
      ASSERT_THAT(check(session.character()), IsEmpty());
      expect_tidy_weights(session.character());
    }
    EXPECT_LT(refused, 12);
    EXPECT_EQ(section_to_json(session.character(), "clips"), clips);
    EXPECT_GT(largest_difference(picture_of(session, bent), rest), 200);
  }
}

// The arm's weights and its bulge are both straight ramps along it.
TEST_P(RemeshEachKind, NewVerticesMoveAsTheArtUnderThemDid) {
  for (const char* pattern : {"grid", "outline"}) {
    Session session(painted_arm(GetParam()));
    remesh(session, pattern, 10);
    const std::vector<Vec2> rest = shown_vertices(session);
    const std::vector<Vec2> posed = shown_vertices(session, bent);
    ASSERT_GT(rest.size(), 50U);
    for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
      const Vec2 bulged = rest[vertex] + Vec2{0, rest[vertex].x / 16};
      const Vec2 turned = to_affine({.x = 80, .rotation = 40}) * (bulged - Vec2{80, 0});
      ASSERT_LT(distance(posed[vertex], mix(bulged, turned, rest[vertex].x / 160)), 0.05F)
          << pattern;
    }
  }
}

TEST(Remesh, AGridHasCellsOfTheSizeAskedFor) {
  Session session(two_bone_arm());
  EXPECT_THAT(remesh(session, "grid", 20).notes, IsEmpty());
  EXPECT_EQ(session.character().geometries[0].vertices.size(), 9U * 3);
  EXPECT_EQ(session.character().geometries[0].triangles.size(), 8U * 2 * 2);
}

TEST(Remesh, MoreDetailFollowsTheArtMoreClosely) {
  const auto area_at = [](float detail) {
    Session session(painted_arm());
    session.apply(
        "remesh",
        JsonObject{{"mesh", 0}, {"pattern", "outline"}, {"cell", 100}, {"detail", detail}});
    const Geometry& geometry = session.character().geometries[0];
    float area = 0;
    for (const Triangle& triangle : geometry.triangles) {
      area += signed_area(corners_of(geometry.vertices, triangle));
    }
    return area;
  };
  EXPECT_LT(area_at(1), area_at(0) - 100);
}

TEST(Remesh, AnOutlineThatCutsTheArtStaysUnlessAllOfItIsAskedFor) {
  Session session(painted_arm());
  const Image whole_arm = picture_of(session);
  session.apply("remove_triangle", R"({"mesh": 0, "triangle": 2})");
  const Image cut = picture_of(session);
  ASSERT_GT(largest_difference(cut, whole_arm), 200);

  EXPECT_THAT(remesh(session, "grid", 9).notes, ElementsAre(HasSubstr("cuts through the art")));
  EXPECT_LE(largest_difference(picture_of(session), cut), 20);
  const std::size_t fine = session.character().geometries[0].vertices.size();
  remesh(session, "outline", 50);
  EXPECT_LT(session.character().geometries[0].vertices.size(), fine / 4);

  EXPECT_THAT(remesh(session, "grid", 9, true).notes, IsEmpty());
  EXPECT_LE(largest_difference(picture_of(session), whole_arm), unseen_difference);
}

TEST(Remesh, AMaskKeepsItsOutline) {
  Character arm = painted_arm();
  add_square(arm, "patch", "upper", {-10, -30, 60, 60}, {0, 255, 0, 255});
  arm.parts[1].mask = "arm";
  Session session(arm);
  const Image before = picture_of(session);
  EXPECT_THAT(remesh(session, "outline", 12).notes, ElementsAre(HasSubstr("mask")));
  EXPECT_LE(largest_difference(picture_of(session), before), unseen_difference);
}

TEST(Remesh, RefusesTooManyCellsAndEmptyArt) {
  Character large = two_bone_arm();
  large.art[0].image = Image(2000, 2000, {1, 2, 3, 255});
  Session session(large);
  EXPECT_THAT([&] { remesh(session, "grid", 2, true); },
              ThrowsMessage<Error>(HasSubstr("larger cell size")));

  large.art[0].image = Image(160, 40);
  Session empty(large);
  EXPECT_THAT([&] { remesh(empty, "outline", 20); }, ThrowsMessage<Error>(HasSubstr("no paint")));
}

}  // namespace
}  // namespace pliant::edit
