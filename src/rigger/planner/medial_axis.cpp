// After Sato, Bitter, Bender, Kaufman and Nakajima, "TEASAR: tree-structure extraction algorithm
// for accurate and robust skeletons" (2000).
#include "rigger/planner/medial_axis.hpp"

#include <algorithm>
#include <functional>
#include <optional>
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
      const float step = pliant::length({static_cast<float>(dx), static_cast<float>(dy)});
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

// The path from the root to the tip of a branch.
Path whole_route(const MedialAxis& axis, const Branch& branch) {
  Path route = branch.path;
  for (int i = branch.parent; i >= 0; i = axis.branches[i].parent) {
    const Path& before = axis.branches[i].path;
    const Path lead = stretch(before, 0, travel_to(before, route.front()));
    route.insert(route.begin(), lead.begin(), lead.end() - 1);
  }
  return route;
}

// The piece that a cut through `point` parts from the root, if it parts one.
std::optional<Mask> piece_beyond(const Silhouette& silhouette, const Path& route, float travelled,
                                 Vec2 across) {
  const Vec2 point = point_along(route, travelled);
  Mask mask = silhouette.mask;
  for (const Vec2 heading : {across, -across}) {
    const int half_steps = static_cast<int>(2 * reach(silhouette, point, heading));
    for (int i = 0; i <= half_steps; ++i) {
      const Vec2 at = point + heading * (0.5F * i);
      const int x = static_cast<int>(at.x);
      const int y = static_cast<int>(at.y);
      mask.at(x, y) = mask.at(x + 1, y) = mask.at(x, y + 1) = 0;
    }
  }
  const Islands pieces = find_islands(mask);
  const int tip = value_at(pieces.labels, route.back());
  if (tip < 0 || tip == value_at(pieces.labels, route.front())) {
    return std::nullopt;
  }
  return mask_where(pieces.labels, [&](int label) { return label == tip; });
}

Vec2 sole_of(const Mask& piece) {
  constexpr int rows = 3;
  const Rect box = extent(piece);
  const Rect lowest = extent(cropped(piece, {0, box.bottom() - rows, piece.width, rows}));
  return {lowest.x + lowest.width / 2.0F, box.bottom() - 0.5F};
}

float median_depth(const Silhouette& silhouette, const Path& path) {
  std::vector<float> depths;
  for (const Vec2 point : path) {
    depths.push_back(value_at(silhouette.depth, point));
  }
  std::ranges::sort(depths);
  return std::max(1.0F, depths[depths.size() / 2]);
}

// The limb begins beyond `fork`, where the outline first runs close along both sides of the route.
std::optional<Limb> limb_along(const Silhouette& silhouette, const Path& route, float fork) {
  constexpr int most_cuts = 6;
  const float total = length(route);
  float travelled = fork + 0.5F * value_at(silhouette.depth, point_along(route, fork));
  for (int cuts = 0; cuts < most_cuts && travelled < total - shortest_branch / 2;) {
    const Vec2 point = point_along(route, travelled);
    const float depth = value_at(silhouette.depth, point);
    const Vec2 across = perpendicular(heading_along(route, travelled + depth / 2, depth / 2 + 2));
    const float width = reach(silhouette, point, across) + reach(silhouette, point, -across);
    const float depth_ahead = value_at(silhouette.depth, point_along(route, travelled + depth));
    if (width > 2.4F * depth + 1 || depth_ahead < 0.7F * depth - 1) {
      travelled += 1;
      continue;
    }
    if (const std::optional<Mask> piece = piece_beyond(silhouette, route, travelled, across)) {
      const Path path = stretch(route, travelled, total);
      return Limb{path, stretch(route, 0, travelled), median_depth(silhouette, path),
                  sole_of(*piece)};
    }
    travelled += depth + 2;
    ++cuts;
  }
  return std::nullopt;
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
    if (distance(path.front(), path.back()) < 1.2F * depth.values[fork] + shortest_branch) {
      continue;
    }
    pixels.pop_back();
    for (const int pixel : pixels) {
      owners[pixel] = static_cast<int>(axis.branches.size());
    }
    std::ranges::reverse(path);
    axis.branches.push_back({smoothed(path), owners[fork]});
  }
  return axis;
}

std::vector<Limb> find_limbs(const Silhouette& silhouette, const MedialAxis& axis) {
  std::vector<Limb> limbs;
  for (int i = 0; i < std::ssize(axis.branches); ++i) {
    const Path route = whole_route(axis, axis.branches[i]);
    float last_fork = travel_to(route, axis.branches[i].path.front());
    for (const Branch& other : axis.branches) {
      if (other.parent == i) {
        last_fork = std::max(last_fork, travel_to(route, other.path.front()));
      }
    }
    if (std::optional<Limb> limb = limb_along(silhouette, route, last_fork)) {
      limbs.push_back(std::move(*limb));
    }
  }
  return limbs;
}

}  // namespace pliant::planner
