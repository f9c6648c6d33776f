// Characters and scenes as text, which docs/character-format.md describes.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "character/scene.hpp"

namespace pliant {

inline constexpr std::string_view character_format = "pliant-character";
inline constexpr int character_version = 1;

inline constexpr std::string_view scene_format = "pliant-scene";
inline constexpr int scene_version = 1;

// Of art or of a sound.
struct AssetFile {
  std::string id;    // as all_art() and all_sounds() give it
  std::string path;  // relative, with forward slashes, and with no ".."
};

// The host's ways to the files. They are called only once all the text has been read, in the order
// of all_art() and all_sounds(). Without one, those assets stay empty.
using LoadArt = std::function<Image(const AssetFile&)>;
using LoadSound = std::function<std::vector<std::byte>(const AssetFile&)>;

// Both throw Error, naming the place, for text that doesn't follow the format. Whether a character
// is sound is for check() to say, so that a faulty one can be opened and mended.
Character character_from_json(std::string_view text, const LoadArt& load_art,
                              const LoadSound& load_sound = {});
Scene scene_from_json(std::string_view text, const LoadSound& load_sound = {});

// Whether the text says that it is a scene. May throw Error if it is not JSON.
bool is_scene_json(std::string_view text);

// There is a path for each of all_art() and all_sounds(). Equal characters give equal text. Throws
// Error for what the format can't hold, such as a number that is not finite.
std::string character_to_json(const Character& character, std::span<const std::string> art_paths,
                              std::span<const std::string> sound_paths = {});
std::string scene_to_json(const Scene& scene, std::span<const std::string> sound_paths = {});

}  // namespace pliant
