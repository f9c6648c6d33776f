#include "io/agent/untrusted.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "character/text.hpp"
#include "io/agent/settings.hpp"
#include "system/native/environment.hpp"

namespace pliant::agent {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t longest_line = 600;  // in bytes

// A shorter one is a stand-in for a local server, such as "none", and also an ordinary word.
constexpr std::size_t shortest_secret = 8;

// UTF-8 sorts as its code points do.
struct LetterRange {
  std::string_view first;
  std::string_view last;
};

constexpr auto unprintable_ranges = std::to_array<LetterRange>({
    {std::string_view("\0", 1), "\x1F"},  // controls
    {"\x7F", "\xC2\x9F"},                 // more of them
    {"\xE2\x80\x8B", "\xE2\x80\x8F"},     // U+200B to U+200F: no width, or a direction
    {"\xE2\x80\xA8", "\xE2\x80\xAF"},     // U+2028 to U+202F: breaks, and overrides of direction
    {"\xE2\x81\xA0", "\xE2\x81\xAF"},     // U+2060 to U+206F: invisible, and isolates
});

// Empty if the text starts with no UTF-8.
std::string_view first_letter(std::string_view text) {
  constexpr std::size_t longest_letter = 4;
  for (std::size_t size = 1; size <= longest_letter; ++size) {
    if (is_utf8(text.substr(0, size))) {
      return text.substr(0, size);
    }
  }
  return {};
}

bool is_printable(std::string_view letter) {
  const auto holds = [&](const LetterRange& range) {
    return letter >= range.first && letter <= range.last;
  };
  return !letter.empty() && std::ranges::none_of(unprintable_ranges, holds);
}

// "left/right" and "1/2" are not.
bool is_path(std::string_view word) {
  const std::size_t slash = word.find_first_of("/\\");
  if (slash == std::string_view::npos || word.size() == 1) {
    return false;
  }
  const bool is_rooted =
      slash == 0 || std::string_view(".~:").find(word[slash - 1]) != std::string_view::npos;
  const auto starts_extension = [](char dot, unsigned char next) {
    return dot == '.' && std::isalpha(next) != 0;
  };
  const std::string_view rest = word.substr(slash);
  return is_rooted || std::ranges::adjacent_find(rest, starts_extension) != rest.end();
}

}  // namespace

std::string secret_key() {
  std::string key = text_variable(agent_key_variable);
  key.erase(key.find_last_not_of(blanks) + 1);
  key.erase(0, key.find_first_not_of(blanks));
  return key;
}

std::string without_key(std::string text) {
  const std::string key = secret_key();
  if (key.size() < shortest_secret) {
    return text;
  }
  for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
    text.replace(at, key.size(), "[key]");
  }
  return text;
}

std::string printable(std::string_view text) {
  const std::string safe = without_key(std::string(text));
  std::string_view rest = safe;
  std::string line;
  while (!rest.empty() && line.size() < longest_line) {
    const std::string_view letter = first_letter(rest);
    if (is_printable(letter) && letter != " ") {
      line += letter;
    } else if (!line.empty() && !line.ends_with(' ')) {
      line += ' ';
    }
    rest.remove_prefix(std::max<std::size_t>(letter.size(), 1));
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return rest.empty() ? line : line + "...";
}

bool names_a_path(std::string_view text) {
  constexpr std::string_view breaks = " \t\r\n\"'`(<=";
  for (std::size_t start = text.find_first_not_of(breaks); start < text.size();) {
    const std::size_t end = text.find_first_of(breaks, start);
    if (is_path(text.substr(start, end - start))) {
      return true;
    }
    start = text.find_first_not_of(breaks, end);
  }
  return false;
}

}  // namespace pliant::agent
