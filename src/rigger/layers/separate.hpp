// Takes a flat picture apart into layers, and paints in what each one hides of those behind it.
#pragma once

#include <string>
#include <vector>

#include "rigger/layers/cel.hpp"
#include "rigger/layers/pen.hpp"

namespace pliant {

// What is to become a layer.
struct Stratum {
  std::string id;
  // Strata of one sheet move as one, so the edge between them may lie anywhere. Those of different
  // sheets slide over each other.
  int sheet = 0;
  // Of pixels under the layers in front: how many it covers for certain, and at most.
  float least_reach = 0;
  float reach = 0;
  // If not 0, its edges don't run on. It only fills its own hollows, up to this radius, and gets an
  // outline there: the side of a body has no more to it than the arm leaves room for.
  float hollows = 0;
};

struct Division {
  std::vector<Stratum> strata;  // back to front
  int cell = 1;                 // pixels along a cell's side
  Mask visible;                 // the cells that have anything to draw
  Plane<std::uint8_t> owners;   // for every cell of the picture, an index of the strata
  Mask kept;                    // cells that stay with their owner, whatever lies next to them
  Pen pen;
  // How many pixels a mask may be off. A layer takes what is its own from this far behind its edge.
  float slack = 0;
  bool is_by_artist = false;  // the layers were drawn apart, so all of them may slide
};

// A layer for each stratum, which may be empty. Drawn in order, they are the picture.
std::vector<Cel> separate(const Image& picture, const Division& division);

}  // namespace pliant
