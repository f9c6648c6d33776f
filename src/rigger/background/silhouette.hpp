// Which pixels of a picture on a plain ground are the figure's.
#pragma once

#include "pixels/mask.hpp"
#include "rigger/background/ground.hpp"

namespace pliant {

struct Silhouette {
  Mask mask;            // generous: it holds the blended pixels along the edge too
  float tolerance = 0;  // how far grain and compression take a colour from the ground's
};

Silhouette find_silhouette(const Image& picture, const Ground& ground);

}  // namespace pliant
