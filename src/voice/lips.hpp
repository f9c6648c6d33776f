// From what is heard to how the mouth moves.
#pragma once

#include "voice/ear.hpp"

namespace pliant::inline voice {

// The values of mouth_open and mouth_shape.
struct Lips {
  float open = 0;
  float shape = 0;
};

class Articulator {
 public:
  void set_sensitivity(float sensitivity);

  // Whether a frame is speech, rather than silence or noise, from 0 to 1.
  float speech_in(const Heard& heard) const;

  // Takes a coming frame as a sign of how loud the speaker is.
  void expect(const Heard& heard);

  void follow(const Heard& heard);
  Lips lips() const { return lips_; }

 private:
  float sensitivity_ = 0.5F;
  float speaker_ = silent_decibels;   // the loudness of their strong syllables
  float syllable_ = silent_decibels;  // the loudness of the last one, fading
  float in_phrase_ = 0;               // 1 at a clear vowel, fading
  float speaking_ = 0;
  Lips lips_;
};

}  // namespace pliant::inline voice
