// Turns a DrawGroup into one picture.
#pragma once

#include <functional>

#include "raster/rasterizer.hpp"

namespace pliant {

// A picture that lies on a view, pixel for pixel.
struct Flattened {
  Rect area;
  Image picture;
};

using DrawFunction = std::function<Image(const DrawList&, const View&)>;

// `members` holds the group's commands and no others. The result has the outline and the opacity in
// it, and is empty if nothing of it is in view.
Flattened flatten(const DrawList& members, const DrawGroup& group, const View& view,
                  const DrawFunction& draw);

}  // namespace pliant
