// Redraws pictures in the colours of a palette.
#pragma once

#include <cstdint>
#include <vector>

#include "raster/color_space.hpp"
#include "raster/palette.hpp"

namespace pliant {

// Each pixel is an index into a palette, or clear_index if it doesn't show.
using IndexedImage = Plane<std::uint8_t>;
inline constexpr std::uint8_t clear_index = max_palette_size;

// A colour between two close ones of the palette becomes a fine pattern of both, so that gradients
// don't band. The result depends only on a pixel's colour and place, so what is still stays still.
class Ditherer {
 public:
  explicit Ditherer(Palette palette);

  IndexedImage indexed(const Image& image);

 private:
  struct Mix {
    Rgba color;  // what it stands for; transparent while unused
    std::uint8_t nearest = 0;
    std::uint8_t other = 0;
    std::uint8_t other_cells = 0;  // how many of the pattern's cells take `other`
  };

  Mix mix_for(Rgba color) const;

  struct Partner {
    ColorPoint point;
    float gap = 0;  // the squared distance
    std::uint8_t index = 0;
  };

  Palette palette_;
  std::vector<std::vector<Partner>> partners_;  // for each colour, those that it may be mixed with
  std::vector<Mix> cache_;
};

}  // namespace pliant
