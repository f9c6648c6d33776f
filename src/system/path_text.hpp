// Text in Pliant is UTF-8, whatever the system's own encoding of paths.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pliant {

// With the system's own separator, as for a message or a command.
inline std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// With forward slashes, as for a document or an address.
inline std::string slashed_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

inline std::filesystem::path path_from_text(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace pliant
