// What is sampled of a character in each of its looks.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <vector>

#include <pliant/actor.hpp>

namespace pliant::renpy {

// A stretch of motion, in evenly spaced frames from its start to its very end.
struct Take {
  int clip = -1;
  int pose = -1;
  float duration = 0;
  int frames = 1;
  bool loops = false;
};

// A control that the plugin turns by itself, on top of any take.
struct Dial {
  int control = -1;
  std::vector<float> levels;
  bool is_mouth = false;
};

// The character left alone, then each clip, then each pose.
std::vector<Take> takes_of(const Rig& rig);

std::vector<Dial> dials_of(const Rig& rig);

// Calls `visit` after each frame's update. A loop is taken once its springs have caught up.
void play_take(Actor& actor, const Take& take, const std::function<void(int frame)>& visit);

// Its name and timing, the sounds that it plays, and how it turns each dial.
nlohmann::json take_json(const Rig& rig, const Take& take, std::span<const Dial> dials);

}  // namespace pliant::renpy
