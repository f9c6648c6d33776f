#include "io/codecs/exif.hpp"

#include <algorithm>
#include <array>

namespace pliant {
namespace {

constexpr std::array<std::uint8_t, 6> exif_prefix = {'E', 'x', 'i', 'f', 0, 0};

// By the tag's value, less one.
constexpr std::array<Orientation, 8> orientations = {{
    {},
    {.mirror_x = true},
    {.mirror_x = true, .mirror_y = true},
    {.mirror_y = true},
    {.transpose = true},
    {.mirror_y = true, .transpose = true},
    {.mirror_x = true, .mirror_y = true, .transpose = true},
    {.mirror_x = true, .transpose = true},
}};

// An unsigned number in the byte order that the data's first byte names; 0 beyond the end.
std::uint32_t number_at(std::span<const std::uint8_t> tiff, std::uint64_t offset, int size) {
  if (offset + size > tiff.size()) {
    return 0;
  }
  const bool big_endian = tiff[0] == 'M';
  std::uint32_t number = 0;
  for (int i = 0; i < size; ++i) {
    number = number << 8 | tiff[offset + (big_endian ? i : size - 1 - i)];
  }
  return number;
}

}  // namespace

bool has_exif_prefix(std::span<const std::uint8_t> exif) {
  return exif.size() >= exif_prefix.size() &&
         std::ranges::equal(exif.first(exif_prefix.size()), exif_prefix);
}

Orientation exif_orientation(std::span<const std::uint8_t> exif) {
  constexpr std::uint32_t tiff_magic = 42;
  constexpr std::uint32_t orientation_tag = 0x0112;
  constexpr std::uint32_t long_type = 4;
  constexpr std::uint64_t entry_size = 12;  // tag (2), type (2), count (4), value (4)

  const auto tiff = has_exif_prefix(exif) ? exif.subspan(exif_prefix.size()) : exif;
  if (number_at(tiff, 2, 2) != tiff_magic) {
    return {};
  }
  const std::uint64_t directory = number_at(tiff, 4, 4);
  const std::uint32_t entry_count = number_at(tiff, directory, 2);
  for (std::uint32_t i = 0; i < entry_count; ++i) {
    const std::uint64_t entry = directory + 2 + i * entry_size;
    if (number_at(tiff, entry, 2) == orientation_tag) {
      const int value_size = number_at(tiff, entry + 2, 2) == long_type ? 4 : 2;
      const std::uint32_t value = number_at(tiff, entry + 8, value_size);
      return value >= 1 && value <= orientations.size() ? orientations[value - 1] : Orientation{};
    }
  }
  return {};
}

Image upright(Image stored, Orientation orientation) {
  if (orientation == Orientation{}) {
    return stored;
  }
  Image result = orientation.transpose ? Image(stored.height, stored.width)
                                       : Image(stored.width, stored.height);
  for (int y = 0; y < stored.height; ++y) {
    const int from_y = orientation.mirror_y ? stored.height - 1 - y : y;
    for (int x = 0; x < stored.width; ++x) {
      const int from_x = orientation.mirror_x ? stored.width - 1 - x : x;
      Rgba& target = orientation.transpose ? result.at(y, x) : result.at(x, y);
      target = stored.at(from_x, from_y);
    }
  }
  return result;
}

}  // namespace pliant
