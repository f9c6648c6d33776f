#include <pliant/voice.hpp>

#include "voice/hearing.hpp"
#include "voice/lips.hpp"

namespace pliant::inline voice {

struct Voice::State {
  State(int sample_rate, int channel_count) : hearing(sample_rate, channel_count) {}

  Hearing hearing;
  Articulator articulator;
};

Voice::Voice(int sample_rate, int channel_count)
    : state_(std::make_unique<State>(sample_rate, channel_count)) {}

Voice::Voice(Voice&& other) noexcept = default;
Voice& Voice::operator=(Voice&& other) noexcept = default;
Voice::~Voice() = default;

void Voice::set_sensitivity(float sensitivity) { state_->articulator.set_sensitivity(sensitivity); }

void Voice::hear(std::span<const float> samples) {
  while (state_->hearing.next_frame(samples)) {
    state_->articulator.follow(state_->hearing.clearest());
  }
}

float Voice::mouth_open() const { return state_->articulator.lips().open; }
float Voice::mouth_shape() const { return state_->articulator.lips().shape; }
float Voice::level(int channel) const { return state_->hearing.level(channel); }

}  // namespace pliant::inline voice
