#include "voice/ear.hpp"

#include <cmath>

#include "voice/voicing.hpp"

namespace pliant::inline voice {
namespace {

constexpr float loudest_sample = 16;
constexpr float digital_silence = 1e-11F;  // a power; what rounding leaves below it may well repeat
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
// so low that little sound is left above it. The "oo" of much English is neither, but with the jaw
// nearly shut, what isn't spread is round.
void describe_vowel(const Spectrum& power, Heard& heard) {
  const auto decibels_in = [&](float from, float to) {
    return decibels(band_of(power, bin_at(from), bin_at(to)).power);
  };
  const Band first = band_of(power, bin_at(150), bin_at(1100));
  heard.jaw = ramp(first.centre, 350, 700);
  const float wide = ramp(decibels_in(2050, 3600) - decibels_in(750, 1900), -2, 13);
  const float dark = ramp(decibels_in(1450, 3600) - decibels(first.power), -14, -27);
  const float round = std::max(dark, 0.6F * ramp(heard.jaw, 0.3F, 0)) * (1 - 0.6F * heard.jaw);
  heard.shape = wide - round * (1 - wide);
}

// A whine or a beep. A voice has more harmonics.
bool is_one_tone(const Spectrum& power) {
  constexpr int reach = 4;
  const auto peak = static_cast<int>(std::ranges::max_element(power) - power.begin());
  const Band tone =
      band_of(power, std::max(peak - reach, 0), std::min(peak + reach + 1, bin_count));
  return tone.power > 0.9995F * band_of(power, 0, bin_count).power;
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

float Ear::likeness_after(int lag) const {
  return likeness(std::span(history_).last(window_size + lag), lag);
}

void Ear::analyse(Fourier& fourier) {
  Spectrum power;
  fourier.measure(std::span(history_).last<window_size>(), power);
  const float total = band_of(power, 0, bin_count).power;
  Spectrum clear = power;
  const float noise = floor_.subtract_from(clear);
  heard_.loudness = decibels(band_of(clear, 0, bin_at(3200)).power);
  heard_.over_noise = heard_.loudness - decibels(noise);
  describe_vowel(clear, heard_);

  // A hum has a pitch too, but no voice keeps in step with the mains for long.
  const float one_period =
      std::max(likeness_after(analysis_rate / 50), likeness_after(analysis_rate / 60));
  approach(hum_, std::min(one_period, likeness_after(mains_lag)), 0.1F);
  // Once it is part of the floor, a voice that is no louder can be heard through it.
  heard_.is_hum = hum_ > 0.45F && noise < total;

  // Noise seems voiced for a frame now and then.
  const float voicing =
      total > digital_silence ? measure_voicing(std::span(history_).last<voicing_window>()) : 0;
  approach(heard_.voicing, voicing + least_power, 0.5F);

  using Hint = NoiseFloor::Hint;
  const bool is_sung =
      heard_.voicing > 1.3F && heard_.over_noise > 0 && !heard_.is_hum && !is_one_tone(clear);
  const Hint otherwise = heard_.voicing > 1 ? Hint::voice : Hint::noise;
  floor_.learn(power, is_sung ? Hint::held_note : otherwise);
}

}  // namespace pliant::inline voice
