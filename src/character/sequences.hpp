// When the steps of a clip's pose sequences happen.
#pragma once

#include <vector>

#include <pliant/character.hpp>

namespace pliant {

double length_of(const Sequence& sequence);

// Its own, or else that of its longest sequence.
float duration_of(const Clip& clip);

// How often a sequence is played through in its clip.
double repeats_of(const Sequence& sequence, const Clip& clip);

struct TimedStep {
  float time = 0;
  const Step* step = nullptr;
};

// In a clip that loops, the first step comes once more at the end, for the last one to ease to.
std::vector<TimedStep> timed_steps(const Sequence& sequence, const Clip& clip);

}  // namespace pliant
