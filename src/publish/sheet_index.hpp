// Where each frame of a sprite sheet lies, and the JSON that says so.
#pragma once

#include <string>
#include <vector>

#include "publish/film.hpp"

namespace pliant {

// Pixels on a page, which several frames may show.
struct Sprite {
  std::size_t page = 0;
  Rect place;
};

struct SheetFrame {
  std::size_t sprite = 0;
  Rect trimmed;  // the part of the whole frame that the sprite is
};

struct SheetIndex {
  std::vector<Rect> pages;
  std::vector<Sprite> sprites;
  std::vector<SheetFrame> frames;  // in the film's order
};

// A page's files without their extensions.
std::string sheet_page_name(const std::string& name, std::size_t page);

// One text for each page.
std::vector<std::string> sheet_json(const Film& film, const SheetIndex& index,
                                    const std::string& name);

}  // namespace pliant
