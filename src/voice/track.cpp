#include "voice/track.hpp"

#include <cmath>

#include "voice/hearing.hpp"

namespace pliant::inline voice {
namespace {

// All in frames. The latency is half the window, and the smoothing.
constexpr std::size_t latency = 3;
constexpr std::size_t loudness_lookahead = frame_rate / 2;
constexpr std::size_t time_to_know_hum = frame_rate * 3 / 10;
constexpr std::size_t time_to_shut = frame_rate / 5;

// A hum passes for a voice until it is known. Speech that ends over a hum has been louder than it.
void silence_starts_of_hums(std::vector<Heard>& frames) {
  for (std::size_t known = 1; known < frames.size(); ++known) {
    if (frames[known].is_hum && !frames[known - 1].is_hum) {
      for (std::size_t i = known - std::min(known, time_to_know_hum); i < known; ++i) {
        if (frames[i].loudness < frames[known].loudness + 3) {
          frames[i].voicing = 0;
        }
      }
    }
  }
}

}  // namespace

Lips MouthTrack::at(double seconds) const {
  const double place = seconds * rate;
  if (!(place >= 0 && place + 1 < static_cast<double>(frames.size()))) {
    return {};
  }
  const auto before = static_cast<std::size_t>(place);
  const auto share = static_cast<float>(place - std::floor(place));
  Lips lips = frames[before];
  approach(lips.open, frames[before + 1].open, share);
  approach(lips.shape, frames[before + 1].shape, share);
  return lips;
}

MouthTrack track_mouth(int sample_rate, int channel_count,
                       const std::function<std::span<const float>()>& next_samples) {
  Hearing hearing(sample_rate, channel_count);
  std::vector<Heard> heard;
  double sample_count = 0;
  for (auto samples = next_samples(); !samples.empty(); samples = next_samples()) {
    sample_count += static_cast<double>(samples.size());
    while (hearing.next_frame(samples)) {
      heard.push_back(hearing.clearest());
    }
  }
  silence_starts_of_hums(heard);
  const std::size_t frame_count = heard.size();
  heard.resize(frame_count + time_to_shut);

  MouthTrack track = {.duration = sample_count / channel_count / sample_rate};
  Articulator articulator;
  std::size_t expected = 0;
  for (std::size_t i = 0; i < heard.size(); ++i) {
    for (; expected < std::min(i + loudness_lookahead, frame_count); ++expected) {
      articulator.expect(heard[expected]);
    }
    articulator.follow(heard[i]);
    // Frame i has heard the sound up to the start of frame i + 1.
    if (i + 1 >= latency) {
      track.frames.push_back(articulator.lips());
    }
  }
  return track;
}

}  // namespace pliant::inline voice
