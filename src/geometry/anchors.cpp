#include "geometry/anchors.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "geometry/triangle.hpp"

namespace pliant {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

// A handle holds fully from this many half-widths of the limb away from the next handle. Blended
// skinning folds the inside of a right-angled bend if the weights change within less than 1.5.
constexpr float joint_reach = 2.0F;

// The share of that reach in which the handle does not hold at all.
constexpr float free_share = 0.7F;

// In a shape as wide as a head, the reach is at most this share of the handle's length.
constexpr float longest_joint = 0.5F;

// Stiff enough that weights settle within a third of the half-width of where a hold begins.
constexpr double firmness = 400;

// However short it is, a handle holds as firmly as a stretch of this many half-widths.
constexpr float least_held_length = 0.3F;

// Keeps an island from floating when all its anchors lie in a joint.
constexpr float least_hold = 1e-5F;

constexpr int samples_per_triangle = 3;

// A place that a handle holds, and half the shape's width there.
struct Spot {
  Vec2 point;
  float half_width = infinity;
};

// A short stretch of a handle's segment.
struct Sample {
  Anchor anchor;
  Spot spot;
  float length = 0;
  float least_half_width = 0;
  float to_rival = 0;
  float joint_half_width = 0;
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

// The fractions of a segment between which it is in a triangle; the second is smaller if never.
std::pair<float, float> stretch_inside(const TriangleMesh& mesh, const Triangle& triangle,
                                       const Segment& segment) {
  constexpr float rounding = 1e-5F;  // a segment along an edge must not slip between two triangles
  const std::array<float, 3> at_start =
      barycentric(corners_of(mesh.vertices, triangle), segment.from);
  const std::array<float, 3> at_end = barycentric(corners_of(mesh.vertices, triangle), segment.to);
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

// Weights can't change faster than from one vertex to the next, however thin the shape is.
float least_half_width(const TriangleMesh& mesh, const Triangle& triangle) {
  return longest_side(corners_of(mesh.vertices, triangle)) / 2;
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
      const Anchor anchor = {handle, triangle,
                             barycentric(corners_of(mesh.vertices, triangle), point)};
      samples.push_back({anchor, {point}, step * whole, least_half_width(mesh, triangle)});
    }
  }
}

// Finds the nearest other handle in reach that is not across a gap. The narrower of the two places
// sets the size of the joint, so that a neck bends and the face above it does not.
void find_rival(Sample& sample, const std::vector<std::vector<Spot>>& held_spots,
                std::span<const Segment> boundary) {
  constexpr float nearly_there = 0.99F;  // a pinned vertex may lie on the boundary itself
  const Spot own = sample.spot;
  const auto squared_distance = [&](const Spot& spot) {
    return dot(spot.point - own.point, spot.point - own.point);
  };
  sample.to_rival = joint_reach * own.half_width;
  sample.joint_half_width = own.half_width;
  for (int handle = 0; handle < std::ssize(held_spots); ++handle) {
    if (handle == sample.anchor.handle || held_spots[handle].empty()) {
      continue;
    }
    const Spot rival = std::ranges::min(held_spots[handle], {}, squared_distance);
    const Vec2 step = rival.point - own.point;
    if (length(step) < sample.to_rival && steps_inside(boundary, own.point, step) > nearly_there) {
      sample.to_rival = length(step);
      sample.joint_half_width = std::min(own.half_width, rival.half_width);
    }
  }
}

// Sets the stiffness of one handle's samples. A handle too short for its joints keeps its middle.
void stiffen(std::span<Sample> samples) {
  float furthest = 0;
  float whole_length = 0;
  for (const Sample& sample : samples) {
    furthest = std::max(furthest, sample.to_rival);
    whole_length += sample.length;
  }
  float held_length = 0;
  for (Sample& sample : samples) {
    const float reach =
        std::min({joint_reach * sample.joint_half_width, furthest, longest_joint * whole_length});
    const float away = reach > 0 ? sample.to_rival / reach : 1;
    const float ramp = std::clamp((away - free_share) / (1 - free_share), 0.0F, 1.0F);
    const float scale = std::max(reach / joint_reach, sample.least_half_width);
    const float held = std::max(ramp * ramp, least_hold) * sample.length / scale;
    held_length += held;
    sample.anchor.stiffness = firmness * held / (scale * scale);
  }
  for (Sample& sample : samples) {
    sample.anchor.stiffness *=
        held_length > 0 ? std::max(1.0F, least_held_length / held_length) : 1;
  }
}

}  // namespace

std::vector<Anchor> place_anchors(const TriangleMesh& mesh, std::span<const Handle> handles,
                                  std::span<const int> pins) {
  const std::vector<Segment> boundary = boundary_of(mesh);
  std::vector<std::vector<Sample>> samples(handles.size());
  std::vector<std::vector<Spot>> held_spots(handles.size());
  for (int handle = 0; handle < std::ssize(handles); ++handle) {
    for (const Segment& segment : handles[handle].segments) {
      sample_segment(mesh, segment, handle, pins, samples[handle]);
    }
    for (Sample& sample : samples[handle]) {
      sample.spot.half_width =
          std::max(half_width_at(boundary, sample.spot.point), sample.least_half_width);
      held_spots[handle].push_back(sample.spot);
    }
  }
  for (std::size_t vertex = 0; vertex < pins.size(); ++vertex) {
    if (pins[vertex] != no_handle) {
      held_spots[pins[vertex]].push_back({mesh.vertices[vertex]});
    }
  }

  std::vector<Anchor> anchors;
  for (std::vector<Sample>& of_handle : samples) {
    for (Sample& sample : of_handle) {
      find_rival(sample, held_spots, boundary);
    }
    stiffen(of_handle);
    for (const Sample& sample : of_handle) {
      anchors.push_back(sample.anchor);
    }
  }
  return anchors;
}

}  // namespace pliant
