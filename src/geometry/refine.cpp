// Ruppert's Delaunay refinement, with the off-centres of Üngör, "Off-Centers: A New Type of Steiner
// Points", 2004, also placed by size as in Engwirda and Ivers, "Off-Centre Steiner Points for
// Delaunay-Refinement on Curved Surfaces", 2016. Working from the shortest edge up then lays rows
// of nearly equilateral triangles. No point is added close to another, so the work ends whatever
// the angles of the outline.
#include "geometry/refine.hpp"

#include <algorithm>
#include <array>
#include <queue>
#include <tuple>

namespace pliant {
namespace {

constexpr float sine_of_least_angle = 0.3746F;  // 22 degrees

// The height over its base of a triangle whose tip is a little wider than the least angle.
constexpr float tallest_shape = 2.4F;

// New edges aim below the limit, so that those which close a row are mostly short enough too.
constexpr float aimed_share_of_length = 0.72F;

// Points keep this share of the wanted length apart: finer details are not worth their vertices.
constexpr float closest_share_of_length = 0.12F;

constexpr float shortest_wanted_length = 2;
constexpr std::size_t most_points = 16'000;

// A triangle to improve, by its shortest edge. The corners tell whether it still exists.
struct Task {
  float shortest = 0;
  int edge = 0;
  std::array<int, 3> corners = {};

  friend bool operator>(const Task& a, const Task& b) {
    return std::tie(a.shortest, a.edge, a.corners) > std::tie(b.shortest, b.edge, b.corners);
  }
};

// What a new point would meet among the triangles whose circles hold it.
struct Cavity {
  int holder = Triangulation::none;      // an edge of the triangle that the point lies in
  int encroached = Triangulation::none;  // the longest edge of the outline that it is too near
  float room = std::numeric_limits<float>::infinity();  // the distance to the nearest corner
};

// The wanted length at which the whole area takes about half of the allowed points.
float shortest_affordable_length(const Triangulation& mesh) {
  double area = 0;
  for (int edge = 0; edge < mesh.edge_count(); edge += 3) {
    area += static_cast<double>(turn(mesh.from(edge), mesh.to(edge), mesh.apex(edge))) / 2;
  }
  const auto length = static_cast<float>(std::sqrt(4 * area / most_points) / grid_steps_per_pixel);
  return std::max(length, shortest_wanted_length);
}

class Refiner {
 public:
  Refiner(Triangulation& mesh, const std::function<float(Vec2)>& edge_length)
      : mesh_(mesh), edge_length_(edge_length), least_length_(shortest_affordable_length(mesh)) {}

  void run() {
    divide_outline();
    for (int edge = 0; edge < mesh_.edge_count(); edge += 3) {
      inspect(edge);
    }
    while (!queue_.empty() && has_points_left()) {
      const Task task = queue_.top();
      queue_.pop();
      if (task.corners != corners(task.edge)) {
        continue;
      }
      std::vector<int> changed = improve(task.edge);
      if (!changed.empty()) {
        changed.push_back(task.edge);  // it may have outlived a split of the outline
      }
      for (const int edge : changed) {
        inspect(edge);
      }
    }
  }

 private:
  bool has_points_left() const { return mesh_.points().size() < most_points; }

  std::array<int, 3> corners(int edge) const {
    return {mesh_.start(edge), mesh_.start(Triangulation::next(edge)),
            mesh_.start(Triangulation::previous(edge))};
  }

  float length_of(int edge) const {
    return distance(in_pixels(mesh_.from(edge)), in_pixels(mesh_.to(edge)));
  }

  Vec2 middle_of(int edge) const {
    return mix(in_pixels(mesh_.from(edge)), in_pixels(mesh_.to(edge)), 0.5F);
  }

  // With the least length first, a field that gives NaN gets that length.
  float wanted_at(Vec2 point) const { return std::max(least_length_, edge_length_(point)); }

  bool is_too_long(int edge) const { return length_of(edge) > wanted_at(middle_of(edge)); }

  float least_room_at(Vec2 point) const {
    constexpr float always_enough = 8;  // pixels; shapes matter even if sizes don't
    return std::clamp(closest_share_of_length * wanted_at(point), 0.5F, always_enough);
  }

  void divide_outline() {
    for (bool changed = true; changed;) {
      changed = false;
      for (int edge = 0; edge < mesh_.edge_count() && has_points_left(); ++edge) {
        if (mesh_.twin(edge) == Triangulation::none && is_too_long(edge)) {
          changed = !split_outline(edge).empty() || changed;
        }
      }
    }
  }

  // Splits near the middle, at a place that lets the edge end up in equal pieces.
  std::vector<int> split_outline(int edge) {
    if (length_of(edge) < 2 * least_room_at(middle_of(edge))) {
      return {};
    }
    const float pieces = std::max(2.0F, std::ceil(length_of(edge) / wanted_at(middle_of(edge))));
    const GridPoint from = mesh_.from(edge);
    const GridPoint to = mesh_.to(edge);
    const GridPoint apex = mesh_.apex(edge);
    for (const GridPoint point : grid_points_around(from, to, std::floor(pieces / 2) / pieces)) {
      if (turn(from, to, point) <= 0 && turn(from, point, apex) > 0 && turn(point, to, apex) > 0) {
        return mesh_.split_edge(edge, point);
      }
    }
    return {};
  }

  void inspect(int edge) {
    const int first = edge - edge % 3;
    std::array<std::pair<float, int>, 3> sides;
    bool is_large = false;
    for (int i = 0; i < 3; ++i) {
      sides[i] = {length_of(first + i), first + i};
      is_large = is_large || is_too_long(first + i);
    }
    std::ranges::sort(sides);
    const auto [shortest, base] = sides[0];
    const float sine = doubled_area(base) / (sides[1].first * sides[2].first);
    if (is_large || sine < sine_of_least_angle) {
      queue_.push({shortest, base, corners(base)});
    }
  }

  float doubled_area(int edge) const {
    return static_cast<float>(turn(mesh_.from(edge), mesh_.to(edge), mesh_.apex(edge))) /
           (grid_steps_per_pixel * grid_steps_per_pixel);
  }

  // A point over the middle of a triangle's shortest edge, no further than its circle's centre.
  GridPoint off_centre(int base) const {
    const Vec2 from = in_pixels(mesh_.from(base));
    const Vec2 to = in_pixels(mesh_.to(base));
    const Vec2 apex = in_pixels(mesh_.apex(base));
    const Vec2 inwards = perpendicular(normalized(to - from));
    const float width = length_of(base);
    const float to_centre = width / 2 * dot(from - apex, to - apex) / doubled_area(base);

    const float side = aimed_share_of_length * wanted_at(middle_of(base) + inwards * (width / 2));
    const float by_size = std::sqrt(std::max(side * side - width * width / 4, 0.0F));
    const float by_shape = std::max(tallest_shape * width, 1.1F * least_room_at(middle_of(base)));
    // Over a base that is itself too long, only the centre is sure to be far from other points.
    const float height = std::min({to_centre, by_shape, by_size > width / 2 ? by_size : to_centre});
    const Vec2 point = (middle_of(base) + inwards * height) * grid_steps_per_pixel;
    return {std::llround(point.x), std::llround(point.y)};
  }

  // Whether a point is beyond an edge, or would make a very flat triangle on it.
  bool encroaches(int edge, GridPoint point) const {
    const std::int64_t height = turn(mesh_.from(edge), mesh_.to(edge), point);
    // The angle at the point is over 117 degrees. Ruppert's 90 would split more than is needed.
    return height <= 0 || -2 * dot_at(point, mesh_.from(edge), mesh_.to(edge)) > height;
  }

  Cavity cavity_of(GridPoint point, int base) const {
    Cavity cavity;
    std::vector<int> triangles = {base / 3};
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      bool holds_point = true;
      for (int edge = 3 * triangles[i]; edge < 3 * triangles[i] + 3; ++edge) {
        holds_point = holds_point && turn(mesh_.from(edge), mesh_.to(edge), point) >= 0;
        cavity.room =
            std::min(cavity.room, distance(in_pixels(mesh_.from(edge)), in_pixels(point)));
        const int other = mesh_.twin(edge);
        if (other == Triangulation::none) {
          cavity.encroached =
              encroaches(edge, point) ? longer(edge, cavity.encroached) : cavity.encroached;
        } else if (in_circle(mesh_.from(other), mesh_.to(other), mesh_.apex(other), point) &&
                   std::ranges::find(triangles, other / 3) == triangles.end()) {
          triangles.push_back(other / 3);
        }
      }
      cavity.holder = holds_point ? 3 * triangles[i] : cavity.holder;
    }
    return cavity;
  }

  int longer(int edge, int other) const {
    return other == Triangulation::none || length_of(edge) > length_of(other) ? edge : other;
  }

  std::vector<int> improve(int base) {
    const GridPoint point = off_centre(base);
    const Cavity cavity = cavity_of(point, base);
    std::vector<int> changed;
    if (cavity.encroached != Triangulation::none) {
      changed = split_outline(cavity.encroached);
    } else if (cavity.holder != Triangulation::none &&
               cavity.room >= least_room_at(in_pixels(point))) {
      changed = mesh_.split_triangle(cavity.holder, point);
    }
    return changed.empty() ? halve_long_edge(base) : changed;
  }

  // The last resort, which keeps the promise about lengths where shape can't be helped.
  std::vector<int> halve_long_edge(int base) {
    for (const int edge : {base, Triangulation::next(base), Triangulation::previous(base)}) {
      if (!is_too_long(edge)) {
        continue;
      }
      if (mesh_.twin(edge) == Triangulation::none) {
        return split_outline(edge);
      }
      const GridPoint point = grid_points_around(mesh_.from(edge), mesh_.to(edge), 0.5)[0];
      const Cavity cavity = cavity_of(point, edge);
      if (cavity.holder != Triangulation::none && cavity.room > 0) {
        return mesh_.split_triangle(cavity.holder, point);
      }
    }
    return {};
  }

  Triangulation& mesh_;
  const std::function<float(Vec2)>& edge_length_;
  float least_length_;
  std::priority_queue<Task, std::vector<Task>, std::greater<>> queue_;
};

}  // namespace

void refine(Triangulation& mesh, const std::function<float(Vec2)>& edge_length) {
  Refiner(mesh, edge_length).run();
}

}  // namespace pliant
