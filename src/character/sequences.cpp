#include "character/sequences.hpp"

#include <algorithm>
#include <cmath>

namespace pliant {

double length_of(const Sequence& sequence) {
  double length = 0;
  for (const Step& step : sequence.steps) {
    length += step.duration;
  }
  return length;
}

float duration_of(const Clip& clip) {
  double longest = 0;
  for (const Sequence& sequence : clip.sequences) {
    longest = std::max(longest, length_of(sequence));
  }
  return clip.duration != 0 ? clip.duration : static_cast<float>(longest);
}

double repeats_of(const Sequence& sequence, const Clip& clip) {
  constexpr double rounding = 1e-6;
  const double length = length_of(sequence);
  const bool repeats = clip.loop == LoopMode::loop && length > 0;
  return repeats ? std::max(std::ceil(duration_of(clip) / length * (1 - rounding)), 1.0) : 1;
}

std::vector<TimedStep> timed_steps(const Sequence& sequence, const Clip& clip) {
  std::vector<TimedStep> timed;
  double time = 0;
  const auto repeats = static_cast<int>(repeats_of(sequence, clip));
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (const Step& step : sequence.steps) {
      timed.push_back({static_cast<float>(time), &step});
      time += step.duration;
    }
  }
  if (clip.loop == LoopMode::loop && time > 0) {
    timed.push_back({static_cast<float>(time), sequence.steps.data()});
  }
  return timed;
}

}  // namespace pliant
