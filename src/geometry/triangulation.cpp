// Points go in by Lawson's edge flips, and the outline as in Sloan, "A Fast Algorithm for
// Generating Constrained Delaunay Triangulations", 1993. The outside is then cut away, so the only
// constrained edges are those without a twin.
#include "geometry/triangulation.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

namespace pliant {
namespace {

// The first points are those of a triangle around everything, until the outside is cut away.
constexpr int scaffold_points = 3;

std::vector<GridPoint> scaffold_around(const std::vector<Loop>& loops) {
  std::int64_t reach = 1;
  for (const Loop& loop : loops) {
    for (const GridPoint point : loop) {
      reach = std::max({reach, std::abs(point.x), std::abs(point.y)});
    }
  }
  return {{-2 * reach, -2 * reach}, {6 * reach, -2 * reach}, {-2 * reach, 6 * reach}};
}

}  // namespace

Triangulation::Triangulation(const std::vector<Loop>& loops)
    : points_(scaffold_around(loops)),
      starts_{0, 1, 2},
      twins_{none, none, none},
      leaving_{0, 1, 2} {
  std::vector<std::pair<int, int>> sides;
  for (const Loop& loop : loops) {
    const int first = static_cast<int>(points_.size());
    const int size = static_cast<int>(loop.size());
    for (int i = 0; i < size; ++i) {
      split_triangle(locate(loop[i], leaving_.back()), loop[i]);
      sides.emplace_back(first + i, first + (i + 1) % size);
    }
  }
  for (const auto& [first, second] : sides) {
    force_edge(first, second);
  }
  std::vector<int> outline;
  outline.reserve(sides.size());
  for (const auto& [first, second] : sides) {
    outline.push_back(find_edge(first, second));
  }
  keep_inside(outline);

  std::vector<int> every_edge(starts_.size());
  std::iota(every_edge.begin(), every_edge.end(), 0);
  restore_delaunay(std::move(every_edge));
}

std::vector<int> Triangulation::split_triangle(int edge, GridPoint point) {
  for (const int each : {edge, next(edge), previous(edge)}) {
    if (turn(from(each), to(each), point) == 0) {
      return split_edge(each, point);
    }
  }
  return add_fan(point, {side(edge), side(next(edge)), side(previous(edge)), side(edge)}, {edge});
}

std::vector<int> Triangulation::split_edge(int edge, GridPoint point) {
  const int other = twin(edge);
  if (other == none) {
    return add_fan(point, {side(next(edge)), side(previous(edge)), side(edge)}, {edge});
  }
  return add_fan(point,
                 {side(next(edge)), side(previous(edge)), side(next(other)), side(previous(other)),
                  side(next(edge))},
                 {edge, other});
}

int Triangulation::new_triangle() {
  const int edge = edge_count();
  starts_.resize(edge + 3);
  twins_.resize(edge + 3);
  return edge;
}

void Triangulation::set_edge(int edge, Side side) {
  starts_[edge] = side.start;
  twins_[edge] = side.twin;
  leaving_[side.start] = edge;
  if (side.twin != none) {
    twins_[side.twin] = edge;
  }
}

// Joins a new point to each side of the rim but the last, which only says where the rim ends. The
// triangles of the `reused` edges are overwritten first.
std::vector<int> Triangulation::add_fan(GridPoint point, const std::vector<Side>& rim,
                                        std::vector<int> reused) {
  const int centre = static_cast<int>(points_.size());
  points_.push_back(point);
  leaving_.push_back(none);
  std::vector<int> bases = std::move(reused);
  while (bases.size() + 1 < rim.size()) {
    bases.push_back(new_triangle());
  }
  for (std::size_t i = 0; i < bases.size(); ++i) {
    set_edge(bases[i], rim[i]);
    set_edge(next(bases[i]), {rim[i + 1].start, none});
    set_edge(previous(bases[i]), {centre, i > 0 ? next(bases[i - 1]) : none});
  }
  if (rim.front().start == rim.back().start) {
    set_edge(previous(bases.front()), {centre, next(bases.back())});
  }
  std::vector<int> changed = restore_delaunay(bases);
  changed.insert(changed.end(), bases.begin(), bases.end());
  return changed;
}

// Turns the edge into the other diagonal of its two triangles.
void Triangulation::flip(int edge) {
  const int other = twin(edge);
  const Side after = side(next(edge));
  const Side before = side(previous(edge));
  const Side other_after = side(next(other));
  const Side other_before = side(previous(other));
  set_edge(edge, {other_before.start, other});
  set_edge(next(edge), before);
  set_edge(previous(edge), other_after);
  set_edge(other, {before.start, edge});
  set_edge(next(other), other_before);
  set_edge(previous(other), after);
}

std::vector<int> Triangulation::restore_delaunay(std::vector<int> suspects) {
  std::vector<int> changed;
  while (!suspects.empty()) {
    const int edge = suspects.back();
    suspects.pop_back();
    const int other = twin(edge);
    if (other != none && in_circle(from(edge), to(edge), apex(edge), apex(other))) {
      flip(edge);
      suspects.insert(suspects.end(), {next(edge), previous(edge), next(other), previous(other)});
      changed.insert(changed.end(), {edge, other});
    }
  }
  return changed;
}

// Walks from `edge` to the triangle that holds the point. In a Delaunay triangulation of a convex
// area such a walk never goes round in circles.
int Triangulation::locate(GridPoint point, int edge) const {
  for (int sides_passed = 0; sides_passed < 3; ++sides_passed) {
    if (turn(from(edge), to(edge), point) < 0) {
      edge = twin(edge);
      sides_passed = 0;
    }
    edge = next(edge);
  }
  return edge;
}

// The edge must exist, and must not start on the scaffold.
int Triangulation::find_edge(int start, int end) const {
  int edge = leaving_[start];
  while (starts_[next(edge)] != end) {
    edge = twin(previous(edge));
  }
  return edge;
}

void Triangulation::force_edge(int start, int end) {
  const GridPoint a = points_[start];
  const GridPoint b = points_[end];
  const auto is_in_the_way = [&](int edge) { return segments_cross(a, b, from(edge), to(edge)); };
  int edge = leaving_[start];
  while (to(edge) != b && !is_in_the_way(next(edge))) {
    edge = twin(previous(edge));
  }

  // Flips renumber edges, so these are kept by their ends: first the one that is no scaffold.
  std::deque<std::pair<int, int>> crossing;
  const auto remember = [&](int each) {
    crossing.emplace_back(std::max(starts_[each], starts_[next(each)]),
                          std::min(starts_[each], starts_[next(each)]));
  };
  for (edge = next(edge); is_in_the_way(edge);) {
    remember(edge);
    edge = next(twin(edge));
    edge = is_in_the_way(edge) ? edge : next(edge);
  }
  while (!crossing.empty()) {
    edge = find_edge(crossing.front().first, crossing.front().second);
    crossing.pop_front();
    const bool is_convex = segments_cross(from(edge), to(edge), apex(edge), apex(twin(edge)));
    if (is_convex) {
      flip(edge);
    }
    if (is_in_the_way(edge)) {
      remember(edge);
    }
  }
}

// Drops the scaffold and every triangle that can't be reached from the inner side of the outline.
void Triangulation::keep_inside(const std::vector<int>& outline) {
  for (const int edge : outline) {
    twins_[edge] = none;
  }
  std::vector<int> renumbered(starts_.size(), none);
  std::vector<Side> kept;
  for (std::vector<int> open = outline; !open.empty();) {
    const int edge = open.back();
    open.pop_back();
    if (edge == none || renumbered[edge] != none) {
      continue;
    }
    for (const int each : {edge, next(edge), previous(edge)}) {
      renumbered[each] = static_cast<int>(kept.size());
      kept.push_back(side(each));
      open.push_back(twin(each));
    }
  }
  points_.erase(points_.begin(), points_.begin() + scaffold_points);
  leaving_.resize(points_.size());
  starts_.resize(kept.size());
  twins_.resize(kept.size());
  for (int edge = 0; edge < edge_count(); ++edge) {
    const Side old = kept[edge];
    set_edge(edge, {old.start - scaffold_points, old.twin == none ? none : renumbered[old.twin]});
  }
}

}  // namespace pliant
