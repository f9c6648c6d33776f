#include "publish/page.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "publish/web_files.hpp"

namespace pliant {
namespace {

struct Filling {
  std::string_view place;
  std::string text;
};

// RFC 4648: three bytes become four digits, and a short last group is padded.
std::string base64(std::span<const std::byte> bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  text.reserve((bytes.size() + 2) / 3 * 4);
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i) {
      group |= std::to_integer<std::uint32_t>(bytes[start + i]) << (16 - 8 * i);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= count ? digits[(group >> (18 - 6 * i)) % digits.size()] : '=';
    }
  }
  return text;
}

// Safe between tags and in a quoted attribute.
std::string escaped(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  std::string html;
  for (const char letter : text) {
    if (special.find(letter) == std::string_view::npos) {
      html += letter;
    } else {
      html += "&#" + std::to_string(letter) + ";";
    }
  }
  return html;
}

// In one pass, so that a name which looks like a place stays a name.
std::string filled(std::string_view form, const std::vector<Filling>& fillings) {
  std::string page;
  while (!form.empty()) {
    const auto next = std::ranges::find_if(
        fillings, [&](const Filling& filling) { return form.starts_with(filling.place); });
    if (next == fillings.end()) {
      page += form.front();
      form.remove_prefix(1);
    } else {
      page += next->text;
      form.remove_prefix(next->place.size());
    }
  }
  return page;
}

}  // namespace

std::string character_page(std::string_view name, std::span<const std::byte> rig_file) {
  return filled(viewer_html(), {{"%NAME%", escaped(name)},
                                {"%CORE%", base64(std::as_bytes(std::span(player_wasm())))},
                                {"%CHARACTER%", base64(rig_file)}});
}

}  // namespace pliant
