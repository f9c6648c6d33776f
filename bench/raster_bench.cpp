// The rasterizer's vector code against its scalar reference, on a bent mesh.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

#include "raster/rasterizer.hpp"

namespace pliant {
namespace {

constexpr int side = 1024;
constexpr std::uint32_t cells = 32;  // 2,048 triangles, like a rigged character

// Opaque, with a different colour in each neighbouring texel.
Image patterned_page() {
  Image page(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      page.at(x, y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y),
                       static_cast<std::uint8_t>(x ^ y), 255};
    }
  }
  return page;
}

struct WavyGrid {
  WavyGrid() {
    for (std::uint32_t row = 0; row <= cells; ++row) {
      for (std::uint32_t column = 0; column <= cells; ++column) {
        const auto here = static_cast<std::uint32_t>(positions.size());
        const std::uint32_t below = here + cells + 1;
        if (row < cells && column < cells) {
          indices.insert(indices.end(), {here, here + 1, below, here + 1, below + 1, below});
        }
        const Vec2 uv = Vec2{static_cast<float>(column), static_cast<float>(row)} / cells;
        uvs.push_back(uv);
        positions.push_back(uv * side + direction(360 * (uv.x + uv.y)) * 20);
      }
    }
    colors.assign(positions.size(), {255, 255, 255, 255});
    command.index_count = static_cast<std::uint32_t>(indices.size());
  }

  DrawList list() const { return {positions, uvs, colors, indices, {&command, 1}}; }

  std::vector<Vec2> positions;
  std::vector<Vec2> uvs;
  std::vector<Rgba> colors;
  std::vector<std::uint32_t> indices;
  DrawCommand command;
};

// The argument is the scale in per cent.
void rasterize(benchmark::State& state, RasterOptions options) {
  const Image page = patterned_page();
  const WavyGrid grid;
  const View view = view_of({0, 0, side, side}, static_cast<float>(state.range(0)) / 100);
  Rasterizer rasterizer({&page, 1}, options);
  rasterizer.draw(grid.list(), view);  // builds the mipmaps
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(rasterizer.draw(grid.list(), view));
  }
  state.SetItemsProcessed(state.iterations() * view.width * view.height);
}

void at_each_scale(benchmark::Benchmark* benchmark) {
  benchmark->ArgName("percent")->Arg(40)->Arg(100)->Arg(200);
  benchmark->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(rasterize, reference, {.reference = true})->Apply(at_each_scale);
BENCHMARK_CAPTURE(rasterize, vector, {})->Apply(at_each_scale);
BENCHMARK_CAPTURE(rasterize, four_threads, {.threads = 4})->Apply(at_each_scale);

}  // namespace
}  // namespace pliant
