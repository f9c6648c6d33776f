// Finds heights that put things in a given order, and changes as few as it can.
#pragma once

#include <optional>
#include <span>

namespace pliant::cutout {

struct Rung {
  std::optional<float> z;  // none if it has yet to get one
  float span = 0;          // how far it reaches above that
  int tie = 0;             // of two at one height, the lesser is behind; equals may be either way
  int weight = 1;          // how much it matters that it stays where it is
};

// Both take the rungs back to front.
bool is_in_order(std::span<const Rung> rungs);
void put_in_order(std::span<Rung> rungs);

}  // namespace pliant::cutout
