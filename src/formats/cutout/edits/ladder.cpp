#include "formats/cutout/edits/ladder.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace pliant::cutout {
namespace {

bool is_behind(const Rung& one, const Rung& other) {
  if (!one.z || !other.z) {
    return false;
  }
  const float top = *one.z + one.span;
  return top < *other.z || (top == *other.z && one.tie <= other.tie);
}

// The heaviest choice of rungs that are in order as they stand.
std::vector<bool> rungs_that_stay(std::span<const Rung> rungs) {
  const std::size_t none = rungs.size();
  std::vector<long> weights(rungs.size() + 1);  // of the best choice that ends with each
  std::vector<std::size_t> previous(rungs.size(), none);
  std::size_t best = none;
  for (std::size_t i = 0; i < rungs.size(); ++i) {
    for (std::size_t below = 0; below < i; ++below) {
      if (is_behind(rungs[below], rungs[i]) && weights[below] > weights[previous[i]]) {
        previous[i] = below;
      }
    }
    weights[i] = rungs[i].z ? weights[previous[i]] + rungs[i].weight : 0;
    best = weights[i] > weights[best] ? i : best;
  }
  std::vector<bool> stays(rungs.size());
  for (std::size_t i = best; i != none; i = previous[i]) {
    stays[i] = true;
  }
  return stays;
}

// Gives the rungs from `first` up to `end` heights between their neighbours: whole steps if there
// is room, else none, else fractions. False if there is no room at all.
bool fit_between(std::span<Rung> rungs, std::size_t first, std::size_t end) {
  const std::span<Rung> run = rungs.subspan(first, end - first);
  const auto gaps = static_cast<float>(run.size() + 1);
  float spans = 0;
  for (const Rung& rung : run) {
    spans += rung.span;
  }
  const bool is_last = end == rungs.size();
  float bottom = is_last ? -1 : *rungs[end].z - spans - gaps;
  if (first > 0) {
    bottom = *rungs[first - 1].z + rungs[first - 1].span;
  }
  const float room = is_last ? gaps : *rungs[end].z - spans - bottom;
  // A power of two keeps the sums exact, and the numbers short.
  const float fraction = room > 0 ? std::exp2(std::floor(std::log2(room / gaps))) : 0;
  const std::size_t from = first > 0 ? first - 1 : 0;
  const bool can_tie = run.size() == 1 && rungs[from].tie < run[0].tie;
  for (const float step : {1.0F, can_tie ? 0 : fraction, fraction}) {
    float top = bottom;
    for (Rung& rung : run) {
      rung.z = top + step;
      top += step + rung.span;
    }
    if (is_in_order(rungs.subspan(from, end - from + (is_last ? 0 : 1)))) {
      return true;
    }
  }
  return is_last;
}

}  // namespace

bool is_in_order(std::span<const Rung> rungs) {
  const auto is_wrong = [](const Rung& one, const Rung& next) { return !is_behind(one, next); };
  return std::ranges::adjacent_find(rungs, is_wrong) == rungs.end();
}

void put_in_order(std::span<Rung> rungs) {
  std::vector<bool> stays = rungs_that_stay(rungs);
  std::size_t first = 0;
  while (first < rungs.size()) {
    std::size_t end = first;
    while (end < rungs.size() && !stays[end]) {
      ++end;
    }
    if (first == end || fit_between(rungs, first, end)) {
      first = end + 1;
    } else if (first > 0 && rungs[first - 1].weight < rungs[end].weight) {
      // The lighter neighbour makes room.
      stays[--first] = false;
      while (first > 0 && !stays[first - 1]) {
        --first;
      }
    } else {
      stays[end] = false;
    }
  }
}

}  // namespace pliant::cutout
