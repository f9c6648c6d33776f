// A character as the text of character.json, which docs/character-format.md describes.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <pliant/character.hpp>

namespace pliant {

inline constexpr std::string_view character_format = "pliant-character";
inline constexpr int character_version = 1;

struct ArtFile {
  std::string id;
  std::string path;  // of a PNG; relative, with forward slashes, and with no ".."
};

// The host's way to the pixels. It is called only once all the text has been read.
using LoadArt = std::function<Image(const ArtFile&)>;

// Throws Error, naming the place, for text that doesn't follow the format. Whether the character is
// sound is for check() to say, so that a faulty one can be opened and mended.
Character character_from_json(std::string_view text, const LoadArt& load_art);

// `art_paths` has a path for each art. Equal characters give equal text. Throws Error for what the
// format can't hold, such as a number that is not finite.
std::string character_to_json(const Character& character, std::span<const std::string> art_paths);

}  // namespace pliant
