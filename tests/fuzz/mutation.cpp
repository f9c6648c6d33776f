#include "fuzz/mutation.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

namespace pliant::fuzz {
namespace {

using Random = std::minstd_rand;

constexpr auto edge_numbers = std::to_array<std::string_view>(
    {"0",    "0",     "1",     "-1",   "2",    "3",     "0.5",        "-0.5",
     "1e-3", "1e-9",  "90",    "180",  "-360", "255",   "4096",       "1e5",
     "-1e6", "1e-38", "1e-44", "1e9",  "3e38", "-3e38", "2147483647", "-2147483648",
     "1e20", "65536", "null",  "true", "[]",   "{}",    "1000000",    "\"\""});

struct Span {
  std::size_t first = 0;
  std::size_t size = 0;
};

struct Tokens {
  std::vector<Span> numbers;
  std::vector<Span> names;
  std::vector<Span> groups;  // with the key before them, if they have one
  std::vector<Span> lines;
};

// Where the member that has its value at `first` starts.
std::size_t with_key(std::string_view text, std::size_t first, const std::vector<Span>& names) {
  const std::size_t before = text.substr(0, first).find_last_not_of(" \n");
  return before != text.npos && text[before] == ':' && !names.empty() ? names.back().first : first;
}

Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  std::vector<std::size_t> open;
  std::size_t line = 0;
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    const char letter = text[at];
    if (letter == '"') {
      end = std::min(text.find('"', end), text.size() - 1) + 1;
      tokens.names.push_back({at, end - at});
    } else if (letter == '-' || (letter >= '0' && letter <= '9')) {
      end = std::min(text.find_first_not_of("0123456789.e-", at), text.size());
      tokens.numbers.push_back({at, end - at});
    } else if (letter == '[' || letter == '{') {
      open.push_back(with_key(text, at, tokens.names));
    } else if ((letter == ']' || letter == '}') && !open.empty()) {
      tokens.groups.push_back({open.back(), end - open.back()});
      open.pop_back();
    } else if (letter == '\n') {
      tokens.lines.push_back({line, end - line});
      line = end;
    }
  }
  return tokens;
}

const auto& any_of(const auto& things, Random& random) { return things[random() % things.size()]; }

// With the comma after it, or else the one before.
Span with_comma(std::string_view text, Span span) {
  if (text.substr(span.first + span.size).starts_with(',')) {
    return {span.first, span.size + 1};
  }
  const std::size_t before = text.substr(0, span.first).find_last_not_of(" \n");
  return before != text.npos && text[before] == ',' ? Span{before, span.first + span.size - before}
                                                    : span;
}

}  // namespace

std::string mutated_text(std::string_view text, unsigned seed) {
  Random random(seed);
  const Tokens tokens = tokens_of(text);
  const std::array kinds = {&tokens.numbers, &tokens.numbers, &tokens.numbers, &tokens.names,
                            &tokens.names,   &tokens.groups,  &tokens.groups,  &tokens.lines};
  const std::vector<Span>& kind = *any_of(kinds, random);
  if (kind.empty()) {
    return {};
  }
  const auto piece = [text](Span span) { return std::string(text.substr(span.first, span.size)); };
  Span place = any_of(kind, random);
  std::string replacement = piece(any_of(kind, random));
  const auto way = random() % 4;
  if (&kind == &tokens.numbers && way > 0) {
    replacement = any_of(edge_numbers, random);
  } else if (&kind != &tokens.names && way == 1) {
    replacement = piece(place) + (&kind == &tokens.groups ? "," : "") + piece(place);
  } else if (&kind != &tokens.names && way > 1) {
    place = with_comma(text, place);
    replacement.clear();
  }
  return std::string(text).replace(place.first, place.size, replacement);
}

std::string mutated_words(std::string_view bytes, unsigned seed) {
  using Floats = std::numeric_limits<float>;
  constexpr std::array floats = {Floats::quiet_NaN(),
                                 Floats::infinity(),
                                 -Floats::infinity(),
                                 Floats::max(),
                                 Floats::lowest(),
                                 Floats::denorm_min(),
                                 1e-9F,
                                 1e9F,
                                 -1.0F};
  constexpr std::array<std::uint32_t, 8> integers = {0, 1, 2, 3, 8, 0xFFFF, 0x7FFFFFFF, 0xFFFFFFFF};
  if (bytes.size() < 4) {
    return {};
  }
  Random random(seed);
  const std::uint32_t number = random() % 2 == 0
                                   ? std::bit_cast<std::uint32_t>(any_of(floats, random))
                                   : any_of(integers, random);
  const auto word = std::bit_cast<std::array<char, 4>>(number);
  return std::string(bytes).replace(random() % (bytes.size() / 4) * 4, 4, word.data(), 4);
}

}  // namespace pliant::fuzz
