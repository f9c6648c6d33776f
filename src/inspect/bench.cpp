#include "inspect/bench.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <future>
#include <span>
#include <vector>

#include <pliant/actor.hpp>

#include "runtime/stepping.hpp"

namespace pliant {
namespace {

struct Instance {
  Actor actor;
  float time = 0;  // in a clip that the bench has to loop itself
};

struct Playback {
  int clip = 0;
  float period = 0;
  bool needs_restarts = false;
};

Playback playback_of(const Rig& rig, int clip) {
  if (clip >= rig.count(Kind::clip)) {
    return {};
  }
  const ClipInfo info = rig.clip(clip);
  return {.clip = clip,
          .period = info.loop == LoopMode::ping_pong ? 2 * info.duration : info.duration,
          .needs_restarts = info.loop == LoopMode::once && info.duration > 0};
}

void step(Instance& instance, const Playback& playback, float seconds) {
  instance.time += seconds;
  if (playback.needs_restarts && instance.time >= playback.period) {
    instance.time = std::fmod(instance.time, playback.period);
    instance.actor.play(playback.clip);
    seconds = instance.time;
  }
  instance.actor.update(seconds);
  instance.actor.draw_list();
}

// Returns the number of allocations that it took.
std::int64_t play(std::span<Instance> instances, const Playback& playback, int frames,
                  HeapMeter meter) {
  const HeapUse before = meter();
  for (int frame = 0; frame < frames; ++frame) {
    for (Instance& instance : instances) {
      step(instance, playback, 1.0F / steps_per_second);
    }
  }
  return meter().allocations - before.allocations;
}

std::int64_t play_on_threads(std::span<Instance> instances, const Playback& playback,
                             const BenchOptions& options, HeapMeter meter) {
  const std::size_t threads = std::min<std::size_t>(options.threads, instances.size());
  const auto share = [&](std::size_t thread) {
    const std::size_t first = instances.size() * thread / threads;
    return instances.subspan(first, instances.size() * (thread + 1) / threads - first);
  };
  std::vector<std::future<std::int64_t>> others;
  for (std::size_t thread = 1; thread < threads; ++thread) {
    others.push_back(
        std::async(std::launch::async, play, share(thread), playback, options.frames, meter));
  }
  std::int64_t allocations = play(share(0), playback, options.frames, meter);
  for (std::future<std::int64_t>& other : others) {
    allocations += other.get();
  }
  return allocations;
}

// 64-bit FNV-1a (Fowler, Noll and Vo) of the coordinates' bits, low byte first.
std::uint64_t hash_of_poses(std::span<const Instance> instances) {
  std::uint64_t hash = 0xCBF29CE484222325;
  const auto add = [&hash](float coordinate) {
    const auto bits = std::bit_cast<std::uint32_t>(coordinate);
    for (int shift = 0; shift < 32; shift += 8) {
      hash = (hash ^ (bits >> shift & 0xFF)) * 0x100000001B3;
    }
  };
  for (const Instance& instance : instances) {
    for (int part = 0; part < instance.actor.visible_part_count(); ++part) {
      for (const Vec2 vertex : instance.actor.visible_part(part).vertices) {
        add(vertex.x);
        add(vertex.y);
      }
    }
  }
  return hash;
}

}  // namespace

BenchResult bench(const Rig& rig, const BenchOptions& options, HeapMeter meter) {
  const Playback playback = playback_of(rig, options.clip);
  std::vector<Instance> instances;
  instances.reserve(options.instances);

  const HeapUse before = meter();
  for (int i = 0; i < options.instances; ++i) {
    instances.push_back({Actor(rig)});
    for (const int outfit : options.outfits) {
      instances.back().actor.set_outfit(outfit, true);
    }
    instances.back().actor.play(playback.clip);
    step(instances.back(), playback, playback.period * i / options.instances);
  }
  const std::int64_t heap_bytes = meter().bytes - before.bytes;

  const auto start = std::chrono::steady_clock::now();
  const std::int64_t allocations = play_on_threads(instances, playback, options, meter);
  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;

  return {.us_per_actor_frame = took.count() / options.frames / options.instances,
          .bytes_per_actor = heap_bytes / options.instances + std::int64_t{sizeof(Actor)},
          .allocations_per_frame = static_cast<double>(allocations) / options.frames,
          .pose_hash = hash_of_poses(instances)};
}

}  // namespace pliant
