#include "rigger/background/transparency.hpp"

#include <algorithm>

#include "pixels/mask.hpp"

namespace pliant {
namespace {

constexpr int solid_alpha = 128;

}  // namespace

std::optional<Rect> opaque_part(const Image& picture) {
  const Mask solid = alpha_mask(picture, solid_alpha);
  const Rect box = extent(solid);
  const auto is_thin = [](int border, int side) { return border <= std::max(4, side / 12); };
  const bool fills_canvas = is_thin(picture.width - box.width, picture.width) &&
                            is_thin(picture.height - box.height, picture.height);
  if (box.empty() || !fills_canvas || area(solid) < 0.985 * box.width * box.height) {
    return std::nullopt;
  }
  return box;
}

void make_opaque(Image& picture) {
  Rgba last = *std::ranges::max_element(picture.values, {}, &Rgba::a);
  for (Rgba& pixel : picture.values) {
    last = pixel.a >= solid_alpha ? pixel : last;
    pixel = {last.r, last.g, last.b, 255};
  }
}

}  // namespace pliant
