// Measures what playing a rig costs.
#pragma once

#include <cstdint>
#include <vector>

#include <pliant/rig.hpp>

namespace pliant {

// Running totals; only differences mean anything.
struct HeapUse {
  std::int64_t allocations = 0;
  std::int64_t bytes = 0;  // allocated, less freed
};

// Gives the totals. Only a program can count them, as it owns operator new.
using HeapMeter = HeapUse (*)();

struct BenchOptions {
  int clip = 0;  // a rig with no clips is stepped at rest
  std::vector<int> outfits;
  int instances = 1;
  int frames = 1;
  int threads = 1;
};

struct BenchResult {
  double us_per_actor_frame = 0;     // by the wall clock, so it falls as threads are added
  std::int64_t bytes_per_actor = 0;  // its draw list aside
  std::int64_t draw_list_bytes = 0;  // of one actor: room for the most that it can draw
  double allocations_per_frame = 0;  // of all actors together
  std::uint64_t pose_hash = 0;       // of every actor's vertices after the last frame
};

// Loops the clip on actors that are evenly out of phase, from time step to finished draw list.
BenchResult bench(const Rig& rig, const BenchOptions& options, HeapMeter meter);

}  // namespace pliant
