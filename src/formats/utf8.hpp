// For formats that spell text in code points.
#pragma once

#include <cstdint>
#include <string>

namespace pliant {

inline void append_utf8(std::string& text, std::uint32_t code) {
  const int trailing = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
  const std::uint32_t lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
  text += static_cast<char>(lead | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
  }
}

}  // namespace pliant
