#include "voice/spectrum.hpp"

#include <utility>

namespace pliant::inline voice {

Fourier::Fourier() {
  for (int i = 0; i < bin_count; ++i) {
    turns_[i] = direction(static_cast<float>(i) * (-360.0F / transform_size));
  }
  for (int i = 0; i < window_size; ++i) {
    window_[i] = 0.5F - 0.5F * direction((static_cast<float>(i) + 0.5F) * (360.0F / window_size)).x;
  }
}

void Fourier::transform() {
  for (int i = 1, reversed = 0; i < transform_size; ++i) {
    int bit = transform_size / 2;
    for (; (reversed & bit) != 0; bit /= 2) {
      reversed ^= bit;
    }
    reversed ^= bit;
    if (i < reversed) {
      std::swap(values_[i], values_[reversed]);
    }
  }
  for (int half = 1, stride = bin_count; half < transform_size; half *= 2, stride /= 2) {
    for (int i = 0, angle = 0; i < half; ++i, angle += stride) {
      const Vec2 turn = turns_[angle];
      for (int even = i; even < transform_size; even += 2 * half) {
        const Vec2 odd = values_[even + half];
        const Vec2 turned = odd * turn.x + perpendicular(odd) * turn.y;
        values_[even + half] = values_[even] - turned;
        values_[even] += turned;
      }
    }
  }
}

void Fourier::measure(std::span<const float, window_size> samples, Spectrum& power) {
  values_ = {};
  for (int i = 0; i < window_size; ++i) {
    values_[i].x = samples[i] * window_[i];
  }
  transform();
  constexpr float window_power = 0.375F * window_size;
  for (int bin = 0; bin < bin_count; ++bin) {
    power[bin] = dot(values_[bin], values_[bin]) * (1 / (window_power * bin_count)) + least_power;
  }
}

}  // namespace pliant::inline voice
