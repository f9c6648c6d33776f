#include "voice/voicing.hpp"

#include "voice/numbers.hpp"

namespace pliant::inline voice {
namespace {

using Stretch = std::array<float, voicing_window>;

// In samples. A higher voice is found by a multiple of its period.
constexpr int shortest_period = analysis_rate / 330;
constexpr int longest_period = analysis_rate / 55;

// The newest samples, which are compared with those a period earlier.
constexpr int first_compared = voicing_window - 216;

constexpr int prediction_order = 10;

// The best likeness that noise reaches, once two frames are averaged.
constexpr float noise_likeness = 0.5F;

// Burg's method. It leaves what the samples before can't predict: of a vowel the pulses of the
// vocal folds, and of a rumble or a hiss the same white noise.
void whiten(Stretch& forward) {
  Stretch backward = forward;
  for (int order = 1; order <= prediction_order; ++order) {
    float product = 0;
    float squares = least_power;
    for (int i = order; i < voicing_window; ++i) {
      product += forward[i] * backward[i - 1];
      squares += forward[i] * forward[i] + backward[i - 1] * backward[i - 1];
    }
    const float reflection = 2 * product / squares;
    for (int i = voicing_window - 1; i >= order; --i) {
      backward[i] = backward[i - 1] - reflection * forward[i];
      forward[i] -= reflection * backward[i - 1];
    }
    forward[order - 1] = 0;
  }
}

// The low harmonics repeat best, and stand clearest of noise.
void keep_low_harmonics(Stretch& values) {
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 1; i < voicing_window; ++i) {
      values[i] = (values[i - 1] + values[i]) / 2;
    }
  }
}

}  // namespace

float likeness(std::span<const float> samples, std::size_t lag) {
  float product = 0;
  float squares = least_power;
  for (std::size_t i = lag; i < samples.size(); ++i) {
    product += samples[i] * samples[i - lag];
    squares += samples[i] * samples[i] + samples[i - lag] * samples[i - lag];
  }
  return 2 * product / squares;
}

float measure_voicing(std::span<const float, voicing_window> samples) {
  Stretch source;
  std::ranges::copy(samples, source.begin());
  whiten(source);
  keep_low_harmonics(source);
  float best = 0;
  for (int period = shortest_period; period <= longest_period; ++period) {
    best = std::max(best, likeness(std::span(source).subspan(first_compared - period), period));
  }
  return best / noise_likeness;
}

}  // namespace pliant::inline voice
