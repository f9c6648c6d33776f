// The distance to a picture's silhouette, to a fraction of a pixel.
#pragma once

#include <pliant/image.hpp>
#include <pliant/math.hpp>

namespace pliant {

// The silhouette is where the alpha, interpolated between pixels, is at least a half.
class Silhouette {
 public:
  // The picture must not be empty. It takes time in proportion to the pixels.
  explicit Silhouette(const Image& picture);

  // In pixels, from a point of the picture. Zero at the centre of a pixel inside, and huge if no
  // pixel is.
  float distance_from(Vec2 point) const;

 private:
  Plane<Vec2> nearest_;  // to each pixel's centre
};

}  // namespace pliant
