#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

#include <pliant/bake.hpp>

#include "character/names.hpp"
#include "parity/run.hpp"

namespace pliant::parity {
namespace {

class Parity : public testing::Test {
 protected:
  // A feature that changes no frame would be in the character without being tested.
  template <typename Item, typename Change>
  void expect_each_matters(std::vector<Item> Character::* list, const Change& change) const {
    ASSERT_FALSE((character.*list).empty());
    for (std::size_t i = 0; i < (character.*list).size(); ++i) {
      Character changed = character;
      if (change((changed.*list)[i])) {
        EXPECT_FALSE(plays_the_same(changed)) << "number " << i;
      }
    }
  }

  bool plays_the_same(const Character& changed) const {
    return run(script, bake(changed).rig, coat, usual.hashes).hashes == usual.hashes;
  }

  const Script script = read_script();
  const Character character = read_character("hero");
  const Rig hero = bake(character).rig;
  const Rig coat = bake(read_character("coat")).rig;
  const parity::Run usual = run(script, hero, coat);
};

// Gives it its default, and says whether that is a change.
template <typename Value>
bool clear(Value& value) {
  return std::exchange(value, {}) != Value{};
}

template <typename Item>
bool clear(std::vector<Item>& items) {
  return !std::exchange(items, {}).empty();
}

TEST_F(Parity, EveryVectorWidthGivesTheSameFrames) {
  ASSERT_EQ(usual.hashes.size(), 600U);
  EXPECT_GT(std::set(usual.hashes.begin(), usual.hashes.end()).size(), 570U);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(run(script, hero, coat).hashes, usual.hashes) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_F(Parity, NoUpdateAllocates) {
  EXPECT_EQ(usual.allocations_in_updates, 0);
  EXPECT_GT(usual.allocations_in_setup, 0);
}

TEST_F(Parity, EveryLineOfTheScriptMatters) {
  for (std::size_t i = 0; i < script.size(); ++i) {
    // Without a step there are fewer frames, and without its layer a later line fails.
    if (!script[i].starts_with("step ") && !script[i].starts_with("hero add_layer ")) {
      Script shorter = script;
      shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(i));
      EXPECT_FALSE(run(shorter, hero, coat, usual.hashes).hashes == usual.hashes) << script[i];
    }
  }
}

TEST_F(Parity, TheCharacterHasEveryKindOfEverything) {
  std::set<std::string_view> used;
  for (const Bone& bone : character.bones) {
    used.insert(name_of(bone.inherit));
  }
  for (const Part& part : character.parts) {
    used.insert(name_of(part.blend));
  }
  for (const Constraint& constraint : character.constraints) {
    used.insert(rule_names.at(constraint.rule.index()));
    if (const auto* ik = std::get_if<Ik>(&constraint.rule)) {
      used.insert(name_of(ik->solver));
    } else if (const auto* path = std::get_if<FollowPath>(&constraint.rule)) {
      used.insert({name_of(path->spacing_mode), name_of(path->turn)});
    }
  }
  for (const Transition& transition : character.layers.at(0).transitions) {
    for (const Condition& condition : transition.conditions) {
      used.insert(name_of(condition.test));
    }
  }
  using Names = std::span<const std::string_view>;
  for (const Names names :
       std::initializer_list<Names>{inherit_names, blend_mode_names, rule_names, solver_names,
                                    spacing_names, path_turn_names, comparison_names}) {
    for (const std::string_view name : names) {
      EXPECT_TRUE(used.contains(name)) << name;
    }
  }
}

TEST_F(Parity, EveryBoneAndConstraintMatters) {
  ASSERT_TRUE(plays_the_same(character));
  expect_each_matters(&Character::constraints, [](Constraint& it) { return clear(it.mix); });
  expect_each_matters(&Character::bones, [](Bone& it) { return clear(it.inherit); });
}

TEST_F(Parity, EverythingDrawnMatters) {
  expect_each_matters(&Character::parts, [](Part& it) { return clear(it.mask); });
  expect_each_matters(&Character::parts, [](Part& it) { return clear(it.blend); });
  expect_each_matters(&Character::meshes, [](Mesh& it) {
    std::ranges::reverse(it.uvs);
    return !it.uvs.empty();
  });
  expect_each_matters(&Character::geometries, [](Geometry& it) {
    for (Deform& deform : it.deforms) {
      std::ranges::fill(deform.offsets, Vec2());
    }
    return !it.deforms.empty();
  });
  expect_each_matters(&Character::expressions, [](Expression& it) { return clear(it.values); });
  expect_each_matters(&Character::props, [](Prop& it) { return clear(it.aims); });
  expect_each_matters(&Character::props, [](Prop& it) { return clear(it.places); });
}

TEST_F(Parity, EveryMotionMatters) {
  expect_each_matters(&Character::clips, [](Clip& it) { return clear(it.cues); });
  expect_each_matters(&Character::clips, [](Clip& it) { return clear(it.sequences); });
  expect_each_matters(&Character::poses, [](NamedPose& it) { return clear(it.deltas); });
  expect_each_matters(&Character::grids, [](Grid& it) {
    std::ranges::fill(it.poses, Pose());
    return true;
  });
  expect_each_matters(&Character::layers, [](Layer& it) { return clear(it.additive); });
  expect_each_matters(&Character::layers, [](Layer& it) { return clear(it.bones); });

  for (std::size_t clip = 0; clip < character.clips.size(); ++clip) {
    for (std::size_t i = 0; i < character.clips[clip].tracks.size(); ++i) {
      Character changed = character;
      std::vector<Track>& tracks = changed.clips[clip].tracks;
      tracks.erase(tracks.begin() + static_cast<std::ptrdiff_t>(i));
      EXPECT_FALSE(plays_the_same(changed)) << character.clips[clip].name << ", track " << i;
    }
  }
  for (std::size_t i = 0; i < character.layers.at(0).transitions.size(); ++i) {
    Character changed = character;
    changed.layers[0].transitions[i].fade += 0.1F;
    EXPECT_FALSE(plays_the_same(changed)) << "transition " << i;
  }
  for (float Life::* habit : {&Life::blinks, &Life::breaths, &Life::glance, &Life::sway}) {
    Character changed = character;
    changed.life.*habit = 0;
    EXPECT_FALSE(plays_the_same(changed));
  }
}

}  // namespace
}  // namespace pliant::parity
