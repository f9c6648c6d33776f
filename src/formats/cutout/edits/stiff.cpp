#include "formats/cutout/edits/stiff.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "formats/cutout/folder.hpp"
#include "geometry/bounds.hpp"
#include "geometry/triangle.hpp"
#include "pixels/rect.hpp"

namespace pliant::cutout {
namespace {

// Of pixels. An editor rounds each vertex by itself.
constexpr float vertex_slack = 0.1F;

// Through three points that lie far apart. None unless it takes all the others along.
std::optional<Affine> matrix_between(std::span<const Vec2> from, std::span<const Vec2> to) {
  const auto farthest = [&](const auto& measure) {
    return static_cast<std::size_t>(std::ranges::max_element(from, {}, measure) - from.begin());
  };
  const std::size_t b = farthest([&](Vec2 point) { return distance(point, from[0]); });
  const std::size_t c =
      farthest([&](Vec2 point) { return std::abs(cross(from[b] - from[0], point - from[0])); });
  const auto frame_of = [&](std::span<const Vec2> points) {
    return Affine{points[b] - points[0], points[c] - points[0], points[0]};
  };
  const Affine matrix = frame_of(to) * inverse(frame_of(from));
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (!(distance(matrix * from[i], to[i]) < vertex_slack)) {
      return std::nullopt;
    }
  }
  return matrix;
}

// But for the few faint pixels that a mesher leaves out.
bool shows_all_of(const Image& picture, std::span<const Vec2> uvs, const Geometry& geometry) {
  const auto width = static_cast<float>(picture.width);
  const auto height = static_cast<float>(picture.height);
  if (geometry.triangles.size() == 2 &&
      std::ranges::equal(uvs,
                         std::array<Vec2, 4>{{{0, 0}, {width, 0}, {width, height}, {0, height}}})) {
    return true;
  }
  Image hidden = picture;
  for (const Triangle& triangle : geometry.triangles) {
    const Corners corners = corners_of(uvs, triangle);
    const Rect box = intersection(enclosing(bounds_of(corners)), whole(picture));
    for (int y = box.y; y < box.bottom(); ++y) {
      for (int x = box.x; x < box.right(); ++x) {
        if (std::ranges::min(barycentric(corners, pixel_centre(x, y))) > -1e-3F) {
          hidden.at(x, y) = {};
        }
      }
    }
  }
  const auto is_painted = [](Rgba pixel) { return pixel.a >= 16; };
  return std::ranges::count_if(hidden.values, is_painted) <=
         std::ranges::count_if(picture.values, is_painted) / 200;
}

}  // namespace

std::optional<Stiff> as_stiff(const Mesh& mesh, const Character& character,
                              const Skeleton& skeleton) {
  if (mesh.art.empty()) {
    return std::nullopt;
  }
  const Mesh& leader = leader_of(character, mesh);
  const Geometry& geometry = *find_by_id(character.geometries, leader.geometry);
  if (geometry.triangles.empty() || !geometry.deforms.empty()) {
    return std::nullopt;
  }
  const Art& art = *find_by_id(character.art, mesh.art);
  const std::string& bone = geometry.weights[0][0].bone;
  const Affine& to_bone = skeleton.to_bone[skeleton.index_of.at(bone)];
  std::vector<Vec2> uvs = mesh.uvs.empty() ? leader.uvs : mesh.uvs;
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < geometry.vertices.size(); ++i) {
    const std::vector<Influence>& influences = geometry.weights[i];
    if (influences.size() != 1 || influences[0].bone != bone) {
      return std::nullopt;
    }
    points.push_back(influences[0].local.value_or(to_bone * geometry.vertices[i]));
    if (i == uvs.size()) {
      uvs.push_back(geometry.vertices[i] - art.origin);
    }
  }
  const std::optional<Affine> frame = matrix_between(uvs, points);
  if (!frame || !shows_all_of(art.image, uvs, geometry)) {
    return std::nullopt;
  }
  return Stiff{bone, *frame};
}

bool only_shifts(const Affine& matrix, const Image& picture) {
  return distance(matrix.x_axis, {1, 0}) * static_cast<float>(picture.width) < vertex_slack &&
         distance(matrix.y_axis, {0, 1}) * static_cast<float>(picture.height) < vertex_slack;
}

}  // namespace pliant::cutout
