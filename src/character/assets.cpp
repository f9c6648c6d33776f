#include "character/assets.hpp"

namespace pliant {

std::string_view sound_extension(std::span<const std::byte> file) {
  constexpr std::size_t least_size = 12;
  if (file.size() < least_size) {
    return {};
  }
  const std::string_view start(reinterpret_cast<const char*>(file.data()), least_size);
  if (start.starts_with("RIFF") && start.ends_with("WAVE")) {
    return ".wav";
  }
  if (start.starts_with("OggS")) {
    return ".ogg";
  }
  if (start.starts_with("fLaC")) {
    return ".flac";
  }
  // An MP3 starts with a tag, or with the eleven set bits of its first frame.
  const bool has_sync = file[0] == std::byte{0xFF} && file[1] >= std::byte{0xE0};
  return start.starts_with("ID3") || has_sync ? ".mp3" : "";
}

}  // namespace pliant
