// After Sato, Bitter, Bender, Kaufman and Nakajima, "TEASAR: tree-structure extraction algorithm
// for accurate and robust skeletons" (2000).
#include "rigger/planner/medial_axis.hpp"

#include <algorithm>
#include <functional>
#include <queue>

#include "pixels/rect.hpp"

namespace pliant::planner {
namespace {

constexpr int most_tips = 80;  // bounds the work on fur and noise
// What sticks out less than this from where it branches off is a finger, a heel or a fold.
constexpr float shortest_branch = 0.07F * working_size;

// For each pixel, the way to the root that keeps farthest from the outline.
struct Routes {
  Plane<int> previous;  // a pixel's index; -1 at the root and outside
  Plane<float> length;
};

Vec2 centre_of(int index, int width) { return pixel_centre(index % width, index / width); }

int find_root(const Silhouette& silhouette) {
  constexpr float pull_of_core = 0.3F;  // enough to prefer a torso to a head that is a bit thicker
  const Plane<float>& depth = silhouette.depth;
  int root = 0;
  float best = -std::numeric_limits<float>::infinity();
  for (int i = 0; i < std::ssize(depth.values); ++i) {
    const float score =
        depth.values[i] - pull_of_core * distance(centre_of(i, depth.width), silhouette.core);
    if (depth.values[i] > 0 && score > best) {
      best = score;
      root = i;
    }
  }
  return root;
}

Routes find_routes(const Plane<float>& depth, int root) {
  Routes routes = {{depth.width, depth.height, -1}, {depth.width, depth.height}};
  std::vector<double> costs(depth.values.size(), std::numeric_limits<double>::infinity());
  using Visit = std::pair<double, int>;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue;
  queue.emplace(costs[root] = 0, root);
  while (!queue.empty()) {
    const auto [cost, here] = queue.top();
    queue.pop();
    if (cost > costs[here]) {
      continue;
    }
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
      const int dx = neighbour % 3 - 1;
      const int dy = neighbour / 3 - 1;
      const int next = here + dy * depth.width + dx;
      const double room = depth.values[next];
      if (room == 0) {
        continue;
      }
      const float step = pliant::length(Vec2{static_cast<float>(dx), static_cast<float>(dy)});
      const double total = cost + step / (room * room * room);
      if (total < costs[next]) {
        routes.previous.values[next] = here;
        routes.length.values[next] = routes.length.values[here] + step;
        queue.emplace(costs[next] = total, next);
      }
    }
  }
  return routes;
}

// Takes the pixels that a point of the axis stands for out of the search for tips.
void cover(Plane<float>& remoteness, Vec2 centre, float depth) {
  const float radius = 1.3F * depth + 3;
  const Rect pixel = {static_cast<int>(centre.x), static_cast<int>(centre.y), 1, 1};
  const Rect box = intersection(grown(pixel, static_cast<int>(radius)), whole(remoteness));
  for (int y = box.y; y < box.bottom(); ++y) {
    for (int x = box.x; x < box.right(); ++x) {
      const Vec2 offset = pixel_centre(x, y) - centre;
      if (dot(offset, offset) <= radius * radius) {
        remoteness.at(x, y) = 0;
      }
    }
  }
}

// The farthest point of a blunt end is one of its corners, so the last stretch goes straight on.
Path with_centred_tip(const Silhouette& silhouette, const Path& path) {
  const float total = length(path);
  float travelled = total / 2;
  const auto depth_here = [&] { return value_at(silhouette.depth, point_along(path, travelled)); };
  while (total - travelled > 2 * depth_here()) {
    travelled += 1;
  }
  const float depth = depth_here();
  Path centred = stretch(path, 0, travelled);
  const Vec2 heading = heading_along(path, travelled - depth, depth + 1);
  const float room = reach(silhouette, centred.back(), heading, 2 * depth);
  centred.push_back(centred.back() + heading * std::max(0.0F, room - 1));
  return centred;
}

}  // namespace

MedialAxis find_medial_axis(const Silhouette& silhouette) {
  const Plane<float>& depth = silhouette.depth;
  const int root = find_root(silhouette);
  const Routes routes = find_routes(depth, root);
  MedialAxis axis = {.root = centre_of(root, depth.width)};

  constexpr int off_axis = -2;
  std::vector<int> owners(depth.values.size(), off_axis);
  owners[root] = -1;
  Plane<float> remoteness = routes.length;
  cover(remoteness, axis.root, depth.values[root]);
  for (int tries = 0; tries < most_tips; ++tries) {
    const auto farthest = std::ranges::max_element(remoteness.values);
    if (*farthest == 0) {
      break;
    }
    std::vector<int> pixels = {static_cast<int>(farthest - remoteness.values.begin())};
    while (owners[pixels.back()] == off_axis) {
      pixels.push_back(routes.previous.values[pixels.back()]);
    }
    const int fork = pixels.back();
    Path path;
    for (const int pixel : pixels) {
      path.push_back(centre_of(pixel, depth.width));
      cover(remoteness, path.back(), depth.values[pixel]);
    }
    if (distance(path.front(), path.back()) < 1.1F * depth.values[fork] + shortest_branch) {
      continue;
    }
    pixels.pop_back();
    for (const int pixel : pixels) {
      owners[pixel] = static_cast<int>(axis.branches.size());
    }
    std::ranges::reverse(path);
    axis.branches.push_back({with_centred_tip(silhouette, smoothed(path)), owners[fork]});
  }
  return axis;
}

}  // namespace pliant::planner
