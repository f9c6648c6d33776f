// Which pixels of a picture on a plain ground are the figure's.
#pragma once

#include "pixels/mask.hpp"
#include "rigger/background/ground.hpp"

namespace pliant {

struct Foreground {
  Mask mask;               // generous: it holds the blended pixels along the edge too
  float noise = 0;         // the typical distance of a bare pixel from the ground's colour
  float tolerance = 0;     // a pixel that is further from it than this is ink
  bool is_sketch = false;  // strokes on paper, rather than areas of paint
};

Foreground find_foreground(const Image& picture, const Ground& ground);

}  // namespace pliant
