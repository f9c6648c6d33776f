// A watershed of the distance to the ink, simplified by persistence: Edelsbrunner, Letscher and
// Zomorodian, "Topological Persistence and Simplification", 2002.
#include "rigger/background/basins.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "pixels/rect.hpp"

namespace pliant {
namespace {

// An area is roomy if it is this many times as wide as the gap that leads to it. A wide gap needs
// more, or the space under a raised arm would count.
constexpr float roominess_behind_narrowest = 2.2F;
constexpr float roominess_behind_widest = 4;

struct Basin {
  int parent = 0;
  float peak = 0;  // the greatest distance to ink
};

int root_of(std::vector<Basin>& basins, int index) {
  while (basins[index].parent != index) {
    basins[index].parent = basins[basins[index].parent].parent;
    index = basins[index].parent;
  }
  return index;
}

// The indices of the pixels off the ink, farthest first, to a quarter of a pixel.
std::vector<int> farthest_first(const Plane<float>& away) {
  const auto level_of = [](float value) { return static_cast<int>(4 * value); };
  std::vector<std::vector<int>> levels(level_of(std::ranges::max(away.values)) + 1);
  for (std::size_t i = 0; i < away.values.size(); ++i) {
    levels[level_of(away.values[i])].push_back(static_cast<int>(i));
  }
  std::vector<int> order;
  for (std::size_t level = levels.size() - 1; level > 0; --level) {
    order.insert(order.end(), levels[level].begin(), levels[level].end());
  }
  return order;
}

// Replaces each label with that of its root, numbered from zero.
Islands gathered(Plane<std::int32_t> labels, std::vector<Basin>& basins) {
  Islands islands = {std::move(labels)};
  std::vector<int> numbers(basins.size(), -1);
  for (int y = 0; y < islands.labels.height; ++y) {
    for (int x = 0; x < islands.labels.width; ++x) {
      std::int32_t& label = islands.labels.at(x, y);
      if (label < 0) {
        continue;
      }
      int& number = numbers[root_of(basins, label)];
      if (number < 0) {
        number = static_cast<int>(islands.list.size());
        islands.list.emplace_back();
      }
      label = number;
      Island& island = islands.list[number];
      island = {island.area + 1, united(island.extent, Rect{x, y, 1, 1})};
    }
  }
  return islands;
}

}  // namespace

Islands find_basins(const Mask& ink, float widest_gap) {
  const Plane<float> away = distance_to(ink);
  Plane<std::int32_t> labels(ink.width, ink.height, -1);
  std::vector<Basin> basins;
  for (const int index : farthest_first(away)) {
    const int x = index % ink.width;
    const int y = index / ink.width;
    const float here = away.values[index];
    const float roominess =
        std::lerp(roominess_behind_narrowest, roominess_behind_widest, 2 * here / widest_gap);
    int own = -1;
    for (const int label : {labels.at_or(x - 1, y, -1), labels.at_or(x + 1, y, -1),
                            labels.at_or(x, y - 1, -1), labels.at_or(x, y + 1, -1)}) {
      if (label < 0) {
        continue;
      }
      const int other = root_of(basins, label);
      own = own < 0 ? other : own;
      const float lower_peak = std::min(basins[own].peak, basins[other].peak);
      if (2 * here > widest_gap || lower_peak < roominess * here) {
        basins[own].peak = std::max(basins[own].peak, basins[other].peak);
        basins[other].parent = own;
      }
    }
    if (own < 0) {
      own = static_cast<int>(basins.size());
      basins.push_back({own, here});
    }
    labels.values[index] = own;
  }
  return gathered(std::move(labels), basins);
}

}  // namespace pliant
