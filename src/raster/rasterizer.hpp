// Draws a DrawList into a picture.
//
// The rules, which a GPU renderer can follow to get the same picture:
// - Edges are multisampled, 16 samples a pixel. A triangle is shaded once a pixel, at its centre,
//   but never from so far outside the triangle that the filter would pass the atlas's gutter.
// - Texels are premultiplied, filtered bilinearly and clamped to the page's edge.
// - Each mipmap is the box average of the one before, its sides halved and rounded down.
// - Filtering is trilinear at the level log2(texels a pixel) + mip_bias, kept between 0 and
//   max_mip_level, where texels a pixel is the larger of the steps along x and along y. In WebGL2
//   that is LINEAR_MIPMAP_LINEAR, TEXTURE_MAX_LEVEL and texture(page, uv, mip_bias).
// - Blending is for each sample, and exact over transparency too. With s in front of d, additive is
//   min(s + d, 1), multiply is s d + s (1 - da) + d (1 - sa), and screen is s + d - s d.
// - An outline covers all that is within its width of where the group's alpha is at least a half.
// - A view too small for the last mipmap is drawn larger and then shrunk.
#pragma once

#include <span>
#include <vector>

#include <pliant/draw_list.hpp>
#include <pliant/image.hpp>
#include <pliant/math.hpp>

namespace pliant {

// Plain trilinear filtering blurs line art; half a level finer keeps it crisp and barely aliases.
inline constexpr double mip_bias = -0.5;

// What a picture shows.
struct View {
  int width = 0;
  int height = 0;
  Vec2 origin;          // the point of the canvas at the picture's top left corner
  Vec2 scale = {1, 1};  // pixels for each unit of the canvas; positive
  Rgba background;
};

// The point of the canvas that a point of the view's picture shows, and the other way round.
constexpr Vec2 on_canvas(const View& view, Vec2 point) {
  return view.origin + Vec2{point.x / view.scale.x, point.y / view.scale.y};
}
constexpr Vec2 in_view(const View& view, Vec2 point) {
  return {(point.x - view.origin.x) * view.scale.x, (point.y - view.origin.y) * view.scale.y};
}

// A view of exactly `area`. Its sides are rounded to whole pixels, and the scale adjusted to fit,
// so that art which reaches the area's edge reaches the picture's. Throws Error if the scale is not
// positive or the picture would be too large to hold.
View view_of(Rect area, float scale = 1, Rgba background = {});

// Throws Error if a picture would be too large to hold.
void require_drawable_size(double width, double height);

// No option changes a byte of the result.
struct RasterOptions {
  int threads = 1;
  bool reference = false;  // plain scalar code in place of the vectorised
};

struct ScreenTriangle;

// Keeps the mipmaps that its pictures have needed so far. Use it from one thread at a time.
class Rasterizer {
 public:
  // The pages must outlive the rasterizer.
  explicit Rasterizer(std::span<const Image> pages, RasterOptions options = {});

  // Leaves out any triangle with a number that is not finite, or a page or vertex that is missing.
  // A backdrop has the view's size, and takes the place of its background.
  Image draw(const DrawList& list, const View& view, const Image* backdrop = nullptr);

 private:
  Image draw_directly(const DrawList& list, const View& view, const Image* backdrop);
  std::vector<ScreenTriangle> textured_triangles(const DrawList& list, const View& view);
  const Image& mipmap(std::size_t page, int level);

  std::span<const Image> pages_;
  std::vector<std::vector<Image>> mipmaps_;  // for each page, from level 1; empty until needed
  RasterOptions options_;
};

}  // namespace pliant
