// What the runtime's tests share.
#pragma once

#include <gmock/gmock.h>

#include <limits>
#include <random>
#include <string>
#include <vector>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>

#include "runtime/stepping.hpp"
#include "support/characters.hpp"

namespace pliant {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr Rgba red = {255, 0, 0, 255};
inline constexpr float nan = std::numeric_limits<float>::quiet_NaN();
inline constexpr Affine mirror = {{-1, 0}, {0, 1}};

inline void expect_near(Vec2 found, Vec2 wanted, double tolerance = 1e-3) {
  EXPECT_NEAR(found.x, wanted.x, tolerance);
  EXPECT_NEAR(found.y, wanted.y, tolerance);
}

inline void expect_near(const Affine& found, const Affine& wanted, double tolerance = 1e-3) {
  expect_near(found.x_axis, wanted.x_axis, tolerance);
  expect_near(found.y_axis, wanted.y_axis, tolerance);
  expect_near(found.origin, wanted.origin, 100 * tolerance);
}

// The standard's distributions differ between libraries, and seeded tests must not.
inline float between(std::mt19937& random, float low, float high) {
  return low + (high - low) * static_cast<float>(random() >> 8) / (1 << 24);
}

inline Vec2 point_within(std::mt19937& random, float reach) {
  return {between(random, -reach, reach), between(random, -reach, reach)};
}

inline Actor actor_of(const Character& character) { return Actor(bake(character).rig); }

inline Affine world_of(const Actor& actor, std::string_view bone) {
  return actor.bone_world(actor.rig().find(Kind::bone, bone));
}

inline Vec2 tip_of(const Actor& actor, std::string_view bone) {
  return world_of(actor, bone) * actor.rig().bone(actor.rig().find(Kind::bone, bone)).tip;
}

inline float rotation_of(const Actor& actor, std::string_view bone) {
  return actor.bone_local(actor.rig().find(Kind::bone, bone)).rotation;
}

inline std::vector<std::string_view> visible_names(const Actor& actor) {
  std::vector<std::string_view> names(actor.visible_part_count());
  for (int i = 0; i < actor.visible_part_count(); ++i) {
    names[i] = actor.visible_part(i).name;
  }
  return names;
}

inline std::vector<std::string> link_ids(int count) {
  std::vector<std::string> ids(count);
  for (int i = 0; i < count; ++i) {
    ids[i] = std::to_string(i);
  }
  return ids;
}

// A bone "root", and on it a straight chain of bones "0", "1"... along x.
inline Character chain_of(int count, float length) {
  Character character = {.canvas = {0, 0, 400, 400}, .bones = {{.id = "root"}}};
  for (const std::string& id : link_ids(count)) {
    character.bones.push_back({.id = id,
                               .parent = character.bones.back().id,
                               .rest = {.x = id == "0" ? 0 : length},
                               .length = length});
  }
  return character;
}

inline bool is_finite_pose(const Actor& actor) {
  for (int bone = 0; bone < actor.rig().count(Kind::bone); ++bone) {
    const auto [x_axis, y_axis, origin] = actor.bone_world(bone);
    if (!std::isfinite(x_axis.x + x_axis.y + y_axis.x + y_axis.y + origin.x + origin.y)) {
      return false;
    }
  }
  return true;
}

}  // namespace pliant
