// Updating many actors at once, and drawing them as one.
#include <deque>

#include <pliant/crowd.hpp>

#include "runtime/fixtures.hpp"

namespace pliant {
namespace {

// A square on the end of a springy arm, and a second one that comes and goes.
Character flag_waver() {
  Character character = chain_of(2, 50);
  add_square(character, "flag", "1", {0, 0, 9, 9}, red);
  add_square(character, "spark", "0", {0, 0, 4, 4}, red);
  character.constraints = {{"spring", Spring{}, {"1"}}};
  character.clips = {{"wave",
                      1,
                      LoopMode::loop,
                      {{{"0", Property::rotation}, {{0, 0}, {0.5F, 70}, {1, 0}}},
                       {{"spark", Property::opacity}, {{0, 1}, {0.4F, 0}, {0.6F, 0}, {1, 1}}}}}};
  return character;
}

struct Wavers {
  std::deque<Actor> actors;
  std::vector<Actor*> list;

  explicit Wavers(int count, const Rig& rig = bake(flag_waver()).rig) {
    for (int i = 0; i < count; ++i) {
      list.push_back(&actors.emplace_back(rig));
      actors.back().play(0);
      actors.back().update(0.013F * static_cast<float>(i));
    }
  }
};

using DrawnCorner = std::tuple<float, float, float, float, int, BlendMode, float>;

// All that a renderer would make of a list, corner by corner.
void append_corners(const DrawList& list, std::vector<DrawnCorner>& corners) {
  for (std::uint32_t i = 0; i < list.commands.size(); ++i) {
    const DrawCommand& command = list.commands[i];
    const auto group = std::ranges::find_if(list.groups, [i](const DrawGroup& one) {
      return i >= one.first_command && i < one.first_command + one.command_count;
    });
    for (const auto index : list.indices.subspan(command.first_index, command.index_count)) {
      corners.emplace_back(list.positions[index].x, list.positions[index].y, list.uvs[index].x,
                           list.uvs[index].y, list.colors[index].a, command.blend,
                           group != list.groups.end() ? group->opacity : 1);
    }
  }
}

std::vector<DrawnCorner> corners_of(const DrawList& list) {
  std::vector<DrawnCorner> corners;
  append_corners(list, corners);
  return corners;
}

std::vector<DrawnCorner> corners_of(const std::vector<Actor*>& actors) {
  std::vector<DrawnCorner> corners;
  for (const Actor* actor : actors) {
    append_corners(actor != nullptr ? actor->draw_list() : DrawList{}, corners);
  }
  return corners;
}

void run_backwards(int count, const Crowd::Task& task) {
  while (count-- > 0) {
    task(count);
  }
}

TEST(Crowd, GivesEachActorTheBitsOfItsOwnUpdateOnAnyThreads) {
  std::array crowds = {Crowd(), Crowd(0), Crowd(5), Crowd(run_backwards)};
  for (Crowd& crowd : crowds) {
    Wavers alone(101);
    const Wavers together(101);
    for (int frame = 0; frame < 50; ++frame) {
      std::ranges::for_each(alone.actors, [](Actor& actor) { actor.update(0.02F); });
      crowd.update(together.list, 0.02F);
    }
    EXPECT_EQ(corners_of(together.list), corners_of(alone.list));
  }
}

TEST(Crowd, UpdatesSkinsAfterTheirBodiesWhereverTheyAreListed) {
  Wavers wavers(90);
  for (int i = 0; i < 80; ++i) {
    wavers.actors[i].bind(wavers.actors[i + 10]);
  }
  Crowd(3).update(wavers.list, 0.1F);
  for (int i = 0; i < 80; ++i) {
    expect_near(world_of(wavers.actors[i], "0"), world_of(wavers.actors[i + 10], "0"), 0);
  }
}

TEST(Crowd, UpdatesARingOfSkinsOnce) {
  Wavers together(2);
  Wavers apart(2);
  for (Wavers* wavers : {&together, &apart}) {
    wavers->actors[0].bind(wavers->actors[1]);
    wavers->actors[1].bind(wavers->actors[0]);
  }
  Crowd(2).update(together.list, 0.1F);
  apart.actors[0].update(0.1F);
  EXPECT_EQ(together.actors[0].status().time, apart.actors[0].status().time);
}

TEST(Crowd, MergesItsActorsIntoOneCommandHoweverTheyAndTheListChange) {
  Wavers wavers(50);
  Crowd crowd(2);
  std::mt19937 random(3);
  for (int frame = 0; frame < 90; ++frame) {
    crowd.update(wavers.list, 1.0F / 60);
    std::vector<Actor*> drawn = wavers.list;
    std::swap(drawn[random() % 50], drawn[random() % 50]);
    drawn[random() % 50] = nullptr;
    drawn.resize(45 + frame % 6);
    const DrawList list = crowd.merge(drawn);
    ASSERT_EQ(list.commands.size(), 1U);
    ASSERT_EQ(corners_of(list), corners_of(drawn)) << frame;
  }
  EXPECT_THAT(crowd.merge({}).commands, IsEmpty());
}

TEST(Crowd, KeepsAFadedActorAGroupOfItsOwn) {
  Wavers wavers(6);
  wavers.actors[2].set_opacity(0.5F);
  wavers.actors[3].set_opacity(0.25F);
  Crowd crowd;
  crowd.update(wavers.list, 0);
  const DrawList list = crowd.merge(wavers.list);
  EXPECT_EQ(list.commands.size(), 4U);
  EXPECT_EQ(list.groups.size(), 2U);
  EXPECT_EQ(corners_of(list), corners_of(wavers.list));
}

TEST(Crowd, ChangesItsRevisionOnlyWhenMoreThanPositionsHaveChanged) {
  Wavers wavers(3);
  Crowd crowd;
  const std::uint32_t first = crowd.merge(wavers.list).revision;
  wavers.actors[1].set_placement(mirror);
  crowd.update(wavers.list, 0);
  EXPECT_EQ(crowd.merge(wavers.list).revision, first);
  EXPECT_EQ(corners_of(crowd.merge(wavers.list)), corners_of(wavers.list));
  std::swap(wavers.list[0], wavers.list[2]);
  EXPECT_NE(crowd.merge(wavers.list).revision, first);
}

// Its slots, vertices and indices are rewritten only from the first that has changed.
TEST(DrawList, IsThatOfANewActorWhateverCameBefore) {
  Character character = chain_of(1, 10);
  for (int i = 0; i < 70; ++i) {
    add_square(character, std::to_string(i), "0", {i, 0, 4 + i % 5, 4}, red);
    character.parts.back().mask = i % 9 == 8 ? std::to_string(i - 1) : "";
  }
  const Rig rig = bake(character).rig;
  Actor seasoned(rig);
  std::vector<std::tuple<Property, int, float>> changes;
  std::mt19937 random(5);
  for (int round = 0; round < 200; ++round) {
    constexpr std::array properties = {Property::opacity, Property::variant, Property::depth};
    constexpr std::array values = {-1.0F, 0.0F, 0.5F, 3.0F};
    changes.emplace_back(properties[random() % 3], random() % 70, values[random() % 4]);
    Actor fresh(rig);
    for (const auto& [property, part, value] : changes) {
      fresh.hold(property, part, value);
      seasoned.hold(property, part, value);
    }
    fresh.update(0);
    seasoned.update(0);
    ASSERT_EQ(corners_of(seasoned.draw_list()), corners_of(fresh.draw_list())) << round;
  }
}

}  // namespace
}  // namespace pliant
