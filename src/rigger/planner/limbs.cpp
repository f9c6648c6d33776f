#include "rigger/planner/limbs.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"

namespace pliant::planner {
namespace {

constexpr float shortest_limb = 0.035F * working_size;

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
  return std::max(1.0F, upper_median(std::move(depths)));
}

// The limb begins beyond `fork`, where the outline first runs close along both sides of the route.
std::optional<Limb> limb_along(const Silhouette& silhouette, const Path& route, float fork) {
  constexpr int most_cuts = 6;
  const float total = length(route);
  float travelled = fork + 0.5F * value_at(silhouette.depth, point_along(route, fork));
  for (int cuts = 0; cuts < most_cuts && travelled < total - shortest_limb;) {
    const Vec2 point = point_along(route, travelled);
    const float depth = value_at(silhouette.depth, point);
    const Vec2 across = perpendicular(heading_along(route, travelled + depth / 2, depth / 2 + 2));
    const float width = reach(silhouette, point, across) + reach(silhouette, point, -across);
    const float depth_ahead = value_at(silhouette.depth, point_along(route, travelled + depth));
    if (width > 2.4F * depth + 1 || depth_ahead < 0.7F * depth - 1) {
      travelled += 1;
      continue;
    }
    if (std::optional<Mask> piece = piece_beyond(silhouette, route, travelled, across)) {
      const Path path = stretch(route, travelled, total);
      const Vec2 sole = sole_of(*piece);
      return Limb{path, stretch(route, 0, travelled), std::move(*piece),
                  median_depth(silhouette, path), sole};
    }
    travelled += depth + 2;
    ++cuts;
  }
  return std::nullopt;
}

struct Fork {
  float travelled = 0;  // along the route
  float twig = 0;       // the length of what branches off
};

// The forks on a branch's own stretch of its route, in order. The first is where it starts.
std::vector<Fork> forks_along(const MedialAxis& axis, int branch, const Path& route) {
  std::vector<Fork> forks = {{travel_to(route, axis.branches[branch].path.front())}};
  for (const Branch& other : axis.branches) {
    if (other.parent == branch) {
      forks.push_back({travel_to(route, other.path.front()), length(other.path)});
    }
  }
  std::ranges::stable_sort(forks, {}, &Fork::travelled);
  return forks;
}

}  // namespace

std::vector<Limb> find_limbs(const Silhouette& silhouette, const MedialAxis& axis) {
  std::vector<Limb> limbs;
  for (int i = 0; i < std::ssize(axis.branches); ++i) {
    const Path route = whole_route(axis, axis.branches[i]);
    const std::vector<Fork> forks = forks_along(axis, i, route);
    // Short twigs may be the claws or the cuff of a longer limb, so both readings are kept.
    float longest_twig = 0;
    for (const Fork& fork : std::views::reverse(forks)) {
      if (longest_twig < 0.5F * (length(route) - fork.travelled)) {
        if (std::optional<Limb> limb = limb_along(silhouette, route, fork.travelled)) {
          limbs.push_back(std::move(*limb));
        }
      }
      longest_twig = std::max(longest_twig, fork.twig);
    }
  }
  return limbs;
}

bool holds(const Limb& outer, const Limb& inner) {
  return value_at(outer.piece, inner.path.back()) != 0;
}

}  // namespace pliant::planner
