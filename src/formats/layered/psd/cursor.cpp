#include "formats/layered/psd/cursor.hpp"

#include <bit>

#include "formats/utf8.hpp"

namespace pliant::psd {
namespace {

constexpr const char* get_it_again = "copy, download or save it again";

}  // namespace

Error damaged(const std::string& detail) {
  return {"the Photoshop file is damaged (" + detail + ")", get_it_again};
}

bool Cursor::starts_with(std::string_view text) const {
  return size() >= text.size() && Cursor(*this).text(text.size()) == text;
}

std::span<const std::byte> Cursor::bytes(std::uint64_t count) {
  if (count > size()) {
    throw ends_with_file_ ? Error("the Photoshop file is truncated", get_it_again)
                          : damaged("a section is shorter than what it should hold");
  }
  const std::span<const std::byte> taken = unread_.first(count);
  unread_ = unread_.subspan(count);
  return taken;
}

Cursor Cursor::part(std::uint64_t count) {
  Cursor inner;
  inner.unread_ = bytes(count);
  return inner;
}

std::uint64_t Cursor::number(int width) {
  std::uint64_t value = 0;
  for (const std::byte byte : bytes(width)) {
    value = value << 8 | std::to_integer<std::uint64_t>(byte);
  }
  return value;
}

float Cursor::f32() { return std::bit_cast<float>(u32()); }

double Cursor::f64() { return std::bit_cast<double>(number(8)); }

std::string_view Cursor::text(std::uint64_t count) {
  const std::span<const std::byte> taken = bytes(count);
  return {reinterpret_cast<const char*>(taken.data()), taken.size()};
}

std::string Cursor::unicode() {
  Cursor units = part(std::uint64_t{2} * u32());
  std::string result;
  while (units.size() > 0) {
    int code = units.u16();
    if (code == 0) {
      break;
    }
    if (code >> 10 == 0xD800 >> 10 && units.size() > 0 &&
        Cursor(units).u16() >> 10 == 0xDC00 >> 10) {
      code = 0x10000 + ((code & 0x3FF) << 10) + (units.u16() & 0x3FF);
    }
    const bool is_half_a_pair = code >= 0xD800 && code <= 0xDFFF;
    append_utf8(result, is_half_a_pair ? 0xFFFD : code);
  }
  return result;
}

}  // namespace pliant::psd
