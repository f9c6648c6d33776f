// A character as the bytes of a picture file.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include <pliant/actor.hpp>
#include <pliant/image.hpp>

#include "io/files.hpp"

namespace pliant {

// What to take pictures of.
struct Subject {
  std::span<const Image> pages;
  // With a clip, the frame holds all of it; without, the frame is the canvas.
  std::optional<int> clip;
  // The one moment of the clip to show. Without it, a PNG shows the start and a GIF the whole.
  std::optional<double> time;
  // Makes a new actor with its controls set. A clip is played more than once, and
  // each time must go the same way.
  std::function<Actor()> make_actor;
};

struct RenderOptions {
  float scale = 1;
  Rgba background;
  float fps = 25;  // at most; a GIF takes no more than max_gif_fps
  int threads = 1;
  // Told what is being done, and how much of the whole work is done, from 0 to 1.
  std::function<void(std::string_view stage, float fraction)> progress;
};

// Both throw Error if the result would be absurdly large.
Bytes render_png(const Subject& subject, const RenderOptions& options = {});
Bytes render_gif(const Subject& subject, const RenderOptions& options = {});

}  // namespace pliant
