// Packs art onto pages.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <pliant/character.hpp>

namespace pliant {

struct AtlasRegion {
  int page = 0;
  Rect rect;  // smaller than the art if that had to be scaled
};

struct Atlas {
  std::vector<Image> pages;
  std::vector<AtlasRegion> regions;  // for each piece of art
  std::vector<std::string> notices;
};

// Each region repeats its edge into a gutter that fills whole texels of the smallest mipmap, so no
// filter reaches a neighbour. Art too large for a gutter gets a page to itself; art too large for a
// page is scaled down, with a notice.
Atlas pack_atlas(std::span<const Art* const> art, int max_page_size);

}  // namespace pliant
