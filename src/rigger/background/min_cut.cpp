// The cut as weighted total variation, solved by Chambolle and Pock, "A First-Order Primal-Dual
// Algorithm for Convex Problems with Applications to Imaging", 2011. Unlike augmenting paths it
// takes a fixed time and can start from the last answer.
#include "rigger/background/min_cut.hpp"

#include <algorithm>
#include <vector>

#include "pixels/colour.hpp"

namespace pliant {
namespace {

// The method converges if their product is at most 1/8.
constexpr float coverage_step = 0.5F;
constexpr float flow_step = 0.25F;

// A step in colour of this size halves the cost of cutting there.
constexpr float telling_step = 22;

// The links from each pixel to the one `stride` further on.
struct Links {
  std::size_t stride = 0;
  std::vector<float> capacity;
  std::vector<float> flow;  // shifted by `stride`, so that the first pixels have links behind them
};

Links make_links(const Image& picture, int dx, int dy) {
  Links links = {static_cast<std::size_t>(dy * picture.width + dx)};
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Rgb next = to_rgb(picture.at_or(x + dx, y + dy));
      const float step = distance(to_rgb(picture.at(x, y)), next) / telling_step;
      links.capacity.push_back(picture.contains(x + dx, y + dy) ? 0.05F + 1 / (1 + step * step)
                                                                : 0);
    }
  }
  links.flow.resize(picture.values.size() + links.stride);
  return links;
}

void push_flow(Links& links, const std::vector<float>& ahead) {
  const std::size_t stride = links.stride;
  for (std::size_t i = 0; i + stride < ahead.size(); ++i) {
    const float flow = links.flow[i + stride] + flow_step * (ahead[i + stride] - ahead[i]);
    links.flow[i + stride] = std::min(std::max(flow, -links.capacity[i]), links.capacity[i]);
  }
}

}  // namespace

Plane<float> min_cut(const Image& picture, const Plane<float>& pull, Plane<float> coverage,
                     int steps) {
  Links across = make_links(picture, 1, 0);
  Links down = make_links(picture, 0, 1);
  std::vector<float> ahead = coverage.values;
  for (int step = 0; step < steps; ++step) {
    push_flow(across, ahead);
    push_flow(down, ahead);
    for (std::size_t i = 0; i < ahead.size(); ++i) {
      const float inflow =
          across.flow[i + 1] - across.flow[i] + down.flow[i + down.stride] - down.flow[i];
      const float before = coverage.values[i];
      const float moved = before + coverage_step * (inflow + pull.values[i]);
      coverage.values[i] = std::min(std::max(moved, 0.0F), 1.0F);
      ahead[i] = 2 * coverage.values[i] - before;
    }
  }
  return coverage;
}

}  // namespace pliant
