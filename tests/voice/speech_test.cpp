// A recorded sentence, against the times of its phones.
#include <gmock/gmock.h>

#include <fstream>

#include "io/files.hpp"
#include "io/sound/mouth_track.hpp"
#include "io/sound/wav.hpp"
#include "support/paths.hpp"
#include "voice/sounds.hpp"

namespace pliant {
namespace {

constexpr float visibly_open = 0.2F;

// What the live analysis lags by, in seconds.
constexpr double live_lag = 0.03;

class Speech : public testing::Test {
 protected:
  struct Phone {
    double start = 0;
    double end = 0;
    std::string name;
  };

  void SetUp() override {
    SKIP_WITHOUT_SHARED();
    const Bytes file = read_file(path);
    const Wav wav = parse_wav(file).value();
    ASSERT_EQ(wav.sample_rate, test_rate);
    for (std::size_t i = 0; i < wav.sample_count(); ++i) {
      sentence.push_back(wav.sample(i));
    }
    std::ifstream table(shared_path("faces/arctic-a0009.phones.tsv"));
    table.ignore(100, '\n');
    for (Phone phone; table >> phone.start >> phone.end >> phone.name;) {
      phones.push_back(phone);
    }
  }

  // The mouth is open in the middle of nine vowels in ten, and shut in silences and before bursts.
  void expect_follows(const MouthTrack& track, double lag) const {
    int vowel_count = 0;
    int open_count = 0;
    for (const auto& [start, end, name] : phones) {
      if (name == "sil") {
        EXPECT_EQ(widest(track, start + lag, end), 0) << "at " << start;
      } else if (name == "p" || name == "k") {
        EXPECT_LT(narrowest(track, start + lag, end + lag), 0.1) << "at " << start;
      } else if (std::string_view("aeiou").find(name[0]) != std::string_view::npos) {
        ++vowel_count;
        open_count += track.at((start + end) / 2 + lag).open > visibly_open ? 1 : 0;
      }
    }
    EXPECT_EQ(vowel_count, 13);
    EXPECT_GE(open_count, 0.9 * vowel_count);
  }

  const std::filesystem::path path = shared_path("faces/arctic-a0009.wav");
  Signal sentence;
  std::vector<Phone> phones;
};

TEST_F(Speech, IsFollowedLiveAndFromItsFile) {
  expect_follows(heard_live(sentence), live_lag);
  expect_follows(read_mouth_track(path), 0);
}

TEST_F(Speech, IsFollowedWhenQuietOrClipped) {
  expect_follows(heard_live(scaled(sentence, 0.02F)), live_lag);
  Signal clipped = scaled(sentence, 6);
  std::ranges::for_each(clipped, [](float& sample) { sample = std::clamp(sample, -1.0F, 1.0F); });
  expect_follows(heard_live(clipped), live_lag);
}

TEST_F(Speech, IsFollowedOnOneChannelInOppositePhaseAndBesideLouderNoise) {
  expect_follows(heard_live(stereo({}, sentence), 2), live_lag);
  expect_follows(heard_live(stereo(sentence, scaled(sentence, -1)), 2), live_lag);
  // Each length is another noise.
  for (const double seconds : {3.0, 3.1, 3.2, 3.3}) {
    SCOPED_TRACE(seconds);
    const Signal both = stereo(scaled(hiss(seconds), 4), scaled(sentence, 0.1F));
    expect_follows(heard_live(both, 2), live_lag);
  }
}

TEST_F(Speech, IsFollowedThroughNoise) {
  for (const Signal& noise : {hiss(6.1), fan(6.1), hum(50, 6.1), hum(120, 6.1)}) {
    MouthTrack track = heard_live(mixed(in_turn({silence(3), sentence}), scaled(noise, 0.3F)));
    track.frames.erase(track.frames.begin(), track.frames.begin() + 3L * MouthTrack::rate);
    expect_follows(track, live_lag);
  }
}

TEST_F(Speech, IsFollowedAtAnyRate) {
  for (const int rate : {6000, 8000, 22050, 44100, 192000}) {
    SCOPED_TRACE(rate);
    Signal resampled((sentence.size() - 1) * rate / test_rate);
    for (std::size_t i = 0; i < resampled.size(); ++i) {
      const std::size_t before = i * test_rate / rate;
      const float share = static_cast<float>(i * test_rate % rate) / static_cast<float>(rate);
      resampled[i] = std::lerp(sentence[before], sentence[before + 1], share);
    }
    expect_follows(heard_live(resampled, 1, 0.5F, rate), live_lag);
  }
}

}  // namespace
}  // namespace pliant
