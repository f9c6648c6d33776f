#include <gtest/gtest.h>

#include <format>

#include "edit/mesh/painted.hpp"
#include "edit/posed.hpp"

namespace pliant::edit {
namespace {

void drag_uvs(Session& session, const std::vector<int>& vertices, Vec2 by) {
  for (const int vertex : vertices) {
    const Vec2 to = uvs_of(session.character(), session.character().meshes[0])[vertex] + by;
    const std::string request =
        std::format(R"({{"mesh": 0, "vertices": [{}], "to": [[{}, {}]]}})", vertex, to.x, to.y);
    session.apply("move_uvs", request.c_str());
  }
}

// Resets the UVs as they are, and again after a drag.
void expect_resets_to_keep_the_picture(Session& session, int dragged, const char* view = "{}") {
  const Image bare = picture_of(session);
  const Image viewed = picture_of(session, view);
  session.apply("reset_uvs", R"({"mesh": 0})");
  EXPECT_LE(largest_difference(picture_of(session), bare), 2);
  drag_uvs(session, {dragged}, {9, 7});
  EXPECT_GT(largest_difference(picture_of(session), bare), 30);
  session.apply("reset_uvs", R"({"mesh": 0})");
  EXPECT_LE(largest_difference(picture_of(session), bare), 2);
  EXPECT_LE(largest_difference(picture_of(session, view), viewed), 2);
}

TEST(ResetUvs, TheArtStaysOnAPartThatWasMovedTurnedScaledOrMirrored) {
  const std::array placings = {R"({"x": 1})", R"({"x": 20, "y": 30})", R"({"rotation": 25})",
                               R"({"scale": 0.6})", R"({"x": 150, "scale_x": -0.8})"};
  for (const ArmKind kind : {ArmKind::plain, ArmKind::dressed, ArmKind::odd_sleeve,
                             ArmKind::in_atlas, ArmKind::on_sheet}) {
    for (const char* values : placings) {
      SCOPED_TRACE(std::format("kind {}, {}", static_cast<int>(kind), values));
      Session session(painted_arm(kind));
      session.apply("place_part",
                    std::format(R"({{"part": "arm", "values": {}}})", values).c_str());
      const bool has_coat = !session.character().outfits.empty();
      expect_resets_to_keep_the_picture(session, 6, has_coat ? in_coat : "{}");
    }
  }
}

TEST(ResetUvs, ACornerOfAMovedQuadGoesBack) {
  Session session(painted_arm());
  session.apply("remove_vertices", R"({"mesh": 0, "vertices": [6, 1, 4]})");
  session.apply("move_part", R"({"part": "arm", "shift": [10, 20], "turn": 15})");
  expect_resets_to_keep_the_picture(session, 0);
}

TEST(ResetUvs, AWarpIsEvenedOutWhereThePartNowIs) {
  Session warped(painted_arm(ArmKind::warped));
  Session plain(painted_arm());
  for (Session* session : {&warped, &plain}) {
    session->apply("move_part", R"({"part": "arm", "shift": [10, 20], "turn": 15})");
  }
  warped.apply("reset_uvs", R"({"mesh": 0})");
  EXPECT_LE(largest_difference(picture_of(warped), picture_of(plain)), 2);
}

TEST(ResetUvs, UvsThatWereAllDraggedTogetherAreNotTakenForAMove) {
  Session session(painted_arm());
  const auto saved = session.saved();
  drag_uvs(session, {0, 1, 2, 3, 4, 5, 6}, {0, 9});
  session.apply("reset_uvs", R"({"mesh": 0})");
  EXPECT_TRUE(session.saved() == saved);
}

}  // namespace
}  // namespace pliant::edit
