// Turns a Character into a Rig.
#pragma once

#include <string>
#include <vector>

#include <pliant/character.hpp>
#include <pliant/image.hpp>
#include <pliant/rig.hpp>

namespace pliant {

struct BakeOptions {
  // Art that doesn't fit on a page of this width and height is scaled down, with a notice.
  int max_page_size = 4096;
};

// A rig with its atlas: everything needed to play and draw a character.
struct Baked {
  Rig rig;
  std::vector<Image> pages;
  std::vector<std::string> notices;  // for the user
};

// Throws Error if the character is not sound, naming the first fault.
Baked bake(const Character& character, const BakeOptions& options = {});

}  // namespace pliant
