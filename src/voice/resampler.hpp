// One channel, brought to the analysis's rate and band.
#pragma once

#include <array>

#include "voice/numbers.hpp"

namespace pliant::inline voice {

// A second-order filter in state-variable form, which stays precise far below its sample rate.
class Filter {
 public:
  struct Outputs {
    float low;
    float high;
  };

  Filter() = default;
  // `cutoff` is a share of the sample rate, under a half. `damping` is 1 / Q.
  Filter(float cutoff, float damping);

  Outputs pass(float sample) {
    const float high = (sample - feedback_ * band_ - low_) * scale_;
    const float band = gain_ * high + band_;
    const float low = gain_ * band + low_;
    band_ = gain_ * high + band;
    low_ = gain_ * band + low;
    return {low, high};
  }

 private:
  float gain_ = 0;
  float feedback_ = 0;
  float scale_ = 0;
  float band_ = 0;
  float low_ = 0;
};

class Resampler {
 public:
  explicit Resampler(int sample_rate);

  // Calls emit(sample) for each sample at the analysis's rate that this one completes.
  void take(float sample, const auto& emit) {
    dither_ = -dither_;
    sample += dither_ + least_sample;
    for (Filter& filter : against_aliases_) {
      sample = filter.pass(sample).low;
    }
    // Counting in whole numbers, it never drifts.
    for (phase_ += analysis_rate; phase_ >= sample_rate_;) {
      phase_ -= sample_rate_;
      const float back = static_cast<float>(phase_) / analysis_rate;
      emit(against_rumble_.pass(sample + (previous_ - sample) * back).high);
    }
    previous_ = sample;
  }

 private:
  // In digital silence, this much keeps the filters out of denormal numbers.
  static constexpr float least_sample = 1e-10F;

  int sample_rate_;
  int phase_ = 0;
  float previous_ = 0;
  float dither_ = least_sample;
  std::array<Filter, 3> against_aliases_;
  Filter against_rumble_;
};

}  // namespace pliant::inline voice
