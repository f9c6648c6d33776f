#include "voice/hearing.hpp"

#include <pliant/voice.hpp>

namespace pliant::inline voice {
namespace {

// In dB. A voice outranks any other sound, and that outranks steady noise, however loud.
float prominence(const Heard& heard) {
  const float rank = heard.is_hum ? 0 : heard.clearness() * (1 + ramp(heard.voicing, 0.8F, 1.2F));
  return heard.loudness + 60 * rank;
}

}  // namespace

Hearing::Hearing(int sample_rate, int channel_count)
    : ears_(std::clamp(channel_count, 1, int{Voice::max_channel_count}),
            Ear(std::clamp(sample_rate, Voice::min_sample_rate, Voice::max_sample_rate))) {}

bool Hearing::next_frame(std::span<const float>& samples) {
  while (!samples.empty()) {
    const bool completed = ears_[next_channel_].take(samples.front(), fourier_);
    samples = samples.subspan(1);
    if (++next_channel_ == ears_.size()) {
      next_channel_ = 0;
      if (completed) {
        return true;
      }
    }
  }
  return false;
}

const Heard& Hearing::clearest() const {
  const Heard* best = &ears_.front().heard();
  for (const Ear& ear : ears_) {
    if (prominence(ear.heard()) > prominence(*best)) {
      best = &ear.heard();
    }
  }
  return *best;
}

float Hearing::level(int channel) const {
  return static_cast<std::size_t>(channel) < ears_.size() ? ears_[channel].level() : 0;
}

}  // namespace pliant::inline voice
