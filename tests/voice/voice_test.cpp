// Made-up vowels and noises.
#include <gtest/gtest.h>

#include <limits>

#include <pliant/voice.hpp>

#include "cli/heap.hpp"
#include "voice/sounds.hpp"

namespace pliant {
namespace {

Signal syllable() { return vowel(vowel_ah, 130, 0.3); }

TEST(Voice, DeepAndHighVoicesOpenTheMouthAndShapeIt) {
  for (const double hertz : {65, 90, 130, 210, 290}) {
    SCOPED_TRACE(hertz);
    const Lips ee = heard_live(vowel(vowel_ee, hertz, 0.3)).at(0.25);
    const Lips ah = heard_live(vowel(vowel_ah, hertz, 0.3)).at(0.25);
    const Lips oo = heard_live(vowel(vowel_oo, hertz, 0.3)).at(0.25);
    EXPECT_GT(ee.shape, 0.7);
    EXPECT_LT(oo.shape, -0.7);
    EXPECT_LT(std::abs(ah.shape), 0.5);
    EXPECT_GT(std::min(ee.open, oo.open), 0.4);
    EXPECT_GT(ah.open, std::max(ee.open, oo.open) + 0.1);
  }
}

TEST(Voice, TheMouthFollowsWithinATwentiethOfASecondAndComesToRest) {
  const MouthTrack track = heard_live(in_turn({silence(1), vowel(vowel_ee, 130, 0.3), silence(1)}));
  EXPECT_EQ(widest(track, 0, 1), 0);
  EXPECT_GT(track.at(1.05).open, 0.3);
  EXPECT_EQ(widest(track, 1.4), 0);
  EXPECT_EQ(track.frames.back().shape, 0);
}

TEST(Voice, ADipBetweenSyllablesNearlyShutsTheMouth) {
  const Signal consonant = scaled(vowel(vowel_oo, 130, 0.08), 0.1F);
  const MouthTrack track = heard_live(in_turn({syllable(), consonant, syllable()}));
  EXPECT_LT(narrowest(track, 0.3, 0.45), 0.2);
  EXPECT_GT(track.at(0.5).open, 0.8);
}

TEST(Voice, AHeldNoteStaysOpen) {
  for (const double hertz : {82, 220, 440}) {
    for (const double vibrato : {0.0, 0.02}) {
      const Signal note = in_turn({silence(1), vowel(vowel_ah, hertz, 8, vibrato)});
      const MouthTrack track = heard_live(mixed(note, scaled(hiss(9), 0.02F)));
      EXPECT_GT(narrowest(track, 1.1, 9), 0.4) << hertz << " Hz, vibrato " << vibrato;
    }
  }
}

TEST(Voice, SteadyNoiseLeavesItShutWheneverItBegins) {
  for (const Signal& noise : {hiss(5), fan(5), scaled(fan(4), 8), scaled(hiss(3), 0.01F)}) {
    const Signal later = in_turn({syllable(), silence(1), noise});
    EXPECT_EQ(widest(heard_live(noise)), 0);
    EXPECT_EQ(widest(heard_live(later), 0.4), 0);
    EXPECT_EQ(widest(heard_whole(later), 0.4), 0);
  }
}

TEST(Voice, AHumIsSoonKnownLiveAndAtOnceInARecording) {
  for (const double hertz : {50.03, 59.98, 100.0, 120.04}) {
    SCOPED_TRACE(hertz);
    const Signal later = in_turn({silence(1), hum(hertz, 4)});
    EXPECT_EQ(widest(heard_live(later), 1.35), 0);
    EXPECT_EQ(widest(heard_whole(later)), 0);
    EXPECT_EQ(widest(heard_whole(hum(hertz, 4))), 0);
    EXPECT_GT(widest(heard_live(mixed(later, in_turn({silence(4), scaled(syllable(), 2)}))), 4),
              0.5);
  }
}

TEST(Voice, InARecordingAFlatVoiceIsNotTakenForAHum) {
  const Signal flat = in_turn({silence(0.5), vowel(vowel_ah, 120, 0.6, 0), silence(0.5)});
  EXPECT_GT(narrowest(heard_whole(flat), 0.55, 1.05), 0.5);
}

TEST(Voice, AQuietSpeakerAfterALoudOneIsSoonFollowedFully) {
  Signal talk = in_turn({scaled(syllable(), 8), silence(0.2)});
  for (int i = 0; i < 10; ++i) {
    talk = in_turn({talk, scaled(syllable(), 0.1F), silence(0.1)});
  }
  EXPECT_GT(widest(heard_live(talk), 4.1), 0.7);
}

TEST(Voice, ASpeakerOnAnotherChannelIsFollowedAtOnce) {
  const MouthTrack track = heard_live(stereo(syllable(), in_turn({silence(0.45), syllable()})), 2);
  EXPECT_EQ(track.at(0.44).open, 0);
  EXPECT_GT(track.at(0.52).open, 0.5);
}

TEST(Voice, SensitivityDecidesOnFaintVoicesAndWhispersButNotOnNoise) {
  const Signal faint = scaled(syllable(), 0.02F);
  EXPECT_EQ(widest(heard_live(faint, 1, 0)), 0);
  EXPECT_GT(widest(heard_live(faint, 1, 0.8F)), 0.8);

  const Signal whisper = mixed(in_turn({silence(3), fan(0.3)}), scaled(hiss(4), 0.05F));
  EXPECT_EQ(widest(heard_live(whisper)), 0);
  EXPECT_EQ(widest(heard_live(whisper, 1, 1), 2, 3), 0);
  EXPECT_GT(widest(heard_live(whisper, 1, 1), 3), 0.5);
}

TEST(Voice, EachChannelHasALevelThatFalls) {
  Voice voice(test_rate, 3);
  for (int i = 0; i < 100; ++i) {
    voice.hear(std::array{-1.0F, 0.0316F, 0.0F});
  }
  EXPECT_NEAR(voice.level(0), 1, 0.02);
  EXPECT_NEAR(voice.level(1), 0.5, 0.02);
  EXPECT_EQ(voice.level(2), 0);
  voice.hear(silence(4));
  EXPECT_EQ(voice.level(0), 0);
}

TEST(Voice, HowTheSamplesAreSplitChangesNoBitAndNothingIsAllocated) {
  const Signal sound = stereo(hiss(0.3), syllable());
  Voice whole(11025, 2);
  whole.hear(sound);
  for (const std::size_t size : {1, 7, 128, 4097}) {
    Voice pieces(11025, 2);
    const std::int64_t allocations = heap_use().allocations;
    for (std::size_t start = 0; start < sound.size(); start += size) {
      pieces.hear(std::span(sound).subspan(start, std::min(size, sound.size() - start)));
    }
    EXPECT_EQ(heap_use().allocations, allocations);
    EXPECT_GT(pieces.mouth_open(), 0);
    EXPECT_EQ(pieces.mouth_open(), whole.mouth_open());
    EXPECT_EQ(pieces.mouth_shape(), whole.mouth_shape());
    EXPECT_EQ(pieces.level(1), whole.level(1));
  }
}

TEST(Voice, WildSamplesAndSettingsDoNoLastingHarm) {
  using Limits = std::numeric_limits<float>;
  const Signal wild = {Limits::quiet_NaN(), Limits::infinity(), Limits::lowest(), 1e-42F, 1e9F};
  const MouthTrack track =
      heard_live(in_turn({wild, silence(0.5), syllable()}), 1, Limits::quiet_NaN());
  for (const Lips lips : track.frames) {
    EXPECT_TRUE(lips.open >= 0 && lips.open <= 1 && std::abs(lips.shape) <= 1);
  }
  EXPECT_GT(widest(track, 0.6), 0.8);

  for (const int number : {-1, 0, std::numeric_limits<int>::max()}) {
    Voice voice(number, number);
    voice.hear(silence(0.5));
    EXPECT_EQ(voice.mouth_open(), 0);
  }
}

TEST(MouthTrack, ItHasNoLatencyAndIsShutOutsideTheSound) {
  const MouthTrack track = heard_whole(in_turn({silence(1), syllable(), silence(0.2), syllable()}));
  EXPECT_DOUBLE_EQ(track.duration, 1.8);
  EXPECT_EQ(track.at(0.97).open, 0);
  EXPECT_GT(track.at(1.02).open, 0.5);
  EXPECT_LT(track.at(1.33).open, 0.2);
  EXPECT_NEAR(track.at(1.015).open, (track.frames[101].open + track.frames[102].open) / 2, 1e-5);
  for (const double seconds : {-1.0, 1.9, 1e300, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_EQ(track.at(seconds).open, 0);
  }
}

}  // namespace
}  // namespace pliant
