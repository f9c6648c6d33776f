#include "rigger/planner/line_art.hpp"

#include <numbers>

#include "pixels/colour.hpp"
#include "pixels/rect.hpp"

namespace pliant::planner {
namespace {

// A step in colour this large is as plain to the eye as any larger one.
constexpr float plain_contrast = 0.2F;

Edge edge_at(const Image& image, int x, int y) {
  const Rgba here = image.at(x, y);
  // A thin line has the same colour on both sides, so each side is also compared with the middle.
  const auto contrast = [&](int dx, int dy) {
    const Rgba before = image.at(x - dx, y - dy);
    const Rgba after = image.at(x + dx, y + dy);
    return (colour_distance(before, here) + colour_distance(here, after)) / 2;
  };
  const float horizontal = contrast(1, 0);
  const float vertical = contrast(0, 1);
  const float slant = contrast(1, 1) >= contrast(1, -1) ? 1 : -1;
  const Vec2 gradient = {horizontal, vertical * slant};
  return {normalized(gradient), std::min(1.0F, 2 * length(gradient) / plain_contrast)};
}

}  // namespace

float colour_distance(Rgba a, Rgba b) {
  return distance(to_rgb(a), to_rgb(b)) / (255 * std::numbers::sqrt3_v<float>);
}

Plane<Edge> find_edges(const Silhouette& silhouette) {
  constexpr float outline_width = 2.5F;
  Plane<Edge> edges(silhouette.image.width, silhouette.image.height);
  for (int y = 0; y < edges.height; ++y) {
    for (int x = 0; x < edges.width; ++x) {
      if (silhouette.depth.at(x, y) > outline_width) {
        edges.at(x, y) = edge_at(silhouette.image, x, y);
      }
    }
  }
  return edges;
}

float edge_across(const Plane<Edge>& edges, Vec2 point, Vec2 normal, float slack) {
  const int steps = static_cast<int>(slack);
  float best = 0;
  for (int step = -steps; step <= steps; ++step) {
    const Edge edge = value_at(edges, point + normal * step);
    const float alignment = dot(edge.normal, normal) * dot(edge.normal, normal);
    best = std::max(best, edge.strength * alignment * alignment);
  }
  return best;
}

}  // namespace pliant::planner
