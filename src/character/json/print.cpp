#include <array>
#include <charconv>
#include <cmath>

#include <pliant/error.hpp>

#include "character/json/value.hpp"
#include "character/text.hpp"

namespace pliant {
namespace {

// Doubles hold every whole number up to here, so those are printed with no exponent.
constexpr double largest_exact_integer = 0x1p53;

class Printer {
 public:
  explicit Printer(const Json& root) : root_(root) {}

  std::string text() && {
    print(root_);
    return std::move(text_) + "\n";
  }

 private:
  void print(const Json& json) {
    std::visit([&](const auto& value) { this->print(value, json); }, json.data);
  }

  void print(const JsonMember& member) {
    print(member.key, member.value);
    text_ += ": ";
    print(member.value);
  }

  void print(std::nullptr_t, const Json& /*json*/) { text_ += "null"; }
  void print(bool value, const Json& /*json*/) { text_ += value ? "true" : "false"; }

  // Zero loses its sign, which would not read back.
  void print(float value, const Json& json) {
    require_finite(value, json);
    text_ += number_text(value == 0 ? 0 : value);
  }

  void print(double value, const Json& json) {
    require_finite(value, json);
    const bool is_whole = value == std::floor(value) && std::abs(value) <= largest_exact_integer;
    const auto format = is_whole ? std::chars_format::fixed : std::chars_format::general;
    std::array<char, 32> buffer{};
    char* start = buffer.data();
    text_.append(start,
                 std::to_chars(start, start + buffer.size(), value == 0 ? 0 : value, format).ptr);
  }

  void print(const std::string& text, const Json& json) {
    if (!is_utf8(text)) {
      throw Error(in_quotes(text) + " is not UTF-8", "rename it").about(json_path(root_, json));
    }
    constexpr std::string_view hex_digits = "0123456789abcdef";
    text_ += '"';
    for (const char letter : text) {
      const auto byte = static_cast<unsigned char>(letter);
      if (byte < ' ') {
        text_ += {'\\', 'u', '0', '0', hex_digits[byte / 16], hex_digits[byte % 16]};
      } else if (letter == '"' || letter == '\\') {
        text_ += {'\\', letter};
      } else {
        text_ += letter;
      }
    }
    text_ += '"';
  }

  void print(const JsonArray& items, const Json& json) { print_list('[', items, json, ']'); }
  void print(const JsonObject& members, const Json& json) { print_list('{', members, json, '}'); }

  template <typename List>
  void print_list(char opening, const List& list, const Json& json, char closing) {
    const bool wraps = json.per_line > 0 && !list.empty();
    text_ += opening;
    depth_ += wraps ? 1 : 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
      text_ += i > 0 ? "," : "";
      if (wraps && i % json.per_line == 0) {
        start_line();
      } else if (i > 0) {
        text_ += ' ';
      }
      print(list[i]);
    }
    if (wraps) {
      --depth_;
      start_line();
    }
    text_ += closing;
  }

  void start_line() {
    text_ += '\n';
    text_.append(2 * depth_, ' ');
  }

  void require_finite(double value, const Json& json) const {
    if (!std::isfinite(value)) {
      throw Error("is not a finite number", "give it one").about(json_path(root_, json));
    }
  }

  const Json& root_;
  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string print_json(const Json& json) { return Printer(json).text(); }

}  // namespace pliant
