#include "inspect/bench.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <span>
#include <vector>

#include <pliant/crowd.hpp>

#include "runtime/draw/buffers.hpp"
#include "runtime/stepping.hpp"

namespace pliant {
namespace {

// Out of phase, with a clip that plays once made to loop.
std::vector<Actor> make_actors(const Rig& rig, const BenchOptions& options) {
  const ClipInfo clip = options.clip < rig.count(Kind::clip) ? rig.clip(options.clip) : ClipInfo{};
  const bool returns = clip.loop == LoopMode::ping_pong;
  const float period = cycle_length(clip);
  std::vector<Actor> actors;
  actors.reserve(options.instances);
  for (int i = 0; i < options.instances; ++i) {
    Actor& actor = actors.emplace_back(rig);
    for (const int outfit : options.outfits) {
      actor.set_outfit(outfit, true);
    }
    actor.play(options.clip, {.loop = returns ? LoopMode::ping_pong : LoopMode::loop});
    actor.update(period * i / options.instances);
  }
  return actors;
}

// 64-bit FNV-1a (Fowler, Noll and Vo) of the coordinates' bits, low byte first.
std::uint64_t hash_of_poses(std::span<const Actor> actors) {
  std::uint64_t hash = 0xCBF29CE484222325;
  const auto add = [&hash](float coordinate) {
    const auto bits = std::bit_cast<std::uint32_t>(coordinate);
    for (int shift = 0; shift < 32; shift += 8) {
      hash = (hash ^ (bits >> shift & 0xFF)) * 0x100000001B3;
    }
  };
  for (const Actor& actor : actors) {
    for (int part = 0; part < actor.visible_part_count(); ++part) {
      for (const Vec2 vertex : actor.visible_part(part).vertices) {
        add(vertex.x);
        add(vertex.y);
      }
    }
  }
  return hash;
}

}  // namespace

BenchResult bench(const Rig& rig, const BenchOptions& options, HeapMeter meter) {
  const HeapUse at_first = meter();
  std::vector<Actor> actors = make_actors(rig, options);
  const std::int64_t bytes_each = (meter().bytes - at_first.bytes) / options.instances;
  const auto list_bytes = static_cast<std::int64_t>(draw_list_bytes(actors.front()));

  std::vector<Actor*> list(actors.size());
  std::ranges::transform(actors, list.begin(), [](Actor& actor) { return &actor; });
  Crowd crowd(options.threads);
  const HeapUse before = meter();
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; frame < options.frames; ++frame) {
    crowd.update(list, 1.0F / steps_per_second);
  }
  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
  const std::int64_t allocations = meter().allocations - before.allocations;

  return {.us_per_actor_frame = took.count() / options.frames / options.instances,
          .bytes_per_actor = bytes_each - list_bytes,
          .draw_list_bytes = list_bytes,
          .allocations_per_frame = static_cast<double>(allocations) / options.frames,
          .pose_hash = hash_of_poses(actors)};
}

}  // namespace pliant
