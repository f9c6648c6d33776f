// Lip sync for a second of stereo at 48 kHz.
#include <benchmark/benchmark.h>

#include <vector>

#include <pliant/voice.hpp>

namespace pliant {
namespace {

void hear_a_second(benchmark::State& state) {
  constexpr int rate = 48000;
  constexpr int period = 2 * 347;
  std::vector<float> buzz(std::size_t{2} * rate);
  for (std::size_t i = 0; i < buzz.size(); ++i) {
    buzz[i] = static_cast<float>(i % period) / period - 0.5F;
  }
  Voice voice(rate, 2);
  for ([[maybe_unused]] auto _ : state) {
    voice.hear(buzz);
    benchmark::DoNotOptimize(voice.mouth_open());
  }
}

BENCHMARK(hear_a_second)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pliant
