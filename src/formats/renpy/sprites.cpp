#include "formats/renpy/sprites.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "character/file_namer.hpp"
#include "character/text.hpp"

namespace pliant::renpy {
namespace {

// What artists call the picture without an expression.
constexpr auto plain_words =
    std::to_array<std::string_view>({"base", "default", "idle", "neutral", "normal"});

constexpr float same_shape_within = 0.01F;

bool is_plain(std::string_view word) { return std::ranges::count(plain_words, word) > 0; }

// Words that Ren'Py's parser takes, and that are safe as a folder's name and in a script.
std::string image_name(std::string_view text) {
  std::string name;
  for (const char letter : lower_case(is_utf8(text) ? text : "")) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool starts_word = name.empty() || name.back() == ' ';
    if (byte >= 0x80 || std::isalnum(byte) != 0 || (letter == '-' && !starts_word)) {
      name += letter;
    } else if (letter != ' ' || !starts_word) {
      name += letter == ' ' ? ' ' : '_';
    }
  }
  name.erase(name.find_last_not_of(' ') + 1);
  return name.empty() ? "character" : portable_name(name);
}

// The whole words that all stems start with, given what parts words. A plain last one is left out.
std::string shared_start(std::span<const SourcePicture> sources, std::string_view breaks) {
  const auto starts_all = [&](const std::string& start) {
    return std::ranges::all_of(sources, [&](const SourcePicture& source) {
      return source.stem.starts_with(start) &&
             (source.stem == start || breaks.find(source.stem[start.size()]) < breaks.size());
    });
  };
  std::string start = sources.empty() ? "" : sources.front().stem;
  while (!start.empty()) {
    const std::size_t last_word = start.find_last_of(breaks) + 1;
    if (starts_all(start) && !is_plain(std::string_view(start).substr(last_word))) {
      break;
    }
    start.resize(std::max<std::size_t>(last_word, 1) - 1);
  }
  return start;
}

std::vector<std::string> choices_of(const Rig& rig) {
  std::vector<std::string> choices;
  for (const Kind kind : {Kind::expression, Kind::outfit}) {
    for (int i = 0; i < rig.count(kind); ++i) {
      choices.emplace_back(rig.name(kind, i));
    }
  }
  return choices;
}

// A bare "happy.png" may be anybody's, so it counts only in a folder of the character's name.
std::vector<SourcePicture> rigged_sprites(const RenpyCharacter& character) {
  const std::vector<std::string> choices = choices_of(character.baked.rig);
  const bool are_bare = shared_start(character.sources, " ._-").empty();
  std::vector<SourcePicture> sprites;
  for (const auto& [stem, choice] : character.sources) {
    if (choice.empty() || std::ranges::count(choices, choice) > 0) {
      sprites.push_back({are_bare ? lower_case(character.name) + "/" + stem : stem, choice});
    }
  }
  return sprites;
}

// For a character that says nothing of its pictures, or was rigged from others.
std::vector<SourcePicture> namesake_sprites(const std::string& image, const Rig& rig) {
  std::vector<SourcePicture> sprites = {{image, ""}};
  for (const std::string& choice : choices_of(rig)) {
    sprites.push_back({image + " " + lower_case(choice), choice});
  }
  for (const std::string_view word : plain_words) {
    sprites.push_back({image + " " + std::string(word), ""});
  }
  return sprites;
}

std::optional<int> first_height(std::span<const SourcePicture> sprites, const GameFacts& facts) {
  for (const SourcePicture& sprite : sprites) {
    if (const auto height =
            facts.picture_height ? facts.picture_height(sprite.stem) : std::nullopt) {
      return height;
    }
  }
  return std::nullopt;
}

// What has the screen's shape fills it. Anything else only shrinks to fit.
float scale_for_screen(Rect canvas, const GameFacts& facts) {
  const float across = static_cast<float>(facts.screen_width) / static_cast<float>(canvas.width);
  const float down = static_cast<float>(facts.screen_height) / static_cast<float>(canvas.height);
  return std::abs(across / down - 1) < same_shape_within ? std::max(across, down)
                                                         : std::min({across, down, 1.0F});
}

}  // namespace

Casting cast_in_game(const RenpyCharacter& character, const GameFacts& facts) {
  const Rig& rig = character.baked.rig;
  std::vector<SourcePicture> sprites = rigged_sprites(character);
  std::optional<int> height = first_height(sprites, facts);
  const std::string start = height ? shared_start(character.sources, " ") : "";

  Casting casting = {.image = image_name(start.empty() ? character.name : start)};
  if (!height) {
    const std::vector<SourcePicture> namesakes = namesake_sprites(casting.image, rig);
    height = first_height(namesakes, facts);
    sprites.insert(sprites.end(), namesakes.begin(), namesakes.end());
  }
  for (const auto& [stem, choice] : sprites) {
    casting.sprites.emplace(stem, choice);
  }
  const Rect canvas = rig.canvas();
  casting.scale = character.scale.value_or(height ? static_cast<float>(*height) /
                                                        static_cast<float>(canvas.height)
                                                  : scale_for_screen(canvas, facts));
  return casting;
}

}  // namespace pliant::renpy
