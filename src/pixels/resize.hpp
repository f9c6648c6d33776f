// Changing the size of pictures and masks.
#pragma once

#include "pixels/mask.hpp"

namespace pliant {

// Each new pixel is the average of the area that it covers, weighted by alpha so that the colour of
// transparent pixels never shows. Made for shrinking; enlarging with it is blocky.
Image resized(const Image& image, int width, int height);

// The image shrunk, if need be, so that neither side is longer than `max_side`.
Image shrunk_to_fit(const Image& image, int max_side);

// A pixel of the result is inside if any of the `factor` x `factor` pixels that it stands for is.
Mask coarsened(const Mask& mask, int factor);

}  // namespace pliant
