#include "voice/sounds.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <utility>

#include <pliant/voice.hpp>

namespace pliant {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

Signal at_usual_level(const Signal& signal) {
  const double squares = std::inner_product(signal.begin(), signal.end(), signal.begin(), 0.0);
  return scaled(signal, static_cast<float>(0.05 / std::sqrt(squares / std::ssize(signal))));
}

Signal resonated(Signal signal, double hertz, double bandwidth) {
  const double radius = std::exp(-std::numbers::pi * bandwidth / test_rate);
  const double pull = 2 * radius * std::cos(full_turn * hertz / test_rate);
  double last = 0;
  double before = 0;
  for (float& sample : signal) {
    before = std::exchange(last, sample + pull * last - radius * radius * before);
    sample = static_cast<float>(last);
  }
  return at_usual_level(signal);
}

Signal sawtooth(double hertz, double seconds, double vibrato) {
  Signal signal = silence(seconds);
  double phase = 0;
  for (std::size_t i = 0; i < signal.size(); ++i) {
    const double time = static_cast<double>(i) / test_rate;
    phase += full_turn * hertz * (1 + vibrato * std::sin(full_turn * 5.5 * time)) / test_rate;
    for (int harmonic = 1; harmonic * hertz < 3800; ++harmonic) {
      signal[i] += static_cast<float>(std::sin(harmonic * phase) / harmonic);
    }
  }
  return at_usual_level(signal);
}

std::span<const Lips> frames_between(const MouthTrack& track, double from, double to) {
  const auto index = [&](double seconds) {
    return static_cast<std::size_t>(
        std::min(seconds * MouthTrack::rate, static_cast<double>(track.frames.size())));
  };
  return std::span(track.frames).subspan(index(from), index(to) - index(from));
}

}  // namespace

Signal silence(double seconds) { return Signal(std::lround(seconds * test_rate)); }

Signal vowel(const Formants& formants, double hertz, double seconds, double vibrato) {
  Signal signal = sawtooth(hertz, seconds, vibrato);
  for (const double formant : formants) {
    signal = resonated(signal, formant, 90);
  }
  // The higher formants are much the same in every vowel.
  return resonated(resonated(signal, 3500, 250), 4500, 250);
}

Signal hiss(double seconds) {
  Signal signal = silence(seconds);
  std::mt19937 random(signal.size());
  std::ranges::generate(signal, [&] { return std::normal_distribution<float>()(random); });
  return at_usual_level(signal);
}

Signal fan(double seconds) {
  return at_usual_level(mixed(resonated(hiss(seconds), 350, 300), scaled(hum(137, seconds), 0.2F)));
}

Signal hum(double hertz, double seconds) { return sawtooth(hertz, seconds, 0); }

Signal scaled(Signal signal, float factor) {
  std::ranges::for_each(signal, [&](float& sample) { sample *= factor; });
  return signal;
}

Signal mixed(Signal first, const Signal& second) {
  first.resize(std::max(first.size(), second.size()));
  std::transform(second.begin(), second.end(), first.begin(), first.begin(), std::plus());
  return first;
}

Signal in_turn(std::initializer_list<Signal> signals) {
  Signal all;
  for (const Signal& signal : signals) {
    all.insert(all.end(), signal.begin(), signal.end());
  }
  return all;
}

Signal stereo(const Signal& left, const Signal& right) {
  Signal both(2 * std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < both.size(); ++i) {
    const Signal& side = i % 2 == 0 ? left : right;
    both[i] = i / 2 < side.size() ? side[i / 2] : 0;
  }
  return both;
}

MouthTrack heard_live(const Signal& signal, int channel_count, float sensitivity, int rate) {
  Voice voice(rate, channel_count);
  voice.set_sensitivity(sensitivity);
  MouthTrack track;
  const auto start_of = [&](std::size_t frame) {
    return std::min(frame * rate / MouthTrack::rate * channel_count, signal.size());
  };
  for (std::size_t frame = 0; start_of(frame) < signal.size(); ++frame) {
    track.frames.push_back({voice.mouth_open(), voice.mouth_shape()});
    voice.hear(std::span(signal).first(start_of(frame + 1)).subspan(start_of(frame)));
  }
  return track;
}

MouthTrack heard_whole(const Signal& signal, int channel_count) {
  std::span<const float> rest = signal;
  return track_mouth(test_rate, channel_count, [&] { return std::exchange(rest, {}); });
}

float widest(const MouthTrack& track, double from, double to) {
  return std::ranges::max(frames_between(track, from, to), {}, &Lips::open).open;
}

float narrowest(const MouthTrack& track, double from, double to) {
  return std::ranges::min(frames_between(track, from, to), {}, &Lips::open).open;
}

}  // namespace pliant
