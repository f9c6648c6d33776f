// What a picture's file says outside its pixels: for refusing it before it is decoded, and for a
// browser's decoders, which don't tell.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <pliant/math.hpp>

#include "io/codecs/exif.hpp"

namespace pliant {

struct Container {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Orientation orientation;

  // What to decode, and where it goes. An animation's first frame may cover part of the canvas.
  std::span<const std::byte> coded;
  int x = 0;
  int y = 0;
};

// Each throws Error if the file is cut short.
Container png_container(std::span<const std::byte> file);
Container jpeg_container(std::span<const std::byte> file);
Container webp_container(std::span<const std::byte> file);

// Enough of a file's start for claimed_area(), unless a JPEG has very much metadata.
inline constexpr std::size_t picture_head_size = 256 << 10;

// The size that the start of a PNG, JPEG, WebP or PSD file claims. Empty if it tells none. Throws
// Error if that is past the limit.
Rect claimed_area(std::span<const std::byte> head);

}  // namespace pliant
