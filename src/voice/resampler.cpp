#include "voice/resampler.hpp"

#include <numbers>

#include <pliant/math.hpp>

namespace pliant::inline voice {
namespace {

constexpr float highest_hertz = 3500;

// Below this lie rumble, most of a hum, and the murmur that comes through shut lips.
constexpr float lowest_hertz = 280;

}  // namespace

Filter::Filter(float cutoff, float damping) {
  const Vec2 half_turn = direction(180 * cutoff);
  gain_ = half_turn.y / half_turn.x;
  feedback_ = gain_ + damping;
  scale_ = 1 / (1 + gain_ * feedback_);
}

Resampler::Resampler(int sample_rate)
    : sample_rate_(sample_rate),
      against_rumble_(lowest_hertz / analysis_rate, std::numbers::sqrt2_v<float>) {
  const float cutoff = std::min(highest_hertz / static_cast<float>(sample_rate), 0.45F);
  // Together they are a Butterworth filter of the sixth order.
  float pole_degrees = 15;
  for (Filter& filter : against_aliases_) {
    filter = Filter(cutoff, 2 * direction(pole_degrees).x);
    pole_degrees += 30;
  }
}

}  // namespace pliant::inline voice
