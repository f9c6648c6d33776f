// The .atlas text format, which says where each picture lies on the packed pages.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/image.hpp>
#include <pliant/math.hpp>

namespace pliant::spine {

struct AtlasPage {
  std::string file;
  int width = 0;  // as packed; 0 if the atlas doesn't say
  int height = 0;
  bool premultiplied = false;
};

struct AtlasEntry {
  std::size_t page = 0;
  Rect bounds;      // its corner on the page, and its size before it was turned
  int degrees = 0;  // anticlockwise
  // The picture's size before its empty edges were trimmed, and what went from its left and bottom.
  int full_width = 0;
  int full_height = 0;
  int left = 0;
  int bottom = 0;

  // The part of the full picture that was kept.
  Rect kept() const {
    return {left, full_height - bottom - bounds.height, bounds.width, bounds.height};
  }
};

struct AtlasText {
  std::vector<AtlasPage> pages;
  std::map<std::string, AtlasEntry, std::less<>> entries;
};

// Both the layout of Spine 3 and that of Spine 4. Throws Error, with the line.
AtlasText parse_atlas(std::string_view text);

// The picture as it was before packing. Throws Error if it doesn't lie on the page.
Image unpacked(const AtlasEntry& entry, const AtlasPage& page, const Image& pixels);

}  // namespace pliant::spine
