#include "rigger/review/rulers.hpp"

#include <algorithm>

#include "pixels/paint.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"
#include "rigger/review/lettering.hpp"
#include "rigger/review/studio.hpp"

namespace pliant {
namespace {

constexpr int ruler_width = 64;  // holds five digits
constexpr int ruler_height = 16;
constexpr Rgba ruler_paper = {255, 255, 255, 255};
constexpr Rgba ruler_ink = {0, 0, 0, 255};
constexpr Rgba ruled_ground = {200, 200, 204, 255};
constexpr Rgba ruled_line = {0, 60, 160, 70};

// The least of 1, 2, 5, 10, 20 and so on that leaves room for its numbers.
int ruling_step(float zoom) {
  for (int power = 1;; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (digit * power * zoom >= ruler_width) {
        return digit * power;
      }
    }
  }
}

void lay_over(Image& image, Rect area, Rgba colour) {
  area = intersection(area, whole(image));
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      image.at(x, y) = over(colour, image.at(x, y));
    }
  }
}

Image ruler_number(int value) {
  return lettered(std::to_string(value), ruler_width, ruler_height, ruler_ink, ruler_paper);
}

}  // namespace

Image draw_at_rest(const Character& character, Rect area) {
  Studio studio(character);
  return studio.draw(studio.resting(), view_of(area));
}

Image ruled(const Image& picture, float scale, Rect area, int side) {
  const float zoom = static_cast<float>(side) / std::max(area.width, area.height);
  const auto zoomed = [&](int length) { return static_cast<int>(std::lround(length * zoom)); };
  const Vec2 corner = top_left(area) * scale;
  const Rect source = enclosing({corner, corner + size_of(area) * scale});
  Image shown = resized(cropped(picture, source), std::max(zoomed(area.width), 1),
                        std::max(zoomed(area.height), 1));
  for (Rgba& pixel : shown.values) {
    pixel = over(pixel, ruled_ground);
  }

  Image sheet(shown.width + 2 * ruler_width, shown.height + 2 * ruler_height, ruler_paper);
  paste(shown, sheet, ruler_width, ruler_height);
  const int step = ruling_step(zoom);
  const auto first_from = [&](int start) { return (start + step - 1) / step * step; };
  for (int x = first_from(area.x); x < area.right(); x += step) {
    const int at = ruler_width + zoomed(x - area.x);
    paste(ruler_number(x), sheet, at, 0);
    lay_over(sheet, {at, 0, 1, ruler_height + shown.height}, ruled_line);
  }
  for (int y = first_from(area.y); y < area.bottom(); y += step) {
    const int at = ruler_height + zoomed(y - area.y);
    paste(ruler_number(y), sheet, 0, at);
    lay_over(sheet, {0, at, ruler_width + shown.width, 1}, ruled_line);
  }
  return sheet;
}

}  // namespace pliant
