#include <algorithm>
#include <cmath>

#include "character/text.hpp"
#include "io/native/renpy/game_files.hpp"
#include "io/picture.hpp"

namespace pliant::renpy {
namespace {

namespace fs = std::filesystem;

// Ren'Py shows "hero@2.png" as "hero", at half its size.
std::optional<int> shown_height(const fs::path& game, const std::string& file,
                                std::string_view wanted) {
  const std::string whole = "/" + lower_case(file);
  const std::size_t dot = std::min(whole.rfind('.'), whole.size());
  const std::size_t end = std::min(whole.find('@', whole.rfind('/')), dot);
  if (!whole.substr(0, end).ends_with("/" + std::string(wanted))) {
    return std::nullopt;
  }
  const double density =
      end < dot ? parse_number(whole.substr(end + 1, dot - end - 1)).value_or(1) : 1;
  try {
    const int height = decode_picture(read_file(game / path_from_text(file))).height;
    return static_cast<int>(std::lround(height / std::max(density, 1.0)));
  } catch (const Error&) {
    return std::nullopt;  // a sound or a script of that name
  }
}

}  // namespace

GameFacts survey_game(const fs::path& game, const std::vector<std::string>& files) {
  GameFacts facts;
  for (const std::string& file : files) {
    if (file.ends_with(".rpy") || file.ends_with("_ren.py")) {
      learn_from_script(read_text(game / path_from_text(file)), facts);
    }
    facts.has_script |= file.ends_with(".rpyc") || file.ends_with(".rpa");
  }
  facts.picture_height = [game, files](std::string_view wanted) -> std::optional<int> {
    for (const std::string& file : files) {
      if (const std::optional<int> height = shown_height(game, file, wanted)) {
        return height;
      }
    }
    return std::nullopt;
  };
  return facts;
}

}  // namespace pliant::renpy
