#include "formats/cutout/write/flat.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/bounds.hpp"
#include "geometry/triangle.hpp"
#include "pixels/rect.hpp"

namespace pliant::cutout {
namespace {

// Of the larger side of a mesh that has to be drawn anew.
constexpr float longest_side = 4096;

// As a shut mouth is, whose art would be lost if it were drawn that way.
bool is_squashed(Vec2 in_art, Vec2 at_rest) {
  const auto [least, most] = std::minmax({at_rest.x * in_art.y, at_rest.y * in_art.x});
  return most > 2 * least;
}

// The art's own pixels, if at rest the mesh only turns and scales them. Else its shape at rest,
// at about the art's resolution.
std::vector<Vec2> flat_points(const Cloth& cloth) {
  const auto area_of = [](std::span<const Vec2> points, const Triangle& triangle) {
    return std::abs(signed_area(corners_of(points, triangle)));
  };
  const std::vector<Triangle>& triangles = cloth.geometry.triangles;
  const Triangle largest = std::ranges::max(
      triangles, {}, [&](const Triangle& triangle) { return area_of(cloth.uvs, triangle); });
  const auto frame_of = [&](std::span<const Vec2> points) {
    const auto [a, b, c] = corners_of(points, largest);
    return Affine{b - a, c - a, a};
  };
  const Affine placing = frame_of(cloth.vertices) * inverse(frame_of(cloth.uvs));
  bool is_stiff = std::abs(dot(normalized(placing.x_axis), normalized(placing.y_axis))) < 0.005F;
  for (std::size_t i = 0; i < cloth.uvs.size(); ++i) {
    is_stiff = is_stiff && distance(placing * cloth.uvs[i], cloth.vertices[i]) < 0.5F;
  }
  float in_art = 0;
  float at_rest = 0;
  for (const Triangle& triangle : triangles) {
    in_art += area_of(cloth.uvs, triangle);
    at_rest += area_of(cloth.vertices, triangle);
  }
  const Vec2 size = bounds_of(cloth.vertices).size();
  const bool is_shut = 3 * at_rest < in_art && is_squashed(bounds_of(cloth.uvs).size(), size);
  if (at_rest < 1 || is_shut || (is_stiff && area_of(cloth.uvs, largest) > 0)) {
    return {cloth.uvs.begin(), cloth.uvs.end()};
  }
  const float zoom = std::min(std::max(std::round(std::sqrt(in_art / at_rest)), 1.0F),
                              longest_side / std::max(size.x, size.y));
  std::vector<Vec2> points(cloth.vertices.size());
  std::ranges::transform(cloth.vertices, points.begin(), [zoom](Vec2 at) { return at * zoom; });
  return points;
}

// Bilinear, and weighted by alpha so that the colour of what is transparent never shows.
Rgba color_at(const Image& art, Vec2 point) {
  const Vec2 corner = {std::clamp(point.x - 0.5F, 0.0F, static_cast<float>(art.width - 1)),
                       std::clamp(point.y - 0.5F, 0.0F, static_cast<float>(art.height - 1))};
  const auto left = static_cast<int>(corner.x);
  const auto top = static_cast<int>(corner.y);
  std::array<float, 4> sum = {};
  for (const int y : {top, top + 1}) {
    for (const int x : {left, left + 1}) {
      const Rgba pixel = art.at_or(x, y);
      const float weight = (1 - std::abs(corner.x - static_cast<float>(x))) *
                           (1 - std::abs(corner.y - static_cast<float>(y))) *
                           static_cast<float>(pixel.a);
      sum[0] += weight * static_cast<float>(pixel.r);
      sum[1] += weight * static_cast<float>(pixel.g);
      sum[2] += weight * static_cast<float>(pixel.b);
      sum[3] += weight;
    }
  }
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(value)); };
  return sum[3] < 0.5F ? Rgba{}
                       : Rgba{byte(sum[0] / sum[3]), byte(sum[1] / sum[3]), byte(sum[2] / sum[3]),
                              byte(sum[3])};
}

void paint_triangle(const Cloth& cloth, std::int32_t index, Flat& flat) {
  const Triangle& triangle = cloth.geometry.triangles[index];
  const Corners corners = corners_of(flat.points, triangle);
  const Bounds bounds = bounds_of(corners);
  const Rect box =
      signed_area(corners) == 0 ? Rect{} : intersection(enclosing(bounds), whole(flat.picture));
  for (int y = box.y; y < box.bottom(); ++y) {
    for (int x = box.x; x < box.right(); ++x) {
      const std::array<float, 3> shares = barycentric(corners, pixel_centre(x, y));
      if (std::ranges::min(shares) < -1e-4F) {
        continue;
      }
      const Rgba color = color_at(cloth.art, point_in(corners_of(cloth.uvs, triangle), shares));
      const bool shows = color.a > 0 && color.a >= flat.picture.at(x, y).a;
      if (shows && (!cloth.is_shown ||
                    cloth.is_shown(point_in(corners_of(cloth.vertices, triangle), shares)))) {
        flat.picture.at(x, y) = color;
        flat.triangles.at(x, y) = index;
      }
    }
  }
}

}  // namespace

Flat lay_flat(const Cloth& cloth) {
  Flat flat = {cloth.geometry, flat_points(cloth)};
  const Bounds bounds = bounds_of(flat.points);
  const bool is_in_art = std::ranges::equal(flat.points, cloth.uvs);
  const Rect box =
      is_in_art ? intersection(enclosing(bounds), whole(cloth.art)) : enclosing(bounds);
  std::ranges::for_each(flat.points, [&](Vec2& point) { point -= top_left(box); });
  flat.picture = Image(box.width, box.height);
  flat.triangles = Plane<std::int32_t>(box.width, box.height, -1);
  for (std::size_t i = 0; i < cloth.geometry.triangles.size(); ++i) {
    paint_triangle(cloth, static_cast<std::int32_t>(i), flat);
  }
  return flat;
}

}  // namespace pliant::cutout
