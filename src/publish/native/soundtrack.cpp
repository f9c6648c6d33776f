#include "publish/native/soundtrack.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <fstream>
#include <map>
#include <utility>

#include "character/assets.hpp"
#include "character/text.hpp"
#include "io/native/ffmpeg.hpp"
#include "publish/sound_cues.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

using StereoSample = std::array<std::int16_t, 2>;
using MixedSample = std::array<float, 2>;

// One playing of a decoded sound. Places are in samples of the film.
struct Playing {
  fs::path samples;
  std::int64_t length = 0;  // of the sound
  float volume = 1;
  std::int64_t start = 0;
  std::int64_t end = 0;  // later than one length on, if it loops
};

std::int64_t samples_in(double seconds) { return std::llround(seconds * soundtrack_rate); }

// To at most `seconds` of raw samples. `input` is the arguments that open the sound.
Playing decoded(std::vector<std::string> input, double seconds, const std::string& name,
                Staging& staging) {
  // Left to itself, ffmpeg makes mono 3 dB quieter on the way to stereo.
  constexpr const char* to_stereo = "pan=stereo|FL<FL+FC+BL+SL|FR<FR+FC+BR+SR";
  input.insert(input.end(),
               {"-map", "0:a:0", "-t", std::format("{:.6f}", seconds), "-af", to_stereo, "-ar",
                std::to_string(soundtrack_rate), "-f", "s16le", "pipe:1"});
  Playing sound = {staging.scratch()};
  GrowingFile file(sound.samples);
  const auto ffmpeg = start_ffmpeg(std::move(input), "writing video");
  std::size_t size = 0;
  const int status = ffmpeg->wait([&] {
    file.append(std::as_bytes(std::span(ffmpeg->output())));
    size += std::exchange(ffmpeg->output(), {}).size();
  });
  if (status != 0) {
    throw Error(
        std::format("ffmpeg can't read the sound {} ({})", in_quotes(name), ffmpeg->last_words()),
        "replace it, or add --mute");
  }
  file.flush();
  sound.length = static_cast<std::int64_t>(size / sizeof(StereoSample));
  return sound;
}

Playing decoded_sound(const Rig& rig, int index, double seconds, Staging& staging) {
  const std::span<const std::byte> bytes = rig.sound(index);
  const std::string name(rig.name(Kind::sound, index));
  const std::string_view extension = sound_extension(bytes);
  if (extension.empty()) {
    throw Error("the sound " + in_quotes(name) + " is not WAV, Ogg, MP3 or FLAC",
                "replace it, or add --mute");
  }
  const fs::path path = staging.scratch();
  GrowingFile file(path);
  file.append(bytes);
  file.flush();
  // Told the format, ffmpeg can't take the file for a list of others to open.
  return decoded({"-f", std::string(extension.substr(1)), "-i", file_argument(path)}, seconds, name,
                 staging);
}

double film_seconds(const FrameTimes& frames) {
  return static_cast<double>(frames.times.size()) * frames.seconds_each;
}

void add_sounds_of(Actor actor, const FrameTimes& frames, Staging& staging,
                   std::vector<Playing>& playings) {
  const Rig rig = actor.rig();
  const double end = film_seconds(frames);
  std::map<int, Playing> sounds;
  for (const SoundCue& cue : sound_cues(std::move(actor), frames)) {
    if (!sounds.contains(cue.sound)) {
      sounds[cue.sound] = decoded_sound(rig, cue.sound, frames.times.front() + end + 1, staging);
    }
    Playing playing = sounds[cue.sound];
    playing.volume = cue.volume;
    playing.start = samples_in(cue.start);
    playing.end = cue.loops_until ? samples_in(std::min(*cue.loops_until, end))
                                  : playing.start + playing.length;
    if (playing.length > 0) {
      playings.push_back(std::move(playing));
    }
  }
}

void mix_in(const Playing& playing, std::int64_t first, std::span<MixedSample> block) {
  std::int64_t at = std::max(playing.start, first);
  const std::int64_t end = std::min(playing.end, first + std::ssize(block));
  if (at >= end) {
    return;
  }
  std::ifstream file(playing.samples, std::ios::binary);
  std::vector<StereoSample> samples;
  while (at < end) {
    const std::int64_t offset = (at - playing.start) % playing.length;
    samples.resize(std::min(end - at, playing.length - offset));
    constexpr auto sample_size = static_cast<std::int64_t>(sizeof(StereoSample));
    file.seekg(offset * sample_size);
    if (!file.read(reinterpret_cast<char*>(samples.data()), std::ssize(samples) * sample_size)) {
      throw Error("a sound can't be read back from the disk", "write to another folder");
    }
    for (const auto& [left, right] : samples) {
      MixedSample& sum = block[at++ - first];
      sum = {sum[0] + left * playing.volume, sum[1] + right * playing.volume};
    }
  }
}

void for_each_block(std::span<const Playing> playings, std::int64_t length,
                    const std::function<void(std::span<const MixedSample>)>& take) {
  for (std::int64_t first = 0; first < length; first += soundtrack_rate) {
    std::vector<MixedSample> block(std::min<std::int64_t>(soundtrack_rate, length - first));
    for (const Playing& playing : playings) {
      mix_in(playing, first, block);
    }
    take(block);
  }
}

// If sounds add up to more than a sample holds, all of the mix is turned down, and nothing clips.
void write_mix(std::span<const Playing> playings, std::int64_t length, GrowingFile& file) {
  constexpr float loudest = 32767;
  float peak = loudest;
  for_each_block(playings, length, [&](std::span<const MixedSample> block) {
    for (const auto& [left, right] : block) {
      peak = std::max({peak, std::abs(left), std::abs(right)});
    }
  });
  const auto rounded = [gain = loudest / peak](float value) {
    return static_cast<std::int16_t>(std::lround(value * gain));
  };
  for_each_block(playings, length, [&](std::span<const MixedSample> block) {
    std::vector<StereoSample> samples(block.size());
    std::ranges::transform(block, samples.begin(), [&](const MixedSample& sum) {
      return StereoSample{rounded(sum[0]), rounded(sum[1])};
    });
    file.append(std::as_bytes(std::span(samples)));
  });
  file.flush();
}

}  // namespace

std::optional<fs::path> mix_soundtrack(const Film& film, const fs::path& voice, Staging& staging) {
  const Take& take = film.takes.front();
  const double seconds = film_seconds(take.frames);
  std::vector<Playing> playings;
  add_sounds_of(actor_for(film.subject, take), take.frames, staging, playings);
  if (film.subject.backdrop != nullptr) {
    add_sounds_of(Actor(film.subject.backdrop->rig), take.frames, staging, playings);
  }
  if (!voice.empty()) {
    const double skipped = take.frames.times.front() - take.frames.warm_up;
    Playing speech = decoded(sound_input(voice), skipped + seconds, path_text(voice), staging);
    speech.start = -samples_in(skipped);
    speech.end = speech.start + speech.length;
    playings.push_back(std::move(speech));
  }
  if (playings.empty()) {
    return std::nullopt;
  }
  fs::path path = staging.scratch();
  GrowingFile file(path);
  write_mix(playings, samples_in(seconds), file);
  return path;
}

}  // namespace pliant
