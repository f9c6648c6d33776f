#include "io/sound/mouth_track.hpp"

#include <algorithm>
#include <array>

#include "io/files.hpp"
#include "io/native/ffmpeg.hpp"
#include "io/sound/wav.hpp"

namespace pliant {
namespace {

// Over two hours of stereo. A small file can unpack to any length.
constexpr std::size_t most_decoded_bytes = std::size_t{1} << 30U;

// The channels stay apart, since mixing them could cancel the voice.
std::string decode_to_wav(const std::filesystem::path& path) {
  std::vector<std::string> arguments = sound_input(path);
  arguments.insert(arguments.end(),
                   {"-map", "0:a:0", "-ar", "16000", "-c:a", "pcm_f32le", "-f", "wav", "pipe:1"});
  const auto ffmpeg = start_ffmpeg(std::move(arguments), "reading any sound but uncompressed WAV");
  const int status = ffmpeg->wait([&] {
    if (ffmpeg->output().size() > most_decoded_bytes) {
      throw Error("is too long for lip sync", "cut it into shorter pieces");
    }
  });
  if (status != 0) {
    throw Error("holds no sound that ffmpeg can read", "give a WAV, Ogg, MP3 or FLAC file");
  }
  return std::move(ffmpeg->output());
}

MouthTrack track_of(const std::optional<Wav>& wav) {
  if (!wav || wav->data.empty()) {
    throw Error("holds no samples", "check that it plays");
  }
  std::array<float, 4096> piece = {};
  std::size_t next = 0;
  return track_mouth(wav->sample_rate, wav->channel_count, [&] {
    const auto samples = std::span(piece).first(std::min(piece.size(), wav->sample_count() - next));
    std::ranges::generate(samples, [&] { return wav->sample(next++); });
    return samples;
  });
}

}  // namespace

MouthTrack read_mouth_track(const std::filesystem::path& path) {
  const Bytes file = read_file(path);
  return about_file(path, [&] {
    if (const std::optional<Wav> wav = parse_wav(file)) {
      return track_of(wav);
    }
    const std::string decoded = decode_to_wav(path);
    return track_of(parse_wav(std::as_bytes(std::span(decoded))));
  });
}

}  // namespace pliant
