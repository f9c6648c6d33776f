// A character as pictures. This much also runs in a browser; native/render_file.hpp has the rest.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>
#include <pliant/image.hpp>

#include "io/files.hpp"
#include "raster/clip_frames.hpp"

namespace pliant {

// What to take pictures of.
struct Subject {
  std::span<const Image> pages;
  // With a clip, the frame holds all of it; without, the frame is the canvas.
  std::optional<int> clip;
  // The one moment to show. Without it, a still shows the start and any other format the whole.
  std::optional<double> time;
  // Makes a new actor with its controls set. A clip is played more than once, and
  // each time must go the same way.
  std::function<Actor()> make_actor;
  // Sets what changes apart from the clip, such as a speaking mouth, for a time of the clip.
  std::function<void(Actor& actor, double seconds)> direct;
  // A picture or a scene, scaled to cover the frame.
  const Baked* backdrop = nullptr;
};

enum class CropTo { nothing, face, figure };

// In the units of the canvas, if it is a Rect.
using Crop = std::variant<CropTo, Rect>;

// For whoever renders what strangers send.
struct RenderLimits {
  double pixels = std::numeric_limits<double>::infinity();  // of one frame
  double total_pixels = std::numeric_limits<double>::infinity();
  int frames = max_frame_count;
};

struct RenderOptions {
  std::optional<float> scale;  // without it, 1, or what fits the size
  // Of the frame, in pixels. A side of 0 follows from the subject's shape.
  int width = 0;
  int height = 0;
  Crop crop = CropTo::nothing;
  bool flip = false;
  Rgba background;

  float fps = 25;  // a format may take fewer
  double start = 0;
  std::optional<double> duration;

  RenderLimits limits;
  int threads = 1;
  // Told what is being done, and how much of the whole work is done, from 0 to 1.
  std::function<void(std::string_view stage, float fraction)> progress;
};

// Takes the next bytes of a file.
using ByteSink = std::function<void(std::span<const std::byte>)>;

// All throw Error if the result would be over a limit.
Bytes render_png(const Subject& subject, const RenderOptions& options = {});
Bytes render_gif(const Subject& subject, const RenderOptions& options = {});
void stream_gif(const Subject& subject, const RenderOptions& options, const ByteSink& sink);

}  // namespace pliant
