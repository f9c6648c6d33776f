#include "geometry/weights.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include <pliant/error.hpp>

#include "geometry/anchors.hpp"
#include "geometry/biharmonic.hpp"

namespace pliant {
namespace {

using Influences = std::vector<HandleWeight>;

constexpr std::size_t most_influences = 4;

// A smaller weight moves nothing that can be seen, but costs as much to skin as any other.
constexpr float least_weight = 0.005F;

bool is_finite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

void check_handles(const TriangleMesh& mesh, std::span<const Handle> handles) {
  bool holds_anything = false;
  for (const Handle& handle : handles) {
    holds_anything = holds_anything || !handle.segments.empty() || !handle.pinned.empty();
    for (const Segment& segment : handle.segments) {
      if (!is_finite(segment.from) || !is_finite(segment.to)) {
        throw Error("a bone's position is not a number", "give it a place in the picture");
      }
    }
    if (!handle.pinned.empty() && std::ranges::max(handle.pinned) >= mesh.vertices.size()) {
      throw Error("a pinned vertex is not in the mesh", "pin only vertices of the mesh");
    }
  }
  if (!holds_anything) {
    throw Error("there is nothing to bind the mesh to", "add a bone or pin a vertex");
  }
}

// The mesh with every triangle clockwise, and without those too flat to have angles.
TriangleMesh without_slivers(const TriangleMesh& mesh) {
  constexpr float flattest = 1e-5F;
  TriangleMesh result = {mesh.vertices, {}};
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec2 first = mesh.vertices[b] - mesh.vertices[a];
    const Vec2 second = mesh.vertices[c] - mesh.vertices[a];
    const float turn = cross(first, second);
    if (std::abs(turn) > flattest * (dot(first, first) + dot(second, second))) {
      result.triangles.push_back(turn > 0 ? Triangle{a, b, c} : Triangle{a, c, b});
    }
  }
  return result;
}

// The vertices of each connected piece.
std::vector<std::vector<std::uint32_t>> islands_of(const TriangleMesh& mesh) {
  std::vector<std::uint32_t> parents(mesh.vertices.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](std::uint32_t vertex) {
    while (parents[vertex] != vertex) {
      parents[vertex] = parents[parents[vertex]];
      vertex = parents[vertex];
    }
    return vertex;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::uint32_t root = root_of(a);
    parents[root_of(b)] = root;
    parents[root_of(c)] = root;
  }
  std::vector<std::vector<std::uint32_t>> islands(parents.size());
  for (std::uint32_t vertex = 0; vertex < parents.size(); ++vertex) {
    islands[root_of(vertex)].push_back(vertex);
  }
  std::erase_if(islands, [](const auto& island) { return island.empty(); });
  return islands;
}

void normalise(Influences& influences) {
  float sum = 0;
  for (const HandleWeight& each : influences) {
    sum += each.weight;
  }
  for (HandleWeight& each : influences) {
    each.weight /= sum;
  }
}

// The largest weights at a vertex; none if no handle reaches it.
Influences strongest(const std::vector<std::vector<float>>& fields, std::size_t vertex) {
  Influences influences;
  for (int handle = 0; handle < std::ssize(fields); ++handle) {
    if (fields[handle][vertex] > 0) {
      influences.push_back({handle, fields[handle][vertex]});
    }
  }
  std::ranges::stable_sort(influences, std::greater(), &HandleWeight::weight);
  if (influences.size() > most_influences) {
    // A weight fades as it nears the first one left out, so there is no step where the two swap.
    // It never quite reaches zero, or nothing would be left where five are equal.
    constexpr float fade = 0.98F;
    const float left_out = influences[most_influences].weight;
    influences.resize(most_influences);
    for (HandleWeight& each : influences) {
      each.weight -= fade * left_out * (left_out / each.weight);
    }
  }
  normalise(influences);
  std::erase_if(influences, [](HandleWeight each) { return each.weight < least_weight; });
  normalise(influences);
  return influences;
}

int nearest_handle(const TriangleMesh& mesh, std::span<const Handle> handles) {
  int nearest = no_handle;
  float least = 0;
  for (int handle = 0; handle < std::ssize(handles); ++handle) {
    for (const Segment& segment : handles[handle].segments) {
      for (const Vec2 vertex : mesh.vertices) {
        if (nearest == no_handle || distance(segment, vertex) < least) {
          nearest = handle;
          least = distance(segment, vertex);
        }
      }
    }
  }
  return nearest;
}

std::uint32_t nearest_vertex(const TriangleMesh& mesh, std::span<const std::uint32_t> candidates,
                             std::span<const std::uint32_t> island) {
  std::uint32_t nearest = candidates.front();
  float least = std::numeric_limits<float>::infinity();
  for (const std::uint32_t vertex : island) {
    for (const std::uint32_t candidate : candidates) {
      const Vec2 step = mesh.vertices[candidate] - mesh.vertices[vertex];
      if (dot(step, step) < least) {
        nearest = candidate;
        least = dot(step, step);
      }
    }
  }
  return nearest;
}

}  // namespace

std::vector<Influences> compute_weights(const TriangleMesh& mesh, std::span<const Handle> handles) {
  check_handles(mesh, handles);
  if (mesh.vertices.empty()) {
    return {};
  }
  const auto handle_count = static_cast<int>(handles.size());
  std::vector<int> pins(mesh.vertices.size(), no_handle);
  for (int handle = 0; handle < handle_count; ++handle) {
    for (const std::uint32_t vertex : handles[handle].pinned) {
      pins[vertex] = handle;
    }
  }
  const TriangleMesh solid = without_slivers(mesh);
  const std::vector<std::vector<float>> fields =
      bounded_biharmonic_weights(solid, place_anchors(solid, handles, pins), pins, handle_count);

  std::vector<Influences> weights(mesh.vertices.size());
  std::vector<std::uint32_t> reached;
  for (std::uint32_t vertex = 0; vertex < weights.size(); ++vertex) {
    weights[vertex] = strongest(fields, vertex);
    if (!weights[vertex].empty()) {
      reached.push_back(vertex);
    }
  }
  if (reached.empty()) {
    std::ranges::fill(weights, Influences{{nearest_handle(mesh, handles), 1}});
    return weights;
  }
  for (std::vector<std::uint32_t>& island : islands_of(solid)) {
    std::erase_if(island, [&](std::uint32_t vertex) { return !weights[vertex].empty(); });
    const Influences borrowed = weights[nearest_vertex(mesh, reached, island)];
    for (const std::uint32_t vertex : island) {
      weights[vertex] = borrowed;
    }
  }
  return weights;
}

}  // namespace pliant
