// The progressive hulls of Sander et al., "Silhouette Clipping", 2000, in the plane: corners are
// taken out one by one, each time in the way that adds the least area and removes none.
#include <optional>
#include <queue>
#include <span>
#include <tuple>

#include "geometry/bucket_grid.hpp"
#include "geometry/outline.hpp"
#include "geometry/segment.hpp"

namespace pliant {
namespace {

// What is left of a gap, in pixels, however much slack there is.
constexpr float least_gap = 0.5F;

// The tangent of the sharpest notch. Its sides stay apart when the mesher rounds points onto them.
constexpr double sharpest_notch = 0.05;

// A corner of a simplified loop, and the place on the traced loop that it stands for.
struct Corner {
  GridPoint point;
  int traced = 0;
};

// An edge never moves: it is retired and others take its place.
struct Edge {
  Corner from;
  Corner to;
  int loop = 0;
  int previous = 0;
  int next = 0;
  bool retired = false;
};

// Either two edges become one across a dent, or three become two that meet at a new tip.
struct Shortcut {
  double cost = 0;
  int first = 0;
  int last = 0;
  std::optional<GridPoint> tip;

  friend bool operator>(const Shortcut& a, const Shortcut& b) {
    return std::tie(a.cost, a.first, a.last) > std::tie(b.cost, b.first, b.last);
  }
};

float distance_to_edge(GridPoint from, GridPoint to, GridPoint point) {
  return distance(Segment{in_pixels(from), in_pixels(to)}, in_pixels(point));
}

bool is_sharp_notch(GridPoint before, GridPoint corner, GridPoint after) {
  const auto opening = static_cast<double>(-turn(before, corner, after));
  return opening >= 0 &&
         opening < sharpest_notch * static_cast<double>(dot_at(corner, before, after));
}

// Where the lines a-b and c-d meet outside the loop, rounded so that b and c stay enclosed. That is
// beyond both edges at a blunt end, and on one of them at a step.
std::optional<GridPoint> tip_between(GridPoint a, GridPoint b, GridPoint c, GridPoint d) {
  const std::int64_t closing = turn(c, d, a) - turn(c, d, b);
  if (closing == 0) {
    return std::nullopt;
  }
  const double fraction = static_cast<double>(turn(c, d, a)) / static_cast<double>(closing);
  // A tip further off than this is a spike, and nearly parallel edges would overflow the grid.
  const float furthest = 2 * distance(in_pixels(b), in_pixels(c)) +
                         (turn(b, c, d) < 0 ? distance(in_pixels(c), in_pixels(d)) : 0);
  if (fraction <= 0 || (fraction - 1) * distance(in_pixels(a), in_pixels(b)) > furthest) {
    return std::nullopt;
  }
  for (const GridPoint tip : grid_points_around(a, b, fraction)) {
    const bool encloses = turn(a, tip, b) >= 0 && turn(tip, d, c) >= 0 && turn(b, tip, c) > 0;
    if (encloses && dot_at(a, b, tip) > 0 && dot_at(d, c, tip) > 0) {
      return tip;
    }
  }
  return std::nullopt;
}

// Whether the edge from-to crosses the chain of corners or comes too near it.
bool crowds(std::span<const Corner> chain, GridPoint from, GridPoint to) {
  if (chain.size() == 3 && distance_to_edge(from, to, chain[1].point) < least_gap) {
    return true;
  }
  const bool is_joined = from == chain.front().point || from == chain.back().point;
  for (std::size_t i = 0; i + 1 < chain.size(); ++i) {
    const GridPoint a = chain[i].point;
    const GridPoint b = chain[i + 1].point;
    if (segments_cross(a, b, from, to) || distance(in_pixels(a), in_pixels(b)) < least_gap ||
        (!is_joined && distance_to_edge(a, b, from) < least_gap)) {
      return true;
    }
  }
  return false;
}

// The box in which another edge could crowd the chain.
Bounds reach_of(std::span<const Corner> chain) {
  Bounds bounds;
  for (const Corner& corner : chain) {
    bounds.include(in_pixels(corner.point) - Vec2{least_gap, least_gap});
    bounds.include(in_pixels(corner.point) + Vec2{least_gap, least_gap});
  }
  return bounds;
}

class Simplifier {
 public:
  Simplifier(const std::vector<Loop>& traced, float slack, Rect frame)
      : traced_(traced), slack_(slack), frame_(frame), grid_(frame) {
    for (int loop = 0; loop < std::ssize(traced); ++loop) {
      add_loop(loop);
    }
  }

  std::vector<Loop> run() {
    // What a neighbour blocked in one round may be free in the next.
    for (bool changed = true; changed;) {
      for (int edge = 0; edge < std::ssize(edges_); ++edge) {
        if (!edges_[edge].retired) {
          propose_from(edge);
        }
      }
      changed = false;
      while (!queue_.empty()) {
        const Shortcut shortcut = queue_.top();
        queue_.pop();
        changed = try_taking(shortcut) || changed;
      }
    }
    return loops();
  }

 private:
  void add_loop(int loop) {
    const Loop& points = traced_[loop];
    const int size = static_cast<int>(points.size());
    std::vector<Corner> corners;
    for (int i = 0; i < size; ++i) {
      if (turn(points[(i + size - 1) % size], points[i], points[(i + 1) % size]) != 0) {
        corners.push_back({points[i], i});
      }
    }
    corners.push_back(corners.front());
    const int first = static_cast<int>(edges_.size());
    add_chain(corners, loop, first + static_cast<int>(corners.size()) - 2, first);
  }

  // Adds edges through the corners, linked in between two others.
  void add_chain(std::span<const Corner> chain, int loop, int previous, int next) {
    const int first = static_cast<int>(edges_.size());
    for (std::size_t i = 0; i + 1 < chain.size(); ++i) {
      const int edge = static_cast<int>(edges_.size());
      edges_.push_back({chain[i], chain[i + 1], loop, edge - 1, edge + 1});
      grid_.add(edge, reach_of(chain.subspan(i, 2)));
    }
    link(previous, first);
    link(static_cast<int>(edges_.size()) - 1, next);
  }

  void link(int edge, int next) {
    edges_[edge].next = next;
    edges_[next].previous = edge;
  }

  void propose_from(int first) {
    const int second = edges_[first].next;
    const int third = edges_[second].next;
    const GridPoint a = edges_[first].from.point;
    const GridPoint b = edges_[second].from.point;
    const GridPoint c = edges_[third].from.point;
    const GridPoint d = edges_[third].to.point;
    // Among equal areas the shortest goes first, so that a straight run is merged evenly.
    const double tie_break = distance(in_pixels(a), in_pixels(c));
    if (turn(a, b, c) <= 0) {
      queue_.push({tie_break - static_cast<double>(turn(a, b, c)), first, second, std::nullopt});
    }
    if (const auto tip = tip_between(a, b, c, d); tip && in_frame(*tip)) {
      queue_.push({tie_break + static_cast<double>(turn(b, *tip, c)), first, third, tip});
    }
  }

  bool is_triangle(int edge) const {
    return edges_[edges_[edge].next].next == edges_[edge].previous;
  }

  bool in_frame(GridPoint point) const {
    const GridPoint low = pixel_corner(frame_.x, frame_.y);
    const GridPoint high = pixel_corner(frame_.right(), frame_.bottom());
    return point.x >= low.x && point.y >= low.y && point.x <= high.x && point.y <= high.y;
  }

  bool try_taking(const Shortcut& shortcut) {
    const Edge first = edges_[shortcut.first];
    const Edge last = edges_[shortcut.last];
    // An edge between these two can only be retired together with one of them.
    if (first.retired || last.retired || is_triangle(shortcut.first)) {
      return false;
    }
    std::vector<Corner> chain = {first.from, last.to};
    if (shortcut.tip) {
      const int traced = nearest_traced(first, last, *shortcut.tip);
      if (distance(in_pixels(traced_[first.loop][traced]), in_pixels(*shortcut.tip)) > slack_) {
        return false;
      }
      chain.insert(chain.begin() + 1, {*shortcut.tip, traced});
    }
    if (is_sharp_notch(edges_[first.previous].from.point, chain[0].point, chain[1].point) ||
        is_sharp_notch(chain[chain.size() - 2].point, last.to.point, edges_[last.next].to.point) ||
        !follows_trace(chain, first.loop) || !is_clear(chain, shortcut)) {
      return false;
    }
    for (int edge = shortcut.first; edge != last.next; edge = edges_[edge].next) {
      edges_[edge].retired = true;
      grid_.remove(edge, reach_of({{edges_[edge].from, edges_[edge].to}}));
    }
    add_chain(chain, first.loop, first.previous, last.next);
    // Every run of three edges that holds a new one starts at one of these.
    int edge = edges_[first.previous].previous;
    for (std::size_t i = 0; i <= chain.size(); ++i) {
      propose_from(edge);
      edge = edges_[edge].next;
    }
    return true;
  }

  int nearest_traced(const Edge& first, const Edge& last, GridPoint point) const {
    const Loop& points = traced_[first.loop];
    const int size = static_cast<int>(points.size());
    int nearest = last.to.traced;
    for (int i = first.from.traced; i != last.to.traced; i = (i + 1) % size) {
      if (dot_at(point, points[i], points[i]) < dot_at(point, points[nearest], points[nearest])) {
        nearest = i;
      }
    }
    return nearest;
  }

  // Measuring from the trace to the edge, and not the other way, is what keeps a deep gap open.
  bool follows_trace(std::span<const Corner> chain, int loop) const {
    const Loop& points = traced_[loop];
    const int size = static_cast<int>(points.size());
    for (std::size_t k = 0; k + 1 < chain.size(); ++k) {
      for (int i = chain[k].traced; i != chain[k + 1].traced; i = (i + 1) % size) {
        if (distance_to_edge(chain[k].point, chain[k + 1].point, points[i]) > slack_) {
          return false;
        }
      }
    }
    return true;
  }

  // Whether the rest of the outline keeps away from the chain and from the area that it adds.
  bool is_clear(std::span<const Corner> chain, const Shortcut& shortcut) const {
    const Edge& first = edges_[shortcut.first];
    const Edge& last = edges_[shortcut.last];
    const GridPoint far_corner = shortcut.tip ? last.from.point : last.to.point;
    const GridPoint near_corner = shortcut.tip.value_or(first.from.point);
    const auto blocks = [&](int index) {
      const Edge& edge = edges_[index];
      return index != shortcut.first && index != first.next && index != shortcut.last &&
             (in_triangle(first.to.point, near_corner, far_corner, edge.from.point) ||
              crowds(chain, edge.from.point, edge.to.point));
    };
    Bounds reach = reach_of(chain);
    reach.include(in_pixels(first.to.point));
    reach.include(in_pixels(last.from.point));
    return !grid_.any_near(reach, blocks);
  }

  std::vector<Loop> loops() const {
    std::vector<Loop> result(traced_.size());
    for (int first = 0; first < std::ssize(edges_); ++first) {
      Loop& loop = result[edges_[first].loop];
      if (edges_[first].retired || !loop.empty()) {
        continue;
      }
      for (int edge = first; loop.empty() || edge != first; edge = edges_[edge].next) {
        loop.push_back(edges_[edge].from.point);
      }
    }
    return result;
  }

  const std::vector<Loop>& traced_;
  float slack_;
  Rect frame_;
  std::vector<Edge> edges_;
  BucketGrid grid_;
  std::priority_queue<Shortcut, std::vector<Shortcut>, std::greater<>> queue_;
};

}  // namespace

std::vector<Loop> simplified_outwards(const std::vector<Loop>& traced, float slack, Rect frame) {
  return Simplifier(traced, slack, frame).run();
}

}  // namespace pliant
