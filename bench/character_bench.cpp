// The sample, from its picture to each frame.
#include <benchmark/benchmark.h>

#include <cstdlib>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>

#include "character/rig_file.hpp"
#include "io/files.hpp"
#include "io/picture.hpp"
#include "rigger/rigger.hpp"
#include "runtime/skinning.hpp"

namespace pliant {
namespace {

const Image& sample_picture() {
  static const Image picture = read_picture(PLIANT_SOURCE_DIR "/samples/mika.png");
  return picture;
}

const Rig& sample_rig() {
  static const Rig rig = bake(rig_picture(sample_picture()).character).rig;
  return rig;
}

void rig_the_sample(benchmark::State& state) {
  const Image& picture = sample_picture();
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(rig_picture(picture));
  }
}

// Of the baked file that PLIANT_BENCH_RIG names, if any.
void load_without_pages(benchmark::State& state) {
  const char* other = std::getenv("PLIANT_BENCH_RIG");
  const Rig rig = other != nullptr ? Rig::load(read_file(other)).value() : sample_rig();
  const std::vector<std::vector<std::byte>> no_pages(rig.page_count());
  const std::vector<std::byte> file = rig_file(rig, no_pages);
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(Rig::load(file));
  }
}

void update_walking(benchmark::State& state) {
  Actor actor(sample_rig());
  actor.play(sample_rig().find(Kind::clip, "walk"));
  while (state.KeepRunning()) {
    actor.update(1.0F / 60);
  }
}

void skinning(benchmark::State& state, decltype(skin) skin_with) {
  const RigData& rig = sample_rig().data();
  const std::vector<Affine> bones(rig.bones.size());
  std::vector<Vec2> positions(rig.capacity.vertices);
  while (state.KeepRunning()) {
    for (const GeometryRow& geometry : rig.geometries) {
      skin_with(rig, geometry, {bones, rig.rest_values}, positions.data());
    }
    benchmark::DoNotOptimize(positions.data());
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(positions));
}

BENCHMARK(rig_the_sample)->Unit(benchmark::kMillisecond);
BENCHMARK(load_without_pages)->Unit(benchmark::kMicrosecond);
BENCHMARK(update_walking)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(skinning, reference, skin_reference)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(skinning, vector, skin)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace pliant
