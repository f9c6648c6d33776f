// Renders to files on disk, in the format that their name asks for.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "publish/render.hpp"
#include "publish/sprite_sheet.hpp"

namespace pliant {

enum class RenderFormat { png, png_sequence, gif, webp, webm, mp4, sheet };

// By the extension. The name of a sequence holds %d, or such as %04d.
std::optional<RenderFormat> render_format_of(const std::filesystem::path& output);

// Such a name, with the number in its place. The first frame's is 1.
std::string numbered_name(const std::string& pattern, std::size_t number);

struct FileOptions {
  int quality = 80;             // of WebP and video, from 1 to 100
  std::filesystem::path voice;  // a sound that a video plays from the clip's start
  bool mute = false;
  SheetOptions sheet;
};

// Throws what render_to_file() would about the place, so that a render can fail before it loads.
void require_renderable(const std::filesystem::path& output, Overwrite overwrite);

// The files appear whole or not at all, and old ones survive a failure. Memory doesn't grow with
// the number of frames. Returns warnings.
std::vector<std::string> render_to_file(const Subject& subject, const RenderOptions& options,
                                        const FileOptions& file,
                                        const std::filesystem::path& output, Overwrite overwrite);

}  // namespace pliant
