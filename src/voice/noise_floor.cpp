#include "voice/noise_floor.hpp"

namespace pliant::inline voice {
namespace {

constexpr int held_note_slowing = 6;
constexpr int stretch_length = held_note_slowing * frame_rate * 3 / 10;

// So many frames of noise give a first floor. Until then it is silence, as a line may start at
// once.
constexpr int first_noise_frames = 10;

// The least power is well under the mean, and single frames of noise are well over it.
constexpr float mean_over_least = 2.5F;
constexpr float margin = 2;

}  // namespace

void NoiseFloor::learn(const Spectrum& power, Hint hint) {
  for (int bin = 0; bin < bin_count; ++bin) {
    approach(smoothed_[bin], power[bin], 0.15F);
    minima_[newest_][bin] = std::min(minima_[newest_][bin], smoothed_[bin]);
  }
  if (noise_frames_ < first_noise_frames) {
    noise_frames_ = hint == Hint::noise ? noise_frames_ + 1 : 0;
    if (noise_frames_ == first_noise_frames) {
      minima_.fill(smoothed_);
    }
  }
  age_ += hint == Hint::held_note ? 1 : held_note_slowing;
  if (age_ >= stretch_length) {
    age_ = 0;
    newest_ = (newest_ + 1) % static_cast<int>(minima_.size());
    minima_[newest_] = smoothed_;
  }
}

float NoiseFloor::subtract_from(Spectrum& power) const {
  float total = 0;
  for (int bin = 0; bin < bin_count; ++bin) {
    float least = smoothed_[bin];
    for (const Spectrum& minimum : minima_) {
      least = std::min(least, minimum[bin]);
    }
    const float mean = least * mean_over_least;
    total += mean;
    power[bin] = std::max(power[bin] - margin * mean, least_power);
  }
  return total;
}

}  // namespace pliant::inline voice
