// Does with what has loaded all that a host or a command would.
#pragma once

#include <pliant/character.hpp>
#include <pliant/rig.hpp>

#include "formats/layered/painting.hpp"

namespace pliant::fuzz {

// Plays its clips and states, dresses it and moves its controls, and draws it.
void play(const Rig& rig);

// Checks, saves and bakes it first. Throws Error if it is not sound.
void play(const Character& character);

// Draws it whole, and layer by layer.
void play(const Painting& painting);

}  // namespace pliant::fuzz
