// Interleaved channels, each with an ear of its own: mixing them first would cancel a voice that is
// in opposite phase, and bury one in another channel's noise.
#pragma once

#include <span>
#include <vector>

#include "voice/ear.hpp"

namespace pliant::inline voice {

class Hearing {
 public:
  // Numbers out of Voice's ranges are clamped.
  Hearing(int sample_rate, int channel_count);

  // Takes samples off the front until they complete a frame. False if they ran out first.
  bool next_frame(std::span<const float>& samples);

  // The last frame of the channel that is most like a voice, or has just held one.
  const Heard& clearest() const { return ears_[chosen_].heard(); }

  float level(int channel) const;

 private:
  void choose_channel();

  Fourier fourier_;
  std::vector<Ear> ears_;
  std::size_t next_channel_ = 0;
  std::size_t chosen_ = 0;
  int frames_kept_ = 0;  // how much longer only a clear vowel can change the choice
};

}  // namespace pliant::inline voice
