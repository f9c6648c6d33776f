// WebP, animated unless there is just one frame.
#pragma once

#include "io/native/staging.hpp"
#include "publish/render.hpp"

namespace pliant {

// Browsers slow a delay of 10 ms or less to 100.
inline constexpr int max_webp_fps = 90;

// A quality of 100 is lossless. Alpha always is.
void write_webp(const Subject& subject, const RenderOptions& options, int quality,
                GrowingFile& file);

}  // namespace pliant
