#include "voice/hearing.hpp"

#include <pliant/voice.hpp>

namespace pliant::inline voice {
namespace {

// The lips take rough sounds for speech this long after a vowel, so until then they must not be
// given another channel's noise.
constexpr int pause_frames = frame_rate / 2;

bool is_clear_vowel(const Heard& heard) {
  return !heard.is_hum && heard.clearness() > 0.5F && heard.voicing > 1.2F;
}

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
        choose_channel();
        return true;
      }
    }
  }
  return false;
}

void Hearing::choose_channel() {
  const auto best =
      std::ranges::max_element(ears_, {}, [](const Ear& ear) { return prominence(ear.heard()); });
  if (frames_kept_ == 0 || is_clear_vowel(best->heard())) {
    chosen_ = static_cast<std::size_t>(best - ears_.begin());
  }
  frames_kept_ = is_clear_vowel(clearest()) ? pause_frames : std::max(frames_kept_ - 1, 0);
}

float Hearing::level(int channel) const {
  return static_cast<std::size_t>(channel) < ears_.size() ? ears_[channel].level() : 0;
}

}  // namespace pliant::inline voice
