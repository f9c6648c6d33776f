#include "voice/track.hpp"

#include <cmath>

#include "voice/hearing.hpp"

namespace pliant::inline voice {
namespace {

// All in frames. The latency is half the window, and the smoothing.
constexpr std::size_t latency = 3;
constexpr std::size_t loudness_lookahead = frame_rate / 2;
constexpr std::size_t time_to_know_hum = frame_rate * 3 / 10;
constexpr std::size_t longest_flat_syllable = frame_rate;
constexpr std::size_t time_to_shut = frame_rate / 5;

// A hum passes for a voice until it is known, and a flat voice for a hum until it stops.
void reconsider_hums(std::vector<Heard>& frames) {
  for (std::size_t start = 0, end = 0; start < frames.size(); start = std::max(end, start + 1)) {
    for (end = start; end < frames.size() && frames[end].is_hum;) {
      ++end;
    }
    if (end == start) {
      continue;
    }
    const float loudness = frames[start].loudness;
    const bool stops = end < frames.size() && frames[end].loudness < loudness - 10;
    const bool is_hum = end - start > longest_flat_syllable || !stops;
    for (std::size_t i = start - std::min(start, time_to_know_hum); i < end; ++i) {
      // Speech that ends over a hum has been louder than it.
      frames[i].is_hum = is_hum && (frames[i].is_hum || frames[i].loudness < loudness + 3);
    }
  }
}

}  // namespace

Lips MouthTrack::at(double seconds) const {
  const double place = seconds * rate;
  const bool is_within = place >= 0 && place + 1 < static_cast<double>(frames.size());
  if (!is_within) {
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
  reconsider_hums(heard);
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
