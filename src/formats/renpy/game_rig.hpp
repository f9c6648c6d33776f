// The rig as a game gets it.
#pragma once

#include <optional>
#include <string>

#include <pliant/rig.hpp>

namespace pliant::renpy {

// An expression takes the place of a control's rest value, so speech can't close a mouth that it
// opens. Each that sets mouth_open gets a twin that doesn't, to show while the character speaks.
std::string speaking_twin(std::string_view expression);

// What an expression sets mouth_open to, if it does.
std::optional<float> mouth_of_expression(const Rig& rig, int expression);

// With those twins, and without pages or sounds: Ren'Py loads those as files of their own.
Rig game_rig(const Rig& rig);

}  // namespace pliant::renpy
