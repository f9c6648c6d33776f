// Chooses one palette for many pictures.
#pragma once

#include <cstdint>
#include <vector>

#include <pliant/image.hpp>

namespace pliant {

// A palette has no half-transparent colours: a pixel shows if it has this much alpha.
inline constexpr int least_shown_alpha = 128;

// One index of a byte's 256 is left for pixels that don't show.
inline constexpr int max_palette_size = 255;

// Opaque colours, in order of green.
using Palette = std::vector<Rgba>;

// How often each colour shows, over any number of pictures, in at most 66 MiB.
class ColorCounts {
 public:
  void add(const Image& image);

  std::uint32_t count_of(Rgba color) const;

  // Has every colour if they fit. Otherwise it keeps the error small, and a colour that fills flat
  // areas is in it exactly.
  Palette palette() const;

 private:
  // By red and green, and then by blue. Most rows are never needed, and stay empty.
  std::vector<std::vector<std::uint32_t>> rows_ = std::vector<std::vector<std::uint32_t>>(1 << 16);
};

}  // namespace pliant
