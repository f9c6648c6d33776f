#include "character/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace pliant {
namespace {

// More bytes than this of one name would drown a message.
constexpr std::size_t longest_quote = 60;
constexpr std::size_t most_names_listed = 12;

// The bytes in the character that `text` starts with; 0 if they are not UTF-8 (RFC 3629).
std::size_t character_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t size = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
  if (lead < 0xC0 || lead > 0xF4 || text.size() < size) {
    return 0;
  }
  char32_t code = lead & (0x7FU >> size);
  for (const char next : text.substr(1, size - 1)) {
    const auto byte = static_cast<unsigned char>(next);
    if ((byte & 0xC0) != 0x80) {
      return 0;
    }
    code = (code << 6) | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> least_of_size = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < least_of_size[size] || code > 0x10FFFF || is_surrogate ? 0 : size;
}

// How many letters must be added, dropped, changed or swapped with their neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before_last(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string number_text(float value) {
  const float size = std::abs(value);
  const bool plain = size == 0 || (size >= 1e-5F && size < 1e7F);
  std::array<char, 32> buffer{};
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format);
  return {buffer.data(), result.ptr};
}

// By hand, because strtod() obeys the locale and Emscripten's library has no from_chars() for it.
std::optional<double> parse_number(std::string_view text) {
  const auto take_sign = [](std::string_view& digits) {
    const bool is_negative = digits.starts_with('-');
    digits.remove_prefix(is_negative || digits.starts_with('+') ? 1 : 0);
    return is_negative ? -1 : 1;
  };
  const int sign = take_sign(text);
  int exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view digits = text.substr(mark + 1);
    const int exponent_sign = take_sign(digits);
    std::uint16_t size = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), size);
    if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size()) {
      return std::nullopt;
    }
    exponent = exponent_sign * size;
    text = text.substr(0, mark);
  }
  const std::size_t point = text.find('.');
  double value = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] >= '0' && text[i] <= '9') {
      value = 10 * value + (text[i] - '0');
      exponent -= i > point ? 1 : 0;
    } else if (i != point) {
      return std::nullopt;
    }
  }
  double scale = 1;
  for (int i = 0; i < std::min(std::abs(exponent), 400); ++i) {
    scale *= 10;
  }
  value = exponent < 0 ? value / scale : value * scale;
  const bool is_number = !text.empty() && text != "." && std::isfinite(value);
  return is_number ? std::optional(sign * value) : std::nullopt;
}

std::string in_quotes(std::string_view text) {
  constexpr std::string_view hex_digits = "0123456789abcdef";
  std::string result = "\"";
  while (!text.empty() && result.size() <= longest_quote) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::size_t size = character_size(text);
    if (size == 0 || lead < ' ' || lead == 0x7F) {
      result += {'\\', 'x', hex_digits[lead / 16], hex_digits[lead % 16]};
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result + (text.empty() ? "\"" : "...\"");
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    if (size == 0) {
      return false;
    }
    text.remove_prefix(size);
  }
  return true;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') {
      letter += 'a' - 'A';
    }
  }
  return result;
}

std::optional<std::string_view> nearest_name(std::string_view word,
                                             std::span<const std::string_view> names) {
  // Cutting both short bounds the time that a huge word takes.
  const std::string start = lower_case(word.substr(0, longest_quote));
  std::optional<std::string_view> nearest;
  std::size_t too_far = (start.size() + 1) / 3 + 1;  // one slip in three letters is still a typo
  for (const std::string_view name : names) {
    const std::size_t distance = edit_distance(start, lower_case(name.substr(0, longest_quote)));
    if (distance < too_far) {
      nearest = name;
      too_far = distance;
    }
  }
  return nearest;
}

std::string suggest_name(std::string_view word, std::span<const std::string_view> names) {
  if (const auto nearest = nearest_name(word, names)) {
    return "did you mean " + in_quotes(*nearest) + "?";
  }
  if (names.empty()) {
    return "there are none to choose from";
  }
  std::string list;
  for (const std::string_view name : names.first(std::min(names.size(), most_names_listed))) {
    list += list.empty() ? "use one of " : ", ";
    list += in_quotes(name);
  }
  return names.size() > most_names_listed ? list + ", ..." : list;
}

}  // namespace pliant
