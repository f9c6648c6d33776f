// A layer of a picture, which can move on its own, as in cel animation.
#pragma once

#include <string>

#include "pixels/mask.hpp"
#include "pixels/paint.hpp"
#include "pixels/rect.hpp"

namespace pliant {

// Drawing a pixel this dense twice changes nothing that an eye can see.
inline constexpr int opaque_enough = 248;

struct Cel {
  std::string id;
  Rect area;  // of the picture
  Image image;

  Rgba at(int x, int y) const { return image.at_or(x - area.x, y - area.y); }
  Rgba at(Vec2 point) const { return value_at(image, point - top_left(area)); }

  // What it draws in a rectangle of the picture.
  Image within(Rect window) const {
    return cropped(image, {window.x - area.x, window.y - area.y, window.width, window.height});
  }
};

// What overhangs `behind` is dropped.
inline void draw_over(const Cel& front, Cel& behind) {
  const Rect shared = intersection(front.area, behind.area);
  for (int y = shared.y; y < shared.bottom(); ++y) {
    for (int x = shared.x; x < shared.right(); ++x) {
      Rgba& pixel = behind.image.at(x - behind.area.x, y - behind.area.y);
      pixel = over(front.at(x, y), pixel);
    }
  }
}

// Without its transparent margins.
inline Cel trimmed(const Cel& layer) {
  const Rect drawn = extent(alpha_mask(layer.image, 1));
  return {layer.id,
          {layer.area.x + drawn.x, layer.area.y + drawn.y, drawn.width, drawn.height},
          cropped(layer.image, drawn)};
}

}  // namespace pliant
