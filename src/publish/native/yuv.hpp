// Frames as video encoders take them. Converting here, and not in ffmpeg, gives the same colours
// with every version of that, and lets edges be kept clean.
#pragma once

#include <cstdint>
#include <vector>

#include <pliant/image.hpp>

namespace pliant {

struct PlaneLayout {
  bool has_alpha = false;
  bool is_even = false;  // an odd side gets its last row or column again
};

// Y, Cb and Cr by BT.709, in limited range, and then any alpha. Each sample of colour is at the
// centre of two by two pixels.
std::vector<std::uint8_t> video_planes(Image frame, PlaneLayout layout);

}  // namespace pliant
