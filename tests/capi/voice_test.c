#include "capi/expect.h"

enum { rate = 16000, length = rate / 5, period = 71 };

static void test_a_buzz_on_the_right_opens_the_mouth(void) {
  static float stereo[2 * length];
  for (int i = 0; i < length; ++i) {
    stereo[2 * i + 1] = (float)(i % period) / period - 0.5F;
  }
  PliantVoice* voice = pliant_voice_create(rate, 2);
  pliant_voice_hear(voice, NULL, length);
  pliant_voice_set_sensitivity(voice, 0.6F);
  pliant_voice_hear(voice, stereo, sizeof stereo / sizeof *stereo);
  EXPECT(pliant_voice_mouth_open(voice) > 0.5F);
  EXPECT(pliant_voice_level(voice, 1) > 0.8F);
  EXPECT(pliant_voice_level(voice, 0) == 0);
  EXPECT(pliant_voice_level(voice, -1) == 0 && pliant_voice_level(voice, 2) == 0);
  pliant_voice_destroy(voice);
}

static void test_no_voice_is_harmless(void) {
  const float sample = 1;
  EXPECT(pliant_voice_create(0, 1) == NULL && pliant_voice_create(1000000, 1) == NULL);
  EXPECT(pliant_voice_create(rate, 0) == NULL && pliant_voice_create(rate, 65) == NULL);
  pliant_voice_set_sensitivity(NULL, 1);
  pliant_voice_hear(NULL, &sample, 1);
  EXPECT(pliant_voice_mouth_open(NULL) == 0 && pliant_voice_mouth_shape(NULL) == 0);
  EXPECT(pliant_voice_level(NULL, 0) == 0);
  pliant_voice_destroy(NULL);
}

void test_voice(void) {
  test_a_buzz_on_the_right_opens_the_mouth();
  test_no_voice_is_harmless();
}
