// Finds the still sprites that a character takes the place of, and from them its name and size.
#pragma once

#include <map>
#include <string>

#include "formats/renpy/renpy.hpp"

namespace pliant::renpy {

struct Casting {
  std::string image;
  // The pictures that it stands in for wherever a game has them, as GameFacts::picture_height()
  // takes them, and the expression or outfit of each.
  std::map<std::string, std::string> sprites;
  float scale = 1;
};

Casting cast_in_game(const RenpyCharacter& character, const GameFacts& facts);

}  // namespace pliant::renpy
