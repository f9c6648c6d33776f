// Uncompressed WAV files: PCM of 8 to 32 bits, and floats.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace pliant {

struct Wav {
  int sample_rate = 0;
  int channel_count = 0;
  std::size_t sample_size = 0;  // in bytes
  bool is_float = false;
  std::span<const std::byte> data;  // within the file; whole frames

  std::size_t sample_count() const { return data.size() / sample_size; }

  // From -1 to 1. The channels are interleaved.
  float sample(std::size_t index) const;
};

// None if the file is of another format, or holds compressed sound. Throws an Error if it is
// damaged. One that ends early gives what it has, since a WAV written to a pipe can't know its
// size.
std::optional<Wav> parse_wav(std::span<const std::byte> file);

}  // namespace pliant
