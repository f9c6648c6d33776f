// Lip sync for a sound file.
#pragma once

#include <filesystem>

#include "voice/track.hpp"

namespace pliant {

// Uncompressed WAV needs nothing else, and other formats need ffmpeg. An Error names the file.
MouthTrack read_mouth_track(const std::filesystem::path& path);

}  // namespace pliant
