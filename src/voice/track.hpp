// The mouth for a whole recording. Seeing ahead, it has no latency, and knows how loud the speaker
// is from the first syllable.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "voice/lips.hpp"

namespace pliant::inline voice {

struct MouthTrack {
  static constexpr int rate = frame_rate;

  double duration = 0;       // of the sound, in seconds
  std::vector<Lips> frames;  // frame i is at i / rate seconds

  // Between frames it is interpolated, and outside the sound the mouth is shut.
  Lips at(double seconds) const;
};

// `next_samples` gives the recording piece by piece, interleaved, and then an empty piece.
MouthTrack track_mouth(int sample_rate, int channel_count,
                       const std::function<std::span<const float>()>& next_samples);

}  // namespace pliant::inline voice
