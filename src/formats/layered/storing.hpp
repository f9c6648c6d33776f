// What every reader of layered art does with the pixels that it finds, and the limits on them.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pliant/image.hpp>
#include <pliant/math.hpp>

#include "character/limits.hpp"

namespace pliant::layered {

// These throw an Error. Call them before allocating anything for what a file claims.
void require_canvas_size(std::int64_t width, std::int64_t height);
void require_group_depth(std::size_t depth);

// Cuts an image that lies at `area` down to what it shows within the canvas.
void trim(Image& image, Rect& area, Rect canvas);

}  // namespace pliant::layered
