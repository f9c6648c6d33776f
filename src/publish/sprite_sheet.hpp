// Sprite sheets: a film's frames on PNG pages, each with a file of TexturePacker's JSON.
#pragma once

#include <functional>
#include <string>

#include "publish/render.hpp"

namespace pliant {

struct SheetOptions {
  int page_size = 4096;  // the longest that a page's side may be
  // Equal cells in rows, in order of time. Otherwise frames are trimmed and packed, and equal ones
  // share their pixels.
  bool is_grid = false;
};

using FileSink = std::function<void(const std::string& name, std::span<const std::byte> bytes)>;

// Takes every clip, unless the subject names one. The files are NAME.png and NAME.json, then
// NAME-1.png and so on. Each page is handed over once it is full, and NAME.json comes last.
void render_sprite_sheet(const Subject& subject, const RenderOptions& options,
                         const SheetOptions& sheet, const std::string& name, const FileSink& sink);

}  // namespace pliant
