#include "formats/layered/storing.hpp"

#include <algorithm>
#include <string>

#include <pliant/error.hpp>

#include "pixels/rect.hpp"

namespace pliant::layered {

void require_canvas_size(std::int64_t width, std::int64_t height) {
  const std::string claim =
      "the canvas is " + std::to_string(width) + " x " + std::to_string(height) + " px";
  if (width < 1 || height < 1) {
    throw Error(claim, "save the file again from its painting program");
  }
  if (width > max_picture_side || height > max_picture_side) {
    throw Error(claim + ", and the limit is " + std::to_string(max_picture_side) + " px a side",
                "scale it down or crop it");
  }
}

void require_group_depth(std::size_t depth) {
  if (depth > max_nesting) {
    throw Error("groups lie more than " + std::to_string(max_nesting) + " deep in each other",
                "ungroup some of them");
  }
}

void trim(Image& image, Rect& area, Rect canvas) {
  const auto shows = [](Rgba pixel) { return pixel.a != 0; };
  const Rect inside = intersection(area, canvas);
  Rect kept;
  for (int y = inside.y; y < inside.bottom(); ++y) {
    const auto row = image.row(y - area.y).subspan(inside.x - area.x, inside.width);
    const auto first = std::ranges::find_if(row, shows);
    if (first != row.end()) {
      const auto end = std::find_if(row.rbegin(), row.rend(), shows).base();
      kept = united(kept, {inside.x + static_cast<int>(first - row.begin()), y,
                           static_cast<int>(end - first), 1});
    }
  }
  if (kept != area) {
    image = cropped(image, {kept.x - area.x, kept.y - area.y, kept.width, kept.height});
    area = kept;
  }
}

}  // namespace pliant::layered
