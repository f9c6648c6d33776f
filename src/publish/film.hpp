// The frames of a render, whatever its format: which moments they show, and how they are framed.
#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "publish/render.hpp"

namespace pliant {

// What a format asks of its frames.
struct FilmFormat {
  bool is_still = false;
  bool takes_every_clip = false;  // if the subject names none
  Pace pace = Pace::exact_rate;
  double max_fps = std::numeric_limits<double>::infinity();
  int max_frames = max_frame_count;
};

// One playing of one clip, or of the subject left to itself.
struct Take {
  std::optional<int> clip;
  FrameTimes frames;
  bool repeats = false;  // whether a viewer should start it again at its end
};

// It refers to the subject and the options, which must outlive it.
struct Film {
  const Subject& subject;
  const RenderOptions& options;
  std::vector<Take> takes;
  View view;  // the same for all

  std::size_t frame_count() const;
};

// Draws no frame. Throws Error if the film would be over a limit.
Film plan_film(const Subject& subject, const RenderOptions& options, const FilmFormat& format);

// A new actor at the start of a take.
Actor actor_for(const Subject& subject, const Take& take);

// Frames that one pass has drawn, by their place in the film, so that the next need not.
struct KeptFrames {
  std::map<std::size_t, Image> frames;
  std::size_t pixels_left = 16 << 20;
};

// One run through the film, and its share of the progress.
struct FilmPass {
  std::string_view stage = "Drawing frames";
  float from = 0;
  float to = 1;
  // Picks the frames to draw, by their pose and their place in the film. Without it, all are.
  std::function<bool(const Actor& actor, std::size_t index)> wants;
  KeptFrames* keeps = nullptr;
  KeptFrames* reuses = nullptr;
};

// Hands over the frames in order, on this thread. With threads, it draws the next one meanwhile.
void shoot(const Film& film, const FilmPass& pass, const std::function<void(Image)>& receive);

}  // namespace pliant
