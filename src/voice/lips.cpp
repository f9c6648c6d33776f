#include "voice/lips.hpp"

#include <cmath>

namespace pliant::inline voice {
namespace {

// Shares of the way, or decibels, in one frame.
constexpr float opening_share = 0.55F;
constexpr float closing_share = 0.5F;
constexpr float shaping_share = 0.25F;
constexpr float speaker_share = 0.011F;
constexpr float syllable_fall = 1;
constexpr float speaking_fall = 0.2F;
constexpr float phrase_fall = 0.02F;

// How much deeper a dip after a syllable is made. People shut their mouths less than viewers
// expect.
constexpr float dip_stress = 0.8F;

// An opening that can't be told from none.
constexpr float least_opening = 0.03F;

}  // namespace

void Articulator::set_sensitivity(float sensitivity) {
  if (std::isfinite(sensitivity)) {
    sensitivity_ = std::clamp(sensitivity, 0.0F, 1.0F);
  }
}

float Articulator::speech_in(const Heard& heard) const {
  const float whispers = ramp(sensitivity_, 0.8F, 1) * ramp(heard.over_noise, 2, 6);
  // Within a phrase, a rough vowel is likelier than a noise.
  const float voiced = std::max(ramp(heard.voicing + 0.3F * in_phrase_, 1, 1.15F), whispers);
  return heard.is_hum ? 0 : voiced * heard.clearness();
}

void Articulator::expect(const Heard& heard) {
  if (speech_in(heard) > 0.5F) {
    speaker_ = std::max(speaker_, heard.loudness);
  }
}

void Articulator::follow(const Heard& heard) {
  const float speech = speech_in(heard);
  if (speech > 0.5F) {
    // Only speech lowers it, so a pause doesn't make the next breath seem loud.
    approach(speaker_, heard.loudness, heard.loudness > speaker_ ? 1 : speaker_share);
  }
  in_phrase_ = speech > 0.5F && heard.voicing > 1.2F ? 1 : std::max(in_phrase_ - phrase_fall, 0.0F);
  // A voice that creaks or glides loses its pitch for a moment.
  speaking_ = std::max(speech, speaking_ - speaking_fall);
  syllable_ = std::max(syllable_ - syllable_fall, speech > 0 ? heard.loudness : silent_decibels);

  // In dB: a speaker who is quieter than this opens the mouth less, or not at all.
  const float quietest_speaker = -20 - 60 * sensitivity_;
  const float range = 23 + 16 * sensitivity_;
  const float full = std::max(speaker_, quietest_speaker);
  const float dip = std::max(syllable_ - heard.loudness, 0.0F);
  const float strength = ramp(heard.loudness - dip_stress * dip, full - range, full);
  const float goal =
      std::min(speaking_, heard.clearness()) * strength * (0.65F + 0.35F * heard.jaw);

  approach(lips_.open, goal, goal > lips_.open ? opening_share : closing_share);
  // The shape is only known in a vowel, and is kept until the mouth has shut.
  approach(lips_.shape, heard.shape, shaping_share * speech * ramp(strength, 0, 0.5F));
  if (lips_.open < least_opening) {
    lips_.open = 0;
    lips_.shape = std::abs(lips_.shape) < least_opening ? 0 : lips_.shape * (1 - shaping_share / 2);
  }
}

}  // namespace pliant::inline voice
