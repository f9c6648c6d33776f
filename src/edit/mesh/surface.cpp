#include "edit/mesh/surface.hpp"

#include <algorithm>

#include "character/lookup.hpp"
#include "edit/arguments.hpp"
#include "edit/mesh/net.hpp"
#include "edit/mesh/skin_vertex.hpp"
#include "edit/posed.hpp"
#include "edit/weights/shares.hpp"

namespace pliant::edit {
namespace {

struct ShownSurface {
  std::vector<Vec2> points;
  std::vector<float> values;
  std::vector<Triangle> triangles;
  std::vector<NetEdge> outline;
  std::vector<Triangle> folded;
};

std::vector<NetEdge> outline_edges(const Geometry& geometry) {
  const auto count = static_cast<std::uint32_t>(geometry.vertices.size());
  std::vector<NetEdge> outline;
  for (std::uint32_t vertex = 0; geometry.triangles.empty() && vertex < count; ++vertex) {
    outline.push_back({vertex, (vertex + 1) % count});
  }
  // This runs for every frame of a drag, so an edge is one number, which sorts fastest.
  std::vector<std::uint64_t> edges;
  for (const Triangle& triangle : geometry.triangles) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const auto [low, high] = std::minmax(triangle[corner], triangle[(corner + 1) % 3]);
      edges.push_back(std::uint64_t{low} * count + high);
    }
  }
  std::ranges::sort(edges);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if ((i == 0 || edges[i - 1] != edges[i]) &&
        (i + 1 == edges.size() || edges[i + 1] != edges[i])) {
      outline.push_back({static_cast<std::uint32_t>(edges[i] / count),
                         static_cast<std::uint32_t>(edges[i] % count)});
    }
  }
  return outline;
}

std::vector<float> shown_values(const Geometry& geometry, const Skeleton& skeleton,
                                JsonReader arguments) {
  std::vector<float> values(geometry.vertices.size());
  if (const std::string bone = text_or(arguments, "bone"); !bone.empty()) {
    std::ranges::transform(geometry.weights, values.begin(),
                           [&](const BoneShares& shares) { return share_of(shares, bone); });
  } else if (const Deform* deform = find_by_id(geometry.deforms, text_or(arguments, "deform"))) {
    const auto slot = static_cast<std::size_t>(deform - geometry.deforms.data());
    std::ranges::transform(rest_offsets(geometry, skeleton, slot), values.begin(),
                           [](Vec2 offset) { return length(offset); });
  }
  return values;
}

void add_surface(const Geometry& geometry, std::span<const Vec2> points, ShownSurface& surface) {
  const auto first = static_cast<std::uint32_t>(surface.points.size());
  const bool is_mirrored = runs_anticlockwise(points, geometry.triangles);
  for (const auto& [a, b, c] : geometry.triangles) {
    surface.triangles.push_back({first + a, first + b, first + c});
    if ((signed_area(corners_of(points, {a, b, c})) < 0) != is_mirrored) {
      surface.folded.push_back(surface.triangles.back());
    }
  }
  for (const auto& [from, to] : outline_edges(geometry)) {
    surface.outline.push_back({first + from, first + to});
  }
  surface.points.insert(surface.points.end(), points.begin(), points.end());
}

}  // namespace

Json answer_surface(Question& question) {
  const Character& character = question.character;
  const PosedSkeleton pose(character, question.preview);
  const bool wants_uvs = flag_or(question.arguments, "uvs", false);
  ShownSurface surface;
  for (const JsonReader index : question.arguments.at("meshes").items()) {
    const Mesh& mesh = character.meshes[index_of(index, character.meshes.size())];
    const Geometry& geometry = geometry_of(character, mesh);
    add_surface(geometry, wants_uvs ? uvs_of(character, mesh) : posed_vertices(pose, geometry),
                surface);
    std::ranges::copy(shown_values(geometry, pose.skeleton, question.arguments),
                      std::back_inserter(surface.values));
  }
  send_values<Vec2>(question, surface.points);
  send_values<float>(question, surface.values);
  send_values<Triangle>(question, surface.triangles);
  send_values<NetEdge>(question, surface.outline);
  send_values<Triangle>(question, surface.folded);
  return JsonObject{{"vertices", surface.points.size()},
                    {"triangles", surface.triangles.size()},
                    {"outline", surface.outline.size()},
                    {"folded", surface.folded.size()}};
}

}  // namespace pliant::edit
