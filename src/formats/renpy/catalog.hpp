// The names in a character's living.json: all that a game needs to know before it shows her.
#pragma once

#include <nlohmann/json.hpp>

#include <pliant/rig.hpp>

namespace pliant::renpy {

nlohmann::json catalog_of(const Rig& rig);

}  // namespace pliant::renpy
