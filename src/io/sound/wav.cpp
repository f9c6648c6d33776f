#include "io/sound/wav.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <format>
#include <string_view>
#include <utility>

#include <pliant/error.hpp>
#include <pliant/voice.hpp>

namespace pliant {
namespace {

using ByteSpan = std::span<const std::byte>;

constexpr std::size_t riff_header_size = 12;
constexpr std::size_t chunk_header_size = 8;
constexpr std::size_t plain_format_size = 16;
constexpr std::size_t extensible_format_size = 40;

constexpr std::uint64_t pcm_encoding = 1;
constexpr std::uint64_t float_encoding = 3;
constexpr std::uint64_t extensible_encoding = 0xFFFE;

std::uint64_t little_endian(ByteSpan bytes, std::size_t start, std::size_t size) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < size; ++i) {
    number |= std::to_integer<std::uint64_t>(bytes[start + i]) << (8 * i);
  }
  return number;
}

std::string_view tag_at(ByteSpan bytes, std::size_t start) {
  return {reinterpret_cast<const char*>(bytes.data()) + start, 4};
}

Error damaged_wav(const std::string& fault) {
  return {"is a damaged WAV file (" + fault + ")", "export it again from a sound editor"};
}

ByteSpan find_chunk(ByteSpan file, std::string_view tag, std::string_view what) {
  ByteSpan rest = file.subspan(riff_header_size);
  while (rest.size() >= chunk_header_size) {
    const ByteSpan after = rest.subspan(chunk_header_size);
    const std::size_t size = std::min<std::uint64_t>(little_endian(rest, 4, 4), after.size());
    if (tag_at(rest, 0) == tag) {
      return after.first(size);
    }
    rest = after.subspan(std::min(size + size % 2, after.size()));
  }
  throw damaged_wav(std::format("it has no {}", what));
}

int number_within(std::uint64_t number, int least, int most, std::string_view unit) {
  if (std::cmp_less(number, least) || std::cmp_greater(number, most)) {
    throw Error(std::format("claims {} {}", number, unit),
                std::format("export it again with {} to {}", least, most));
  }
  return static_cast<int>(number);
}

}  // namespace

float Wav::sample(std::size_t index) const {
  const std::uint64_t bits = little_endian(data, index * sample_size, sample_size);
  if (is_float) {
    return sample_size == sizeof(float) ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                        : static_cast<float>(std::bit_cast<double>(bits));
  }
  // Only samples of one byte are unsigned.
  const std::uint64_t as_signed = sample_size == 1 ? bits ^ 0x80U : bits;
  return static_cast<float>(static_cast<std::int32_t>(as_signed << (32 - 8 * sample_size))) *
         0x1p-31F;
}

std::optional<Wav> parse_wav(ByteSpan file) {
  if (file.size() < riff_header_size || tag_at(file, 0) != "RIFF" || tag_at(file, 8) != "WAVE") {
    return std::nullopt;
  }
  const ByteSpan format = find_chunk(file, "fmt ", "format");
  const bool is_extensible =
      format.size() >= 2 && little_endian(format, 0, 2) == extensible_encoding;
  if (format.size() < (is_extensible ? extensible_format_size : plain_format_size)) {
    throw damaged_wav("its format is cut short");
  }
  const std::uint64_t encoding = little_endian(format, is_extensible ? 24 : 0, 2);
  if (encoding != pcm_encoding && encoding != float_encoding) {
    return std::nullopt;
  }

  Wav wav = {.is_float = encoding == float_encoding};
  wav.channel_count =
      number_within(little_endian(format, 2, 2), 1, Voice::max_channel_count, "channels");
  wav.sample_rate = number_within(little_endian(format, 4, 4), Voice::min_sample_rate,
                                  Voice::max_sample_rate, "samples a second");
  const std::uint64_t frame_size = little_endian(format, 12, 2);
  const std::uint64_t bits = little_endian(format, 14, 2);
  if (wav.is_float ? bits != 32 && bits != 64 : bits < 8 || bits > 32) {
    throw damaged_wav(std::format("it claims samples of {} bits", bits));
  }
  // A sample may be padded, as 20 bits are to 24, or 24 to 32.
  wav.sample_size = frame_size / wav.channel_count;
  const std::uint64_t widest = wav.is_float ? bits : 32;
  if (frame_size % wav.channel_count != 0 || wav.sample_size * 8 < bits ||
      wav.sample_size * 8 > widest) {
    throw damaged_wav("its frame size doesn't fit its samples");
  }
  const ByteSpan data = find_chunk(file, "data", "samples");
  wav.data = data.first(data.size() - data.size() % frame_size);
  return wav;
}

}  // namespace pliant
