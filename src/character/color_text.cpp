#include "character/color_text.hpp"

#include <array>
#include <charconv>
#include <cstdint>

#include "character/text.hpp"

namespace pliant {
namespace {

struct NamedColor {
  std::string_view name;
  Rgba color;
};

// Green and blue are pure, for keying out.
constexpr std::array<NamedColor, 8> named_colors = {{
    {"transparent", {}},
    {"white", {255, 255, 255, 255}},
    {"black", {0, 0, 0, 255}},
    {"grey", {128, 128, 128, 255}},
    {"gray", {128, 128, 128, 255}},
    {"green", {0, 255, 0, 255}},
    {"blue", {0, 0, 255, 255}},
    {"magenta", {255, 0, 255, 255}},
}};

std::optional<Rgba> parse_hex(std::string_view digits) {
  std::uint32_t number = 0;
  const char* begin = digits.data();
  const char* end = begin + digits.size();
  const bool is_short = digits.size() == 3;
  const bool has_alpha = digits.size() == 8;
  if ((!is_short && !has_alpha && digits.size() != 6) ||
      std::from_chars(begin, end, number, 16).ptr != end) {
    return std::nullopt;
  }
  const auto channel = [&](int from_right) {
    return static_cast<std::uint8_t>(is_short ? (number >> 4 * from_right & 0xF) * 0x11
                                              : number >> 8 * from_right);
  };
  return has_alpha ? Rgba{channel(3), channel(2), channel(1), channel(0)}
                   : Rgba{channel(2), channel(1), channel(0), 255};
}

}  // namespace

std::optional<Rgba> parse_color(std::string_view text) {
  for (const auto& [name, color] : named_colors) {
    if (lower_case(text) == name) {
      return color;
    }
  }
  return parse_hex(text.substr(text.starts_with('#') ? 1 : 0));
}

std::string color_text(Rgba color) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "#";
  for (const std::uint8_t channel : {color.r, color.g, color.b, color.a}) {
    text += {digits[channel / 16], digits[channel % 16]};
  }
  return color.a == 255 ? text.substr(0, text.size() - 2) : text;
}

std::string color_forms() {
  std::string text = "#rgb, #rrggbb, #rrggbbaa";
  for (const NamedColor& named : named_colors) {
    text.append(&named == &named_colors.back() ? " or " : ", ").append(named.name);
  }
  return text;
}

}  // namespace pliant
