// A character as files of a Ren'Py game, for the plugin in python/pliant/renpy. docs/renpy.md is
// the guide. Nothing here touches a disk.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/bake.hpp>

#include "formats/export.hpp"

namespace pliant {

// Within the game's folder `game`, as are the paths of all that is exported.
inline constexpr std::string_view renpy_folder = "pliant";

// Marks a folder in that one as an exported character's.
inline constexpr std::string_view renpy_catalog_name = "living.json";

// One of the pictures that a character was rigged from.
struct SourcePicture {
  std::string stem;    // in lower case
  std::string choice;  // the expression or outfit that it became; empty for the original
};

struct RenpyCharacter {
  std::string name;
  Baked baked;
  std::vector<SourcePicture> sources;  // the original first
  // The groups of outfits and props by name, which a rig only numbers. RigRenderer calls them
  // slots.
  std::map<std::pair<Kind, std::string>, std::string> slots;
  std::optional<float> scale;  // in place of what suits the game
};

struct GameFacts {
  int screen_width = 1280;
  int screen_height = 720;
  bool has_script = false;  // a game without one gets one that shows the character

  // How tall the game shows the picture whose path, in lower case and without its extension, ends
  // in these whole names. None if it has no such picture.
  std::function<std::optional<int>(std::string_view path)> picture_height;

  std::vector<std::string> voiced;         // the files that `voice` statements name, in lower case
  std::vector<std::string> voice_folders;  // where config.auto_voice and its like look
};

// Adds what one of the game's .rpy files says.
void learn_from_script(std::string_view script, GameFacts& facts);

// Whether a file of the game holds a spoken line.
bool is_voice_file(std::string_view path, const GameFacts& facts);

// Makes a zlib stream.
using Deflate = std::function<std::vector<std::byte>(std::span<const std::byte>)>;

struct RenpyExport {
  std::string image;  // what `show` calls the character, and the name of its folder
  int width = 0;      // on the game's screen
  int height = 0;
  Exported exported;
};

// The character's own files; the plugin is the same for all. Throws Error if it has no area.
RenpyExport write_renpy(const RenpyCharacter& character, const GameFacts& facts,
                        const Deflate& deflate);

}  // namespace pliant
