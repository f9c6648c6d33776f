// What the parts of the reader share. Godot has y down and turns clockwise, as Pliant does.
#pragma once

#include "character/limits.hpp"
#include "formats/godot/read/animation.hpp"

namespace pliant::godot {

struct Reading {
  Project project;
  Tree tree;
  Character character;
  Losses losses;

  std::vector<Affine> world;               // of each node, as saved
  std::vector<bool> has_bone;              // a picture that never moves by itself needs none
  std::map<std::string, std::size_t> art;  // in the character, by id
  Tally pixels{limits::pixels};
};

// The steps, in this order. The first adds an empty clip for each animation that it returns.
std::vector<Animation> read_animations(Reading& reading);
void read_bones(std::span<const Animation> animations, Reading& reading);
void read_constraints(Reading& reading);
void read_drawing(std::span<const Animation> animations, Reading& reading);

// Their paths count from the node `root`. The clip says how they loop, and gets the cues.
void read_tracks(const Value& resource, int root, Animation& animation, Clip& clip,
                 Reading& reading);

// The id of a node's bone, which is made if need be.
std::string need_bone(int node, Reading& reading);

// Where a Bone2D ends, in its own space.
Vec2 tip_of(const Tree& tree, int bone);

// The keys' times are the animation's own, which the player's speed has yet to change.
void add_track(Clip& clip, const Animation& animation, Channel channel, std::vector<Key> keys);

// The nodes that draw, back to front, at a time of an animation.
std::vector<int> draw_order(const Tree& tree, const Animation& animation, float time);

void read_depth_keys(std::span<const int> order_at_rest, const Animation& animation,
                     const Tree& tree, Clip& clip);

// Gives the part of a node its colour and blend mode, and the clips their keys on that colour.
void read_paint(int node, std::span<const Animation> animations, Part& part, Reading& reading);

}  // namespace pliant::godot
