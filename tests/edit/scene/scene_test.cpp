#include <gmock/gmock.h>

#include "character/still.hpp"
#include "edit/dress/props.hpp"
#include "edit/random_edits.hpp"
#include "edit/session.hpp"
#include "support/characters.hpp"

namespace pliant::edit {
namespace {

using testing::ElementsAre;

Character arm_with_a_cap() {
  Character arm = two_bone_arm();
  arm.outfits = {{"cap"}};
  arm.clips = {{.name = "idle", .duration = 1}};
  arm.constraints = {{.id = "look", .rule = LookAt(), .bones = {"lower"}}};
  return arm;
}

class SceneEdit : public testing::Test {
 protected:
  SceneEdit() {
    session_.editor.set_source("arm", arm_with_a_cap());
    session_.editor.set_source("rock.png", still_character(Image(40, 20, {90, 90, 90, 255})));
    const Scene start = {
        .canvas = {0, 0, 100, 100},
        .layers = {{"back", -5}, {"front", 5}},
        .items = {
            {.id = "hero",
             .source = "arm",
             .layer = "front",
             .clip = "idle",
             .outfits = {"cap"},
             .aims = {{"look", "rock"}}},
            {.id = "rock", .source = "rock.png", .layer = "back", .place = {30, 60, 25, 2, 2}}}};
    session_.editor.open({.scene = start});
  }

  Session& session() { return session_; }
  const Scene& scene() const { return *session_.editor.document().scene; }
  const std::string& fault() const { return session_.editor.fault(); }

  HandleFrame frame_of(const std::string& item) {
    const Character& staged = session_.character();
    return frame_of_prop(staged, session_.editor.preview(), get_by_id(staged.props, item, "item"));
  }

  // As the runtime draws them.
  std::vector<std::string> drawn_order() {
    const Actor& actor = session_.editor.preview().actor();
    std::vector<std::string> ids;
    ids.reserve(actor.visible_part_count());
    for (int i = 0; i < actor.visible_part_count(); ++i) {
      ids.push_back(session_.character().props.at(actor.visible_part(i).prop).id);
    }
    return ids;
  }

 private:
  Session session_{Character()};
};

TEST_F(SceneEdit, ANewItemFitsTheCanvasAndIdles) {
  session().apply("add_item", R"({"name": "hero", "source": "arm", "layer": "back"})");
  session().apply("settle_item", R"({"id": "hero_2"})");
  EXPECT_EQ(scene().items.back().clip, "idle");
  EXPECT_LT(distance(frame_of("hero_2").corners[0], {10, 40}), 0.01F);
  EXPECT_THAT(drawn_order(), ElementsAre("rock", "hero_2", "hero"));
  EXPECT_THROW(session().apply("add_item", R"({"name": "x", "source": "nowhere"})"), Error);
}

TEST_F(SceneEdit, ABackgroundCoversTheCanvas) {
  session().apply("set", R"({"path": ["background"], "values": {"source": "rock.png"}})");
  session().apply("cover_canvas", "{}");
  EXPECT_EQ(scene().background.scale, 5);
  EXPECT_EQ(scene().background.origin, (Vec2{-50, 0}));
}

TEST_F(SceneEdit, ANewAnchorLeavesThePictureAndAFlipMirrorsItThere) {
  const Vec2 corner = frame_of("rock").corners[0];
  session().apply("anchor_item", R"({"id": "rock", "anchor": [0.25, 1]})");
  EXPECT_LT(distance(frame_of("rock").corners[0], corner), 0.01F);
  session().apply("flip_item", R"({"id": "rock"})");
  const Vec2 image = {2 * scene().items[1].place.x - corner.x, corner.y};
  EXPECT_LT(distance(frame_of("rock").corners[0], image), 0.01F);
}

TEST_F(SceneEdit, RestackingPassesAnItemEitherWay) {
  session().apply("restack_item", R"({"id": "rock", "to": "hero"})");
  EXPECT_THAT(drawn_order(), ElementsAre("hero", "rock"));
  EXPECT_EQ(session().ask("item_order"), parse_json(R"(["hero", "rock"])"));
  session().apply("restack_item", R"({"id": "rock", "to": "hero"})");
  EXPECT_THAT(drawn_order(), ElementsAre("rock", "hero"));
}

TEST_F(SceneEdit, ItemsFollowTheirLayerAndOutliveIt) {
  session().apply("rename_scene_layer", R"({"id": "front", "to": "near"})");
  EXPECT_EQ(scene().items[0].layer, "near");
  session().apply("remove_scene_layer", R"({"id": "near"})");
  session().apply("remove_scene_layer", R"({"id": "back"})");
  EXPECT_THAT(drawn_order(), ElementsAre("rock", "hero"));
}

TEST_F(SceneEdit, AnAimFollowsARenameAndGoesWithItsItem) {
  EXPECT_THROW(session().apply("rename_item", R"({"id": "rock", "to": "hero"})"), Error);
  session().apply("rename_item", R"({"id": "rock", "to": "stone"})");
  EXPECT_EQ(scene().items[0].aims.at(0).prop, "stone");
  session().apply("remove_item", R"({"id": "stone"})");
  EXPECT_TRUE(scene().items[0].aims.empty());
}

TEST_F(SceneEdit, ItStaysEditableAndIsMendedWhenACharacterLosesAnOutfit) {
  Character bare = arm_with_a_cap();
  bare.outfits.clear();
  session().editor.set_source("arm", bare);
  ASSERT_NE(fault(), "");
  EXPECT_THAT(print_json(session().ask("stale_names")), testing::HasSubstr("cap"));
  session().apply("move_item", R"({"id": "hero", "move": {"shift": [3, 4]}})");
  session().apply("mend_scene", "{}");
  EXPECT_EQ(fault(), "");
  EXPECT_EQ(scene().items[0].place.y, 4);
  EXPECT_EQ(scene().items[0].clip, "idle");
}

TEST_F(SceneEdit, AnotherSourceDropsWhatItLacks) {
  const Character rock = still_character(Image(40, 20));
  const JsonObject arguments = {
      {"id", "hero"}, {"source", "rock.png"}, {"parcel", parcel_text(rock)}};
  EXPECT_EQ(session().apply("change_source", arguments, parcel_assets(rock)).notes.size(), 3U);
  EXPECT_EQ(scene().items[0].source, "rock.png");
}

TEST_F(SceneEdit, RandomEditsAreUndoneToTheSameBytes) {
  constexpr auto operations = std::to_array<std::string_view>(
      {"add_item", "settle_item", "move_item", "flip_item", "anchor_item", "duplicate_item",
       "rename_item", "restack_item", "remove_item", "add_scene_layer", "rename_scene_layer",
       "remove_scene_layer", "mend_scene", "hang_item"});
  const std::string before = parcel_text(scene());
  Dice dice(7);
  int done = 0;
  for (int step = 0; step < 200; ++step) {
    const std::string_view operation = operations[dice.below(operations.size())];
    const bool is_of_layer = operation.ends_with("layer");
    const JsonObject arguments = {
        {"id", is_of_layer ? dice.id_among(scene().layers) : dice.id_among(scene().items)},
        {"to", dice.flip() ? dice.word() : dice.id_among(scene().items)},
        {"on", dice.id_among(scene().items)},
        {"bone", dice.flip() ? "lower" : ""},
        {"skin", dice.below(4) == 0},
        {"name", dice.word()},
        {"source", dice.flip() ? "arm" : "rock.png"},
        {"layer", dice.id_among(scene().layers)},
        {"anchor", dice.point_in({0, 0, 1, 1})},
        {"move",
         JsonObject{{"shift", dice.point_in(scene().canvas)}, {"turn", dice.between(0, 90)}}}};
    const std::string last = parcel_text(scene());
    try {
      session().apply(operation, arguments);
      ++done;
    } catch (const Error&) {
      EXPECT_EQ(parcel_text(scene()), last) << operation;
    }
    ASSERT_EQ(fault(), "") << operation;
  }
  EXPECT_GT(done, 100);
  while (!session().editor.history().undo_label.empty()) {
    session().editor.undo();
  }
  EXPECT_EQ(parcel_text(scene()), before);
}

}  // namespace
}  // namespace pliant::edit
