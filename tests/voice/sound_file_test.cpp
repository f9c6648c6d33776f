// WAV files and other formats, as ffmpeg writes them and as damage leaves them.
#include <gmock/gmock.h>

#include <fstream>
#include <random>

#include "io/files.hpp"
#include "io/native/ffmpeg.hpp"
#include "io/sound/mouth_track.hpp"
#include "io/sound/wav.hpp"
#include "voice/sounds.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class SoundFile : public testing::Test {
 protected:
  SoundFile() { fs::create_directories(folder); }
  ~SoundFile() override { fs::remove_all(folder); }

  // One run of ffmpeg writes them all, as each is slow to start.
  void encode(const std::vector<std::pair<std::string, std::string>>& codecs_and_names) const {
    std::vector<std::string> words = {"-f", "f32le", "-ar", "16000", "-ac", "2", "-i", "pipe:0"};
    for (const auto& [codec, name] : codecs_and_names) {
      words.insert(words.end(), {"-c:a", codec, "-bitexact", "file:" + (folder / name).string()});
    }
    const auto ffmpeg = start_ffmpeg(words, "this test");
    ffmpeg->write(std::as_bytes(std::span(samples)));
    ASSERT_EQ(ffmpeg->wait(), 0) << ffmpeg->errors();
  }

  Bytes plain_wav() const {
    encode({{"pcm_s16le", "plain.wav"}});
    return read_file(folder / "plain.wav");
  }

  const Signal line = in_turn({silence(0.3), vowel(vowel_ee, 170, 0.4), silence(0.3)});
  const Signal samples = stereo(line, scaled(line, -1));
  const fs::path folder =
      fs::path(testing::TempDir()) / ("pliant-sound-" + std::to_string(std::random_device()()));
};

TEST_F(SoundFile, EveryUncompressedWavGivesItsSamples) {
  const std::vector<std::pair<std::string, std::string>> files = {
      {"pcm_u8", "8.wav"},     {"pcm_s16le", "16.wav"},  {"pcm_s24le", "24.wav"},
      {"pcm_s32le", "32.wav"}, {"pcm_f32le", "f32.wav"}, {"pcm_f64le", "f64.wav"}};
  encode(files);
  for (const auto& [codec, name] : files) {
    SCOPED_TRACE(codec);
    const Bytes file = read_file(folder / name);
    const Wav wav = parse_wav(file).value();
    EXPECT_EQ(wav.sample_rate, test_rate);
    EXPECT_EQ(wav.channel_count, 2);
    ASSERT_EQ(wav.sample_count(), samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      ASSERT_NEAR(wav.sample(i), samples[i], codec == "pcm_u8" ? 0x1p-7 : 0x1p-15);
    }
  }
}

TEST_F(SoundFile, OtherFormatsAreDecodedWithTheirChannelsApartWhateverTheirNames) {
  const std::vector<std::pair<std::string, std::string>> files = {
      {"libvorbis", "a b; $(c).ogg"}, {"libmp3lame", "-y.mp3"}, {"pcm_mulaw", "pipe:0.wav"}};
  encode(files);
  for (const auto& [codec, name] : files) {
    SCOPED_TRACE(codec);
    const MouthTrack track = read_mouth_track(folder / name);
    EXPECT_NEAR(track.duration, 1, 0.03);
    EXPECT_EQ(widest(track, 0, 0.25), 0);
    EXPECT_GT(narrowest(track, 0.35, 0.65), 0.4);
    EXPECT_GT(track.at(0.5).shape, 0.7);
  }
}

TEST_F(SoundFile, WhatHoldsNoSoundOfItsOwnIsRefusedByName) {
  encode({{"pcm_s16le", "other.wav"}});
  for (const char* text : {"", "ffconcat version 1.0\nfile other.wav\n"}) {
    std::ofstream(folder / "line.ogg") << text;
    EXPECT_THAT([&] { read_mouth_track(folder / "line.ogg"); },
                ThrowsMessage<Error>(HasSubstr("line.ogg: holds no sound")));
  }
}

TEST_F(SoundFile, AFalseHeaderIsExplained) {
  struct Lie {
    std::size_t place;
    std::vector<int> bytes;
    const char* message;
  };
  const Bytes plain = plain_wav();
  for (const auto& [place, bytes, message] : std::vector<Lie>{
           {12, {'x'}, "it has no format"},
           {16, {4}, "format is cut short"},
           {16, {255, 255, 255, 255}, "it has no samples"},
           {20, {254, 255}, "format is cut short"},
           {20, {3}, "samples of 16 bits"},
           {22, {0}, "claims 0 channels"},
           {22, {255, 255}, "claims 65535 channels"},
           {24, {1, 0}, "claims 1 samples a second"},
           {24, {255, 255, 255, 255}, "claims 4294967295 samples a second"},
           {32, {0}, "frame size"},
           {32, {200}, "frame size"},
           {34, {0}, "samples of 0 bits"},
           {40, {0, 0, 0, 0}, "holds no samples"},
       }) {
    Bytes file = plain;
    std::ranges::transform(bytes, &file[place], [](int byte) { return std::byte(byte); });
    write_file(folder / "line.wav", file, Overwrite::yes);
    EXPECT_THAT([&] { read_mouth_track(folder / "line.wav"); },
                ThrowsMessage<Error>(testing::AllOf(HasSubstr("line.wav: "), HasSubstr(message))));
  }
}

TEST_F(SoundFile, OneThatIsCutShortGivesItsWholeFrames) {
  constexpr std::size_t header_size = 44;
  const Bytes plain = plain_wav();
  for (std::size_t size = 12; size < header_size; ++size) {
    EXPECT_THROW(parse_wav(std::span(plain).first(size)), Error) << size;
  }
  EXPECT_EQ(parse_wav(std::span(plain).first(header_size + 43)).value().sample_count(), 20);
}

}  // namespace
}  // namespace pliant
