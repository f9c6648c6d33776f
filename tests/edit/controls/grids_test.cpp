#include <gmock/gmock.h>

#include "character/lookup.hpp"
#include "edit/posed.hpp"
#include "edit/session.hpp"
#include "support/characters.hpp"

namespace pliant::edit {
namespace {

// A square face on a neck that points up, with a grid of 3 x 3 whose cells share two deforms.
Character turning_head(float most_yaw = 30) {
  Character head = {.canvas = {0, 0, 100, 100}};
  head.bones = {{.id = "neck", .rest = {50, 90, -90}},
                {.id = "head", .parent = "neck", .rest = {.x = 20}, .length = 40}};
  add_square(head, "face", "head", {30, 30, 40, 40}, {255, 200, 160, 255});
  head.geometries[0].deforms = {{"across", std::vector<Vec2>(4, {4, 0})},
                                {"up", std::vector<Vec2>(4, {0, -3})}};
  head.controls = {{"yaw", -most_yaw, most_yaw}, {"pitch", -20, 20}};
  Grid grid = {"head", {{"yaw", {-30, 0, 30}}, {"pitch", {-20, 0, 20}}}};
  for (const float up : {-1.0F, 0.0F, 1.0F}) {
    for (const float across : {-1.0F, 0.0F, 1.0F}) {
      grid.poses.push_back({{{"across", Property::weight}, across},
                            {{"up", Property::weight}, up},
                            {{"head", Property::y}, 2 * across}});
    }
  }
  head.grids = {grid};
  return head;
}

std::vector<Vec2> face_at(Session& session, float yaw, float pitch) {
  Preview& preview = session.editor.preview();
  preview.show(session.character(), {.controls = {{"yaw", yaw}, {"pitch", pitch}}});
  return posed_vertices(session.character(), preview, session.character().geometries[0]);
}

float gap_between(const std::vector<Vec2>& a, const std::vector<Vec2>& b) {
  float most = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    most = std::max(most, distance(a[i], b[i]));
  }
  return most;
}

// The face's top right corner, in the cell "up right".
void push_up_right(Session& session) {
  const Vec2 corner = face_at(session, 30, 20)[1];
  const Json shape = session.apply("shape_cell", R"({"grid": "head", "cell": 8})").result;
  const JsonObject dab = {{"at", corner}, {"strength", 1}, {"by", Vec2{5, -2}}};
  session.apply(
      "brush_deform",
      JsonObject{{"brush", "push"}, {"deform", shape}, {"radius", 10}, {"dabs", JsonArray{dab}}});
}

TEST(GridEdit, ANewGridHasStopsAtTheEndsAndAtRest) {
  Character character = turning_head();
  character.controls.push_back({"smile"});
  Session session(character);
  session.apply("add_grid", R"({"controls": ["smile", "yaw"]})");
  const Grid& grid = session.character().grids.back();
  EXPECT_THAT(grid.axes[0].stops, testing::ElementsAre(0, 1));
  EXPECT_THAT(grid.axes[1].stops, testing::ElementsAre(-30, 0, 30));
  EXPECT_EQ(grid.poses.size(), 6U);
  EXPECT_THROW(session.apply("add_grid", R"({"controls": ["yaw", "yaw"]})"), Error);
}

TEST(GridEdit, ANewStopChangesNoMovement) {
  Session before(turning_head());
  Session session(turning_head());
  session.apply("add_stop", R"({"grid": "head", "axis": 0, "value": 12})");
  session.apply("add_stop", R"({"grid": "head", "axis": 1, "value": -5})");
  EXPECT_EQ(session.character().grids[0].poses.size(), 16U);
  for (const float yaw : {-30.0F, 5.0F, 12.0F, 25.0F}) {
    EXPECT_LT(gap_between(face_at(session, yaw, -9), face_at(before, yaw, -9)), 1e-3F);
  }
  EXPECT_THROW(session.apply("add_stop", R"({"grid": "head", "axis": 0, "value": 12})"), Error);

  session.apply("remove_stop", R"({"grid": "head", "axis": 0, "stop": 2})");
  session.apply("remove_stop", R"({"grid": "head", "axis": 1, "stop": 1})");
  EXPECT_EQ(session.saved(), before.saved());
}

TEST(GridEdit, AnAxisKeepsTwoStops) {
  Session session(turning_head());
  const char* first = R"({"grid": "head", "axis": 0, "stop": 0})";
  session.apply("remove_stop", first);
  EXPECT_THROW(session.apply("remove_stop", first), Error);
}

TEST(GridEdit, PushingOneDirectionLeavesTheOtherEight) {
  Session before(turning_head());
  Session session(turning_head());
  push_up_right(session);
  for (const float pitch : {-20.0F, 0.0F, 20.0F}) {
    for (const float yaw : {-30.0F, 0.0F, 30.0F}) {
      const float gap = gap_between(face_at(session, yaw, pitch), face_at(before, yaw, pitch));
      EXPECT_NEAR(gap, yaw > 0 && pitch > 0 ? length({5, -2}) : 0, 0.01F) << yaw << " " << pitch;
    }
  }
}

TEST(GridEdit, ACellBeyondItsControlsRangeIsEditedAsItIsSeen) {
  Session before(turning_head(15));
  Session session(turning_head(15));
  session.apply("set_cell", R"({"grid": "head", "cell": 5,
                                "pose": [{"target": "head", "property": "y", "value": 10}]})");
  EXPECT_NEAR(face_at(session, 15, 0)[0].x, 40, 1e-3F);
  EXPECT_LT(gap_between(face_at(session, -15, 20), face_at(before, -15, 20)), 1e-3F);
}

TEST(GridEdit, AMirroredCellShowsTheMirrorImage) {
  Session session(turning_head());
  session.apply("insert", R"({"path": ["grids", 0, "poses", 8],
                              "item": {"target": "head", "property": "rotation", "value": 9}})");
  push_up_right(session);
  session.apply("mirror_cell", R"({"grid": "head", "cell": 6})");
  const std::vector<Vec2> right = face_at(session, 30, 20);
  std::vector<Vec2> image;
  for (const std::size_t corner : {1U, 0U, 3U, 2U}) {
    image.push_back({100 - right[corner].x, right[corner].y});
  }
  EXPECT_LT(gap_between(face_at(session, -30, 20), image), 0.02F);
  EXPECT_THROW(session.apply("mirror_cell", R"({"grid": "head", "cell": 7})"), Error);
}

TEST(GridEdit, AReversedCellGoesTheOtherWay) {
  Session session(turning_head());
  push_up_right(session);
  session.apply("reverse_cell", R"({"grid": "head", "cell": 0})");
  const Vec2 middle = mix(face_at(session, 30, 20)[1], face_at(session, -30, -20)[1], 0.5F);
  EXPECT_LT(distance(middle, {70, 30}), 0.01F);
}

TEST(GridEdit, AResetCellRestsAndLeavesNoShapeBehind) {
  Session session(turning_head());
  push_up_right(session);
  session.apply("reset_cell", R"({"grid": "head", "cell": 8})");
  EXPECT_LT(gap_between(face_at(session, 30, 20), face_at(session, 0, 0)), 1e-3F);
  EXPECT_EQ(session.character().geometries[0].deforms.size(), 2U);
}

}  // namespace
}  // namespace pliant::edit
