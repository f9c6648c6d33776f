// What one channel holds, frame by frame.
#pragma once

#include <array>

#include "voice/noise_floor.hpp"
#include "voice/numbers.hpp"
#include "voice/resampler.hpp"
#include "voice/spectrum.hpp"

namespace pliant::inline voice {

// Of the sound that stands clear of the noise.
struct Heard {
  float loudness = silent_decibels;  // in dB of full scale
  float over_noise = 0;              // in dB
  float voicing = 0;                 // under 1 for noise, and over it for a voice
  float jaw = 0;                     // from 0 for "ee" and "oo" to 1 for "ah"
  float shape = 0;                   // as mouth_shape
  bool is_hum = false;               // of the mains, which is known only a while after it starts

  // From 0, if it is only the steady noise's own flicker, to 1.
  float clearness() const { return ramp(over_noise, -8, -3); }
};

class Ear {
 public:
  explicit Ear(int sample_rate) : resampler_(sample_rate) {}

  // True if the sample completes a frame.
  bool take(float sample, Fourier& fourier);

  const Heard& heard() const { return heard_; }
  float level() const;

 private:
  // A whole number of periods of both 50 and 60 Hz.
  static constexpr int mains_lag = analysis_rate / 10;
  static constexpr int history_size = mains_lag + window_size;

  void analyse(Fourier& fourier);
  float likeness_after(int lag) const;

  Resampler resampler_;
  std::array<float, history_size> history_ = {};
  int filled_ = history_size - frame_step;
  NoiseFloor floor_;
  float peak_ = 0;
  float hum_ = 0;
  Heard heard_;
};

}  // namespace pliant::inline voice
