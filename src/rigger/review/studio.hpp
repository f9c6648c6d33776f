// Takes many pictures of one character, cheaply.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>

#include "raster/rasterizer.hpp"

namespace pliant {

struct ControlValue {
  std::string control;
  float value = 0;
};

// The head at the ends of both its yaw and its pitch. None if it lacks either.
std::vector<std::vector<ControlValue>> head_diagonals(const Character& character);

class Studio {
 public:
  // Bakes the art at its own size. Throws Error if the character is not sound.
  explicit Studio(const Character& character);
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;

  const Rig& rig() const { return baked_.rig; }
  const Actor& resting() const { return resting_; }

  // Controls that the character lacks are passed over.
  Actor posed(std::span<const ControlValue> values) const;

  Image draw(const Actor& actor, const View& view);

  // The same, from the view's picture of the rest pose. It draws only where the two can differ.
  Image redraw(const Actor& actor, const View& view, Image rest);

 private:
  Baked baked_;
  Rasterizer rasterizer_;
  Actor resting_;
};

// A view of the box whose longer side has at most this many pixels, and which never enlarges.
View small_view(const Bounds& box, int max_side);

}  // namespace pliant
