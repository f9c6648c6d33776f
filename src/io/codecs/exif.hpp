// The orientation tag of Exif 2.32 (CIPA DC-008), the only one that Pliant reads.
#pragma once

#include <cstdint>
#include <span>

#include <pliant/image.hpp>

namespace pliant {

// What makes a stored picture upright: the mirrors first, then the swap of x and y.
struct Orientation {
  bool mirror_x = false;
  bool mirror_y = false;
  bool transpose = false;

  friend bool operator==(Orientation, Orientation) = default;
};

// JPEG requires this before the data; writers of the other formats often add it too.
bool has_exif_prefix(std::span<const std::uint8_t> exif);

// Data that is damaged or lacks the tag counts as upright, as it does in every viewer.
Orientation exif_orientation(std::span<const std::uint8_t> exif);

Image upright(Image stored, Orientation orientation);

}  // namespace pliant
