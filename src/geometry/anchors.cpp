#include "geometry/anchors.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace pliant {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

// A handle holds fully from this many half-widths of the limb away from the next handle. Blended
// skinning folds the inside of a right-angled bend if the weights change within less than 1.5.
constexpr float joint_reach = 2.0F;

// The share of that reach in which the handle does not hold at all.
constexpr float free_share = 0.7F;

// Stiff enough that weights settle within a third of the half-width of where a hold begins.
constexpr double firmness = 400;

// However short it is, a handle holds as firmly as a stretch of this many half-widths.
constexpr float least_held_length = 0.3F;

// Keeps an island from floating when all its anchors lie in a joint.
constexpr float least_hold = 1e-5F;

constexpr int samples_per_triangle = 3;

// A short stretch of a handle's segment.
struct Sample {
  Anchor anchor;
  Vec2 point;
  float length = 0;
  float half_width = 0;
  float to_rival = infinity;
};

std::vector<Segment> boundary_of(const TriangleMesh& mesh) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      edges.emplace_back(triangle[i], triangle[(i + 1) % 3]);
    }
  }
  std::ranges::sort(edges);
  std::vector<Segment> boundary;
  for (const auto& [from, to] : edges) {
    if (!std::ranges::binary_search(edges, std::pair(to, from))) {
      boundary.push_back({mesh.vertices[from], mesh.vertices[to]});
    }
  }
  return boundary;
}

// How many times `step` the line through `point` runs before it leaves the mesh.
float steps_inside(std::span<const Segment> boundary, Vec2 point, Vec2 step) {
  constexpr float rounding = 1e-3F;  // lets a line that starts on the boundary leave there
  float nearest = infinity;
  for (const Segment& edge : boundary) {
    const float from_side = cross(step, edge.from - point);
    const float to_side = cross(step, edge.to - point);
    if (from_side <= 0 && to_side >= 0 && from_side < to_side) {
      const float steps = cross(edge.from - point, edge.to - point) / (to_side - from_side);
      nearest = steps > -rounding ? std::min(nearest, steps) : nearest;
    }
  }
  return nearest;
}

// Half the shortest chord through a point. Unlike the distance to the boundary, it is the same for
// a bone that lies off the middle of its limb.
float half_width_at(std::span<const Segment> boundary, Vec2 point) {
  constexpr int chords = 6;
  float shortest = infinity;
  for (int i = 0; i < chords; ++i) {
    const Vec2 step = direction(180.0F * i / chords);
    shortest = std::min(shortest,
                        steps_inside(boundary, point, step) + steps_inside(boundary, point, -step));
  }
  return shortest < infinity ? shortest / 2 : 0;
}

std::array<float, 3> barycentric(const TriangleMesh& mesh, const Triangle& triangle, Vec2 point) {
  const Vec2 a = mesh.vertices[triangle[0]];
  const Vec2 b = mesh.vertices[triangle[1]];
  const Vec2 c = mesh.vertices[triangle[2]];
  const float whole = cross(b - a, c - a);
  return {cross(c - b, point - b) / whole, cross(a - c, point - c) / whole,
          cross(b - a, point - a) / whole};
}

// The fractions of a segment between which it is in a triangle; the second is smaller if never.
std::pair<float, float> stretch_inside(const TriangleMesh& mesh, const Triangle& triangle,
                                       const Segment& segment) {
  constexpr float rounding = 1e-5F;  // a segment along an edge must not slip between two triangles
  const std::array<float, 3> at_start = barycentric(mesh, triangle, segment.from);
  const std::array<float, 3> at_end = barycentric(mesh, triangle, segment.to);
  float first = 0;
  float last = 1;
  for (int i = 0; i < 3; ++i) {
    const float start = at_start[i] + rounding;
    const float end = at_end[i] + rounding;
    if (start < 0 && end < 0) {
      return {1, 0};
    }
    if (start < 0) {
      first = std::max(first, start / (start - end));
    } else if (end < 0) {
      last = std::min(last, start / (start - end));
    }
  }
  return {first, last};
}

void sample_segment(const TriangleMesh& mesh, const Segment& segment, int handle,
                    std::span<const int> pins, std::vector<Sample>& samples) {
  constexpr float length_of_a_point = 0.01F;
  const float whole = std::max(distance(segment.from, segment.to), length_of_a_point);
  const auto is_taken = [&](std::uint32_t vertex) {
    return pins[vertex] != no_handle && pins[vertex] != handle;
  };
  for (const Triangle& triangle : mesh.triangles) {
    const auto [first, last] = stretch_inside(mesh, triangle, segment);
    if (last <= first || std::ranges::any_of(triangle, is_taken)) {
      continue;
    }
    const float step = (last - first) / samples_per_triangle;
    for (int i = 0; i < samples_per_triangle; ++i) {
      const Vec2 point = mix(segment.from, segment.to, first + (i + 0.5F) * step);
      const Anchor anchor = {handle, triangle, barycentric(mesh, triangle, point)};
      samples.push_back({anchor, point, step * whole});
    }
  }
}

// Weights can't change faster than from one vertex to the next, however thin the shape is.
float least_half_width(const TriangleMesh& mesh, const Triangle& triangle) {
  float longest = 0;
  for (int i = 0; i < 3; ++i) {
    longest = std::max(longest,
                       distance(mesh.vertices[triangle[i]], mesh.vertices[triangle[(i + 1) % 3]]));
  }
  return longest / 2;
}

// The distance to the nearest other handle in reach that is not across a gap.
float distance_to_rival(const Sample& sample, const std::vector<std::vector<Vec2>>& held_points,
                        std::span<const Segment> boundary) {
  constexpr float nearly_there = 0.99F;  // a pinned vertex may lie on the boundary itself
  const auto squared_distance = [&](Vec2 point) {
    return dot(point - sample.point, point - sample.point);
  };
  float nearest = joint_reach * sample.half_width;
  for (int handle = 0; handle < std::ssize(held_points); ++handle) {
    if (handle == sample.anchor.handle || held_points[handle].empty()) {
      continue;
    }
    const Vec2 step = std::ranges::min(held_points[handle], {}, squared_distance) - sample.point;
    if (length(step) < nearest && steps_inside(boundary, sample.point, step) > nearly_there) {
      nearest = length(step);
    }
  }
  return nearest;
}

// Sets the stiffness of one handle's samples. A handle too short for its joints keeps its middle.
void stiffen(std::span<Sample> samples) {
  float furthest = 0;
  for (const Sample& sample : samples) {
    furthest = std::max(furthest, sample.to_rival);
  }
  float held_length = 0;
  for (Sample& sample : samples) {
    const float reach = std::min(joint_reach * sample.half_width, furthest);
    const float away = reach > 0 ? sample.to_rival / reach : 1;
    const float ramp = std::clamp((away - free_share) / (1 - free_share), 0.0F, 1.0F);
    const float held = std::max(ramp * ramp, least_hold) * sample.length / sample.half_width;
    held_length += held;
    sample.anchor.stiffness = firmness * held / (sample.half_width * sample.half_width);
  }
  for (Sample& sample : samples) {
    sample.anchor.stiffness *= std::max(1.0F, least_held_length / held_length);
  }
}

}  // namespace

std::vector<Anchor> place_anchors(const TriangleMesh& mesh, std::span<const Handle> handles,
                                  std::span<const int> pins) {
  std::vector<std::vector<Sample>> samples(handles.size());
  std::vector<std::vector<Vec2>> held_points(handles.size());
  for (int handle = 0; handle < std::ssize(handles); ++handle) {
    for (const Segment& segment : handles[handle].segments) {
      sample_segment(mesh, segment, handle, pins, samples[handle]);
    }
    for (const Sample& sample : samples[handle]) {
      held_points[handle].push_back(sample.point);
    }
  }
  for (std::size_t vertex = 0; vertex < pins.size(); ++vertex) {
    if (pins[vertex] != no_handle) {
      held_points[pins[vertex]].push_back(mesh.vertices[vertex]);
    }
  }

  const std::vector<Segment> boundary = boundary_of(mesh);
  std::vector<Anchor> anchors;
  for (std::vector<Sample>& of_handle : samples) {
    for (Sample& sample : of_handle) {
      sample.half_width = std::max(half_width_at(boundary, sample.point),
                                   least_half_width(mesh, sample.anchor.corners));
      sample.to_rival = distance_to_rival(sample, held_points, boundary);
    }
    stiffen(of_handle);
    for (const Sample& sample : of_handle) {
      anchors.push_back(sample.anchor);
    }
  }
  return anchors;
}

}  // namespace pliant
