// Every place where one thing of a character names another.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <pliant/character.hpp>

namespace pliant::edit {

// Those of poses, steps, grids and expressions.
void for_each_pose(Character& character, const std::function<void(Pose&)>& visit);

// Those of all its tracks and deltas.
void for_each_channel(const Character& character, const std::function<void(const Channel&)>& visit);

// Visits the id of each thing of a kind, and then each reference to one, empty ones too.
void for_each_id(Character& character, Kind kind, const std::function<void(std::string&)>& visit);

// Whether a thing of that kind has the id. A reference alone doesn't count.
bool has_id(const Character& character, Kind kind, std::string_view id);

// As first_free(), among the things of a kind.
std::string unused_id(const Character& character, Kind kind, const std::string& wanted);

// All references follow. Throws Error if the new id is empty or taken.
void change_id(Character& character, Kind kind, const std::string& id, const std::string& new_id);

// Drops the tracks and deltas whose channels pass the test.
void erase_channels(Character& character, const std::function<bool(const Channel&)>& test);

}  // namespace pliant::edit
