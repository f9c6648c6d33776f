// Separating the figure from whatever it was drawn on.
#pragma once

#include <string>
#include <vector>

#include <pliant/image.hpp>

namespace pliant {

struct Isolated {
  Image figure;  // the picture, at its own size, with a transparent background
  std::vector<std::string> notices;
};

// A picture with transparency of its own only loses haze that nobody can see. An opaque one loses
// its background; the pixels that stay fully opaque keep their colours. Throws Error if the picture
// is empty or of one flat colour.
Isolated isolate_figure(Image picture);

}  // namespace pliant
