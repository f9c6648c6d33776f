// Samples all that moves a character into poses and animations.
#pragma once

#include <set>

#include "formats/cutout/write/puppet.hpp"
#include "formats/cutout/write/writing.hpp"

namespace pliant::cutout {

// Writes poses.json, animations.json and their sounds. A card's z is its rank times `z_step`.
void write_motion(const Puppet& puppet, int z_step, const std::string& prefix, Files& files,
                  Losses& losses);

// The rest is for the two ways to write a clip.

inline constexpr double longest_clip = 120;  // seconds

struct Sampling {
  const Puppet& puppet;
  int z_step = 1;
  const std::string& prefix;
  Files& files;
  Losses& losses;
  PuppetState rest;
  JsonObject poses;
  std::set<std::string> pose_names;
};

// A clip played through once, or there and back.
struct Take {
  std::vector<long> times;  // in milliseconds, from 0 to its end
  std::vector<PuppetState> states;
  JsonArray sounds;
};

// A pose's keys for one joint or part.
Json movement_from(const Transform& rest, const Transform& now);

// A pose that says all of the state by itself.
Json still_of(const PuppetState& state, const Sampling& sampling);

// Gives the name that it gets.
std::string add_pose(std::string name, Json pose, Sampling& sampling);

}  // namespace pliant::cutout
