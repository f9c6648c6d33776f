#include "edit/mesh/uv_reset.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "character/lookup.hpp"
#include "edit/mesh/art_map.hpp"
#include "edit/mesh/chosen.hpp"
#include "geometry/affine_fit.hpp"

namespace pliant::edit {
namespace {

// In the art's pixels.
constexpr float undisturbed_within = 0.1F;
constexpr float art_overhang = 4;

constexpr std::size_t placings_tried = 64;

// A geometry's vertices, and the pixels of one art that they show.
struct Pins {
  std::span<const Vec2> vertices;
  std::vector<Vec2> uvs;

  bool agrees(const Affine& to_art, std::size_t vertex) const {
    return distance(to_art * vertices[vertex], uvs[vertex]) <= undisturbed_within;
  }

  std::vector<std::uint32_t> agreeing_with(const Affine& to_art) const {
    std::vector<std::uint32_t> found;
    for (std::uint32_t vertex = 0; vertex < uvs.size(); ++vertex) {
      if (agrees(to_art, vertex)) {
        found.push_back(vertex);
      }
    }
    return found;
  }

  Affine fitted_to(std::span<const std::uint32_t> some) const {
    std::vector<Vec2> from;
    std::vector<Vec2> to;
    for (const std::uint32_t vertex : some) {
      from.push_back(vertices[vertex]);
      to.push_back(uvs[vertex]);
    }
    return fitted_affine(from, to);
  }

  std::vector<Vec2> placed_by(const Affine& to_art) const {
    std::vector<Vec2> placed = uvs;
    for (std::size_t vertex = 0; vertex < placed.size(); ++vertex) {
      if (!agrees(to_art, vertex)) {
        placed[vertex] = tidy_point(to_art * vertices[vertex]);
      }
    }
    return placed;
  }
};

// 0 for a matrix that only moves, turns, mirrors and scales evenly, and 1 for one that flattens.
float distortion_of(const Affine& m) {
  const float size = dot(m.x_axis, m.x_axis) + dot(m.y_axis, m.y_axis);
  return size > 0 ? 1 - 2 * std::abs(cross(m.x_axis, m.y_axis)) / size : 1;
}

// The one that most vertices agree on, since they weren't dragged. Any three agree on something,
// so in a mesh of four it is the least distorted.
Affine commonest_placing(const Pins& pins, const std::vector<Triangle>& triangles) {
  Affine best = fitted_affine(pins.vertices, pins.uvs);
  const auto merit_of = [&](const Affine& to_art) {
    return std::pair(pins.agreeing_with(to_art).size(), -distortion_of(to_art));
  };
  auto best_merit = merit_of(best);
  const auto consider = [&](const Triangle& three) {
    const std::vector<std::uint32_t> agreeing = pins.agreeing_with(pins.fitted_to(three));
    const Affine to_art = agreeing.empty() ? best : pins.fitted_to(agreeing);
    if (const auto merit = merit_of(to_art); merit > best_merit) {
      best_merit = merit;
      best = to_art;
    }
  };
  const auto count = static_cast<std::uint32_t>(pins.uvs.size());
  for (std::uint32_t i = 0; i < count; i += 1 + count / placings_tried) {
    consider({i, (i + count / 3) % count, (i + 2 * count / 3) % count});
  }
  for (std::size_t i = 0; i < triangles.size(); i += 1 + triangles.size() / placings_tried) {
    consider(triangles[i]);
  }
  return best;
}

bool fits_art(const Geometry& geometry, const std::vector<Vec2>& uvs, const Image& image) {
  const auto is_on_art = [&](Vec2 uv) {
    return std::min(uv.x, uv.y) >= -art_overhang &&
           uv.x <= static_cast<float>(image.width) + art_overhang &&
           uv.y <= static_cast<float>(image.height) + art_overhang;
  };
  return std::ranges::all_of(uvs, is_on_art) && covers_paint(geometry, uvs, image);
}

// From the canvas to the art's pixels.
Affine placing_of_art(const Pins& pins, const Geometry& geometry, const Art& art) {
  const Affine as_drawn = {.origin = -art.origin};
  const Affine commonest = commonest_placing(pins, geometry.triangles);
  const auto is_as_drawn = [&](const Triangle& triangle) {
    return std::ranges::all_of(triangle,
                               [&](auto vertex) { return pins.agrees(as_drawn, vertex); });
  };
  if (pins.agreeing_with(as_drawn).size() >= pins.agreeing_with(commonest).size() ||
      std::ranges::any_of(geometry.triangles, is_as_drawn)) {
    return as_drawn;
  }
  // All the UVs may have been dragged together, which looks like a move but for cutting off paint.
  const bool was_dragged = fits_art(geometry, pins.placed_by(as_drawn), art.image) &&
                           !fits_art(geometry, pins.placed_by(commonest), art.image);
  return was_dragged ? as_drawn : commonest;
}

}  // namespace

void reset_uvs(Character& character, const Geometry& geometry) {
  std::vector<Mesh*> meshes = meshes_on(character, geometry);
  std::erase_if(meshes, [](const Mesh* mesh) { return mesh->uvs.empty() || mesh->art.empty(); });
  bool all_lie_as_drawn = true;
  for (Mesh* mesh : meshes) {
    const Art& art = get_by_id(character.art, mesh->art, "art");
    const Pins pins = {geometry.vertices, mesh->uvs};
    const Affine to_art = placing_of_art(pins, geometry, art);
    mesh->uvs = pins.placed_by(to_art);
    const Pins now = {geometry.vertices, mesh->uvs};
    all_lie_as_drawn &= now.agreeing_with({.origin = -art.origin}).size() == now.uvs.size();
  }
  // It is all or none, since a mesh without UVs takes those of the one that it follows.
  if (all_lie_as_drawn) {
    std::ranges::for_each(meshes, [](Mesh* mesh) { mesh->uvs.clear(); });
  }
}

}  // namespace pliant::edit
