// Douglas and Peucker's simplification (1973), with cubic curves in place of lines.
#include "rigger/clips/keys.hpp"

#include <algorithm>

#include "geometry/rounding.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

constexpr int decimals = 4;

// In value for each sample.
std::vector<float> slopes_of(std::span<const float> samples, bool loops) {
  const std::size_t last = samples.size() - 1;
  std::vector<float> slopes(samples.size());
  for (std::size_t i = 1; i < last; ++i) {
    // Level beside an equal sample, so that a hold stays perfectly still.
    const bool holds = samples[i] == samples[i - 1] || samples[i] == samples[i + 1];
    slopes[i] = holds ? 0 : (samples[i + 1] - samples[i - 1]) / 2;
  }
  if (loops) {
    slopes[0] = (samples[1] - samples[last - 1]) / 2;
    slopes[last] = slopes[0];
  }
  return slopes;
}

struct Samples {
  std::span<const float> values;
  std::vector<float> slopes;
};

float hermite(const Samples& samples, std::size_t from, std::size_t to, std::size_t at) {
  const auto span = static_cast<float>(to - from);
  const float t = static_cast<float>(at - from) / span;
  const float change = samples.values[to] - samples.values[from];
  const float bow = (1 - t) * samples.slopes[from] - t * samples.slopes[to];
  return samples.values[from] + change * smooth_ramp(t, 0, 1) + span * t * (1 - t) * bow;
}

// Appends the samples after `from`, up to and with `to`, that need a key.
void choose(const Samples& samples, std::size_t from, std::size_t to, float tolerance,
            std::vector<std::size_t>& chosen) {
  std::size_t worst = to;
  float worst_error = tolerance;
  for (std::size_t at = from + 1; at < to; ++at) {
    const float error = std::abs(hermite(samples, from, to, at) - samples.values[at]);
    if (error > worst_error) {
      worst = at;
      worst_error = error;
    }
  }
  if (worst == to) {
    chosen.push_back(to);
    return;
  }
  choose(samples, from, worst, tolerance, chosen);
  choose(samples, worst, to, tolerance, chosen);
}

}  // namespace

std::vector<Key> fit_keys(std::span<const float> samples, float duration, bool loops,
                          float tolerance) {
  const auto [low, high] = std::ranges::minmax(samples);
  if (high - low <= tolerance) {
    return {{0, rounded(samples[0], decimals)}};
  }
  const Samples curve = {samples, slopes_of(samples, loops)};
  const std::size_t last = samples.size() - 1;
  std::vector<std::size_t> chosen = {0};
  choose(curve, 0, last, tolerance, chosen);

  std::vector<Key> keys;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const std::size_t at = chosen[i];
    Key key = {rounded(duration * at / last, decimals), rounded(samples[at], decimals)};
    if (at < last) {
      const std::size_t next = chosen[i + 1];
      const float third = static_cast<float>(next - at) / 3;
      key.ease = Ease::bezier;
      key.leave.y = rounded(curve.slopes[at] * third, decimals);
      key.arrive.y = rounded(-curve.slopes[next] * third, decimals);
    }
    keys.push_back(key);
  }
  return keys;
}

}  // namespace pliant
