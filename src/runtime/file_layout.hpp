// The frame of a .pliant file: a header, a list of sections, then their tables. All little-endian.
// A reader skips sections that it doesn't know, and takes a missing one to be empty.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pliant/math.hpp>

namespace pliant {

static_assert(std::endian::native == std::endian::little);

// The line break catches a transfer that converted line endings.
inline constexpr std::array<char, 8> rig_signature = {'P', 'L', 'I', 'A', 'N', 'T', '\r', '\n'};
inline constexpr std::uint32_t rig_version = 1;

struct FileHeader {
  std::array<char, 8> signature = rig_signature;
  std::uint32_t version = rig_version;
  std::uint32_t file_size = 0;
  Rect canvas;
  std::uint32_t section_count = 0;
};

struct Section {
  std::array<char, 4> tag = {};
  std::uint32_t offset = 0;  // from the start of the file
  std::uint32_t size = 0;    // in bytes
};

inline bool has_rig_signature(std::span<const std::byte> file) {
  return file.size() >= rig_signature.size() &&
         std::ranges::equal(file.first(rig_signature.size()),
                            std::as_bytes(std::span(rig_signature)));
}

}  // namespace pliant
