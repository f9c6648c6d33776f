// The C interface to lip sync.
#include <pliant/voice.hpp>

#include "capi/bridge.hpp"

struct PliantVoice : pliant::voice::Voice {
  using Voice::Voice;
};

PliantVoice* pliant_voice_create(int sample_rate, int channel_count) {
  PliantVoice* voice = nullptr;
  if (sample_rate >= PliantVoice::min_sample_rate && sample_rate <= PliantVoice::max_sample_rate &&
      channel_count >= 1 && channel_count <= PliantVoice::max_channel_count) {
    pliant::capi::guarded([&] { voice = new PliantVoice(sample_rate, channel_count); });
  }
  return voice;
}

void pliant_voice_destroy(PliantVoice* voice) { delete voice; }

void pliant_voice_set_sensitivity(PliantVoice* voice, float sensitivity) {
  if (voice != nullptr) {
    voice->set_sensitivity(sensitivity);
  }
}

void pliant_voice_hear(PliantVoice* voice, const float* samples, size_t sample_count) {
  if (voice != nullptr && samples != nullptr) {
    voice->hear({samples, sample_count});
  }
}

float pliant_voice_mouth_open(const PliantVoice* voice) {
  return voice != nullptr ? voice->mouth_open() : 0;
}

float pliant_voice_mouth_shape(const PliantVoice* voice) {
  return voice != nullptr ? voice->mouth_shape() : 0;
}

float pliant_voice_level(const PliantVoice* voice, int channel) {
  return voice != nullptr ? voice->level(channel) : 0;
}
