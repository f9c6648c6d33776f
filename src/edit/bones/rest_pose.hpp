// Where bones stand at rest, and standing them somewhere else.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "runtime/bones/matrices.hpp"

namespace pliant::edit {

struct RestBone {
  Bone bone;
  Affine parent;  // in the world
  Affine world;
  Vec2 tip;  // in its own space

  Vec2 head_in_world() const { return world.origin; }
  Vec2 tip_in_world() const { return world * tip; }
};

// A copy, by id, so it holds while the character changes.
using RestPose = std::map<std::string, RestBone, std::less<>>;
using Worlds = std::map<std::string, Affine, std::less<>>;

RestPose rest_pose_of(const Character& character);
Worlds worlds_of(const RestPose& pose);

// Throws Error if there is none.
const RestBone& rest_bone(const RestPose& pose, std::string_view id);

// Whether the bone is `top`, or hangs from it at any depth.
bool is_within(const RestPose& pose, std::string_view bone, std::string_view top);

// Whether the bone starts at its parent's tip.
bool is_joined(const RestPose& pose, const RestBone& bone);

// Gives the listed bones those places in the world. All others keep theirs in their parents.
void stand_bones(Character& character, const Worlds& worlds);

// The transform that puts a bone at `world`. Several do; this one keeps all it can of `like`.
Transform transform_giving(const Affine& world, const Affine& parent, Transform like,
                           Inherit inherit = Inherit::all);

// Equal, but for the rounding of a saved transform.
bool has_same_axes(const Affine& a, const Affine& b);
bool is_same_place(const Affine& a, const Affine& b);

// The matrix turned about its origin, so that a vector along `from` points along `to`.
Affine turned_towards(const Affine& matrix, Vec2 from, Vec2 to);

// For each of `from` that has a namesake among `to`, the id of that. They match as a skin's do.
std::map<std::string, std::string> namesakes_of(const std::vector<Bone>& from,
                                                const std::vector<Bone>& to);

}  // namespace pliant::edit
