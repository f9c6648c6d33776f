#include "voice/ear.hpp"

#include <cmath>

namespace pliant::inline voice {
namespace {

constexpr float loudest_sample = 16;
constexpr float meter_decibels = 60;
constexpr float meter_fall = 0.94F;  // in a frame

constexpr int bin_at(float hertz) { return static_cast<int>(hertz / bin_hertz); }

struct Band {
  float power = 0;
  float centre = 0;  // in hertz
};

Band band_of(const Spectrum& power, int first_bin, int end_bin) {
  Band band;
  for (int bin = first_bin; bin < end_bin; ++bin) {
    band.power += power[bin];
    band.centre += power[bin] * static_cast<float>(bin);
  }
  band.centre *= bin_hertz / band.power;
  return band;
}

// The first formant rises as the jaw drops. The second is high for spread lips, and for round ones
// so low that little sound is left above it.
void describe_vowel(const Spectrum& power, Heard& heard) {
  const Band low = band_of(power, bin_at(150), bin_at(1100));
  const Band middle = band_of(power, bin_at(750), bin_at(1650));
  const Band high = band_of(power, bin_at(1800), bin_at(3600));
  heard.jaw = ramp(low.centre, 350, 700);
  const float wide = ramp(decibels(high.power) - decibels(middle.power), -8, 8);
  const float round = ramp(decibels(high.power) - decibels(low.power), -18, -32);
  heard.shape = wide - round * (1 - wide) * (1 - 0.6F * heard.jaw);
}

}  // namespace

bool Ear::take(float sample, Fourier& fourier) {
  // This is false for NaN too, which would never leave the filters.
  if (!(std::abs(sample) <= loudest_sample)) {
    sample = std::isfinite(sample) ? std::copysign(loudest_sample, sample) : 0;
  }
  peak_ = std::max(peak_, std::abs(sample));
  bool completed = false;
  resampler_.take(sample, [&](float resampled) {
    history_[filled_++] = resampled;
    if (filled_ == history_size) {
      analyse(fourier);
      std::copy(history_.begin() + frame_step, history_.end(), history_.begin());
      filled_ -= frame_step;
      peak_ = peak_ * meter_fall + least_power;
      completed = true;
    }
  });
  return completed;
}

float Ear::level() const { return ramp(decibels(peak_ * peak_), -meter_decibels, 0); }

// From -1 to 1: how like the window is to the sound that many samples before it.
float Ear::likeness(int lag) const {
  float product = 0;
  float squares = least_power;
  for (int i = mains_lag; i < history_size; ++i) {
    product += history_[i] * history_[i - lag];
    squares += history_[i] * history_[i] + history_[i - lag] * history_[i - lag];
  }
  return 2 * product / squares;
}

void Ear::analyse(Fourier& fourier) {
  Spectrum power;
  fourier.measure(std::span(history_).last<window_size>(), power);
  Spectrum clear = power;
  const float noise = floor_.subtract_from(clear);
  heard_.loudness = decibels(band_of(clear, 0, bin_at(3200)).power);
  heard_.over_noise = heard_.loudness - decibels(noise);
  describe_vowel(clear, heard_);

  // A hum has a pitch too, but no voice keeps in step with the mains for long.
  const float one_period = std::max(likeness(analysis_rate / 50), likeness(analysis_rate / 60));
  approach(hum_, std::min(one_period, likeness(mains_lag)), 0.1F);
  heard_.is_hum = hum_ > 0.45F;

  // Noise seems to have a pitch for a frame now and then.
  approach(periodicity_, fourier.periodicity(clear), 0.5F);
  heard_.voicing = heard_.is_hum ? 0 : ramp(periodicity_, 0.2F, 0.7F);

  using Hint = NoiseFloor::Hint;
  const Hint if_voiced = heard_.voicing > 0.7F ? Hint::held_note : Hint::voice;
  floor_.learn(power, heard_.voicing > 0.4F ? if_voiced : Hint::noise);
}

}  // namespace pliant::inline voice
