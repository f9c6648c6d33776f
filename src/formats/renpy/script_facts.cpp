// Reads the few things that an export needs from a game's scripts, line by line.
#include <algorithm>
#include <array>

#include "character/text.hpp"
#include "formats/renpy/renpy.hpp"

namespace pliant {
namespace {

constexpr int largest_screen_side = 16384;

std::string_view without_indent(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t\xEF\xBB\xBF"), line.size()));
}

// What follows `start`, if the line begins with that.
std::optional<std::string_view> after(std::string_view line, std::string_view start) {
  if (!line.starts_with(start)) {
    return std::nullopt;
  }
  return without_indent(line.substr(start.size()));
}

// Takes a side of the screen off the text, if it goes on with `lead` and a number.
void take_side(std::string_view& text, std::string_view lead, int& side) {
  text = after(without_indent(text), lead).value_or("");
  const std::size_t end = std::min(text.find_first_not_of("0123456789"), text.size());
  const double number = parse_number(text.substr(0, end)).value_or(0);
  side = number >= 1 && number <= largest_screen_side ? static_cast<int>(number) : side;
  text.remove_prefix(end);
}

std::string first_quoted(std::string_view text) {
  const std::size_t open = text.find_first_of("\"'");
  const std::size_t close = open < text.size() ? text.find(text[open], open + 1) : open;
  return close < text.size() ? lower_case(text.substr(open + 1, close - open - 1)) : "";
}

void learn_from_line(std::string_view line, GameFacts& facts) {
  for (const std::string_view keyword : {"init ", "define ", "$"}) {
    line = after(line, keyword).value_or(line);
  }
  if (auto sides = after(line, "gui.init")) {
    take_side(*sides, "(", facts.screen_width);
    take_side(*sides, ",", facts.screen_height);
  } else if (auto width = after(line, "config.screen_width")) {
    take_side(*width, "=", facts.screen_width);
  } else if (auto height = after(line, "config.screen_height")) {
    take_side(*height, "=", facts.screen_height);
  } else if (line.starts_with("voice ") || line.starts_with("voice(")) {
    const std::string file = first_quoted(line);
    facts.voiced.push_back(file.substr(file.find('>') + 1));  // past any "<from 2.5>"
  } else if (after(line, "config.auto_voice") || after(line, "config.voice_filename_format")) {
    const std::string pattern = first_quoted(line);
    if (const std::size_t slash = pattern.rfind('/', pattern.find('{')); slash < pattern.size()) {
      facts.voice_folders.push_back(pattern.substr(0, slash + 1));
    }
  }
}

}  // namespace

void learn_from_script(std::string_view script, GameFacts& facts) {
  facts.has_script = true;
  while (!script.empty()) {
    const std::size_t end = std::min(script.find('\n'), script.size() - 1);
    learn_from_line(without_indent(script.substr(0, end + 1)), facts);
    script.remove_prefix(end + 1);
  }
}

bool is_voice_file(std::string_view path, const GameFacts& facts) {
  static constexpr auto sounds =
      std::to_array<std::string_view>({".wav", ".ogg", ".opus", ".mp3", ".mp2", ".flac"});
  const std::string whole = "/" + lower_case(path);
  const std::size_t dot = std::min(whole.rfind('.'), whole.size());
  if (std::ranges::count(sounds, whole.substr(dot)) == 0) {
    return false;
  }
  const std::string bare = whole.substr(0, dot);
  const auto is_it = [&](const std::string& file) {
    return whole.ends_with("/" + file) || bare.ends_with("/" + file);
  };
  const auto holds_it = [&](const std::string& folder) {
    return whole.find("/" + folder) != std::string::npos;
  };
  return holds_it("voice") || std::ranges::any_of(facts.voice_folders, holds_it) ||
         std::ranges::any_of(facts.voiced, is_it);
}

}  // namespace pliant
