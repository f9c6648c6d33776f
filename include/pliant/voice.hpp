// Lip sync: sound in, the controls mouth_open and mouth_shape out. docs/voice.md is the guide.
#pragma once

#include <memory>
#include <span>

// The animator has a private Voice of its own, which this namespace keeps apart.
namespace pliant::inline voice {

// Follows one speaker, on whichever channel they are. Only making it allocates, so it may run in an
// audio callback. It is for one thread at a time. The same samples give the same bits on every
// machine, however they are split among calls.
class Voice {
 public:
  static constexpr int min_sample_rate = 1000;
  static constexpr int max_sample_rate = 768000;
  static constexpr int max_channel_count = 64;

  // Numbers out of range are clamped.
  Voice(int sample_rate, int channel_count);
  Voice(Voice&& other) noexcept;
  Voice& operator=(Voice&& other) noexcept;
  ~Voice();

  // From 0, for a noisy room, to 1, at which whispers count. It starts at 0.5.
  void set_sensitivity(float sensitivity);

  // The next samples, from -1 to 1, with the channels interleaved. Time passes only here: to shut
  // the mouth when a sound is cut off, give it a tenth of a second of zeros.
  void hear(std::span<const float> samples);

  float mouth_open() const;   // from 0, shut, to 1
  float mouth_shape() const;  // from -1, round as in "oo", to 1, wide as in "ee"

  // For a meter: the recent peak, from 0 at -60 dB to 1 at full scale. 0 for no such channel.
  float level(int channel) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pliant::inline voice
