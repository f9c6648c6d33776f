// Video with sound, encoded by ffmpeg.
#pragma once

#include <string>

#include "io/native/staging.hpp"
#include "publish/native/render_file.hpp"

namespace pliant {

enum class Container {
  webm,  // VP9 with alpha, and Opus
  mp4,   // H.264 and AAC. It has no alpha, so it is drawn over white.
};

// Adds the file `name` to the staging.
void write_video(const Subject& subject, const RenderOptions& options, const FileOptions& file,
                 Container container, Staging& staging, const std::string& name);

}  // namespace pliant
