#include "raster/screen_triangle.hpp"

#include <cmath>
#include <optional>

namespace pliant {
namespace {

// In square pixels. Gradients across anything smaller are rounding noise.
constexpr double least_area = 1e-9;

// Rounding the mip level to these steps hides the last bits of log2, which differ between machines.
constexpr double level_steps = 64;

struct Corner {
  double x = 0;
  double y = 0;
  Vec2 uv;
  Rgba color;
};

using Corners = std::array<Corner, 3>;

// A triangle's corners in the view, from top to bottom.
std::optional<Corners> corners_of(const DrawList& list, std::span<const std::uint32_t> indices,
                                  const View& view) {
  const std::size_t vertex_count =
      std::min({list.positions.size(), list.uvs.size(), list.colors.size()});
  Corners corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const std::uint32_t vertex = indices[i];
    if (vertex >= vertex_count) {
      return std::nullopt;
    }
    Corner& corner = corners[i];
    corner.x = (static_cast<double>(list.positions[vertex].x) - view.origin.x) * view.scale.x;
    corner.y = (static_cast<double>(list.positions[vertex].y) - view.origin.y) * view.scale.y;
    corner.uv = list.uvs[vertex];
    corner.color = list.colors[vertex];
    if (!std::isfinite(corner.x + corner.y + corner.uv.x + corner.uv.y)) {
      return std::nullopt;
    }
  }
  for (const int i : {0, 1, 0}) {
    if (corners[i + 1].y < corners[i].y) {
      std::swap(corners[i], corners[i + 1]);
    }
  }
  return corners;
}

// Negative for one of the two windings.
double twice_area(const Corners& corners) {
  const auto& [a, b, c] = corners;
  return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

int first_line_from(double y, const View& view) {
  const double line = std::ceil(y * sample_count - 0.5);
  return static_cast<int>(std::clamp<double>(line, 0, view.height * sample_count));
}

Edge edge_between(const Corner& top, const Corner& bottom, const View& view) {
  const auto within_view = [&](double x) {
    return static_cast<float>(std::clamp<double>(x, 0, view.width));
  };
  return {.top_x = top.x,
          .top_y = top.y,
          .slope = bottom.y > top.y ? (bottom.x - top.x) / (bottom.y - top.y) : 0,
          .min_x = within_view(std::min(top.x, bottom.x)),
          .max_x = within_view(std::max(top.x, bottom.x))};
}

// The gradient that has `value_of(corner)` at each corner, and stays within those values.
template <typename ValueOf>
Gradient gradient_of(const Corners& corners, ValueOf value_of) {
  const auto& [a, b, c] = corners;
  const double at_a = value_of(a);
  const double at_b = value_of(b);
  const double at_c = value_of(c);
  if (at_a == at_b && at_a == at_c) {
    return {.at_origin = at_a, .min = narrowed(at_a), .max = narrowed(at_a)};
  }
  const double area = twice_area(corners);
  const double per_x = ((at_b - at_a) * (c.y - a.y) - (at_c - at_a) * (b.y - a.y)) / area;
  const double per_y = ((at_c - at_a) * (b.x - a.x) - (at_b - at_a) * (c.x - a.x)) / area;
  return {.at_origin = at_a - a.x * per_x - a.y * per_y,
          .per_x = per_x,
          .per_y = per_y,
          .min = narrowed(std::min({at_a, at_b, at_c})),
          .max = narrowed(std::max({at_a, at_b, at_c}))};
}

void choose_mipmaps(ScreenTriangle& triangle, const Image& page) {
  const auto squared_texels = [&](double u, double v) {
    return u * page.width * u * page.width + v * page.height * v * page.height;
  };
  const double step = std::max({squared_texels(triangle.u.per_x, triangle.v.per_x),
                                squared_texels(triangle.u.per_y, triangle.v.per_y), 1.0});
  const double exact = std::clamp<double>(std::log2(step) / 2 + mip_bias, 0, max_mip_level);
  const double level = std::round(exact * level_steps) / level_steps;
  triangle.level = static_cast<int>(level);
  triangle.coarse_share = static_cast<float>(level - triangle.level);
}

// A pixel on an edge is shaded at its centre, which may lie outside the triangle; if that is
// squashed thin, far across the atlas. Gutters hold over half a texel of the last mipmap, so
// sampling may pass the corners by as much of that as the filter doesn't take.
void allow_overshoot(ScreenTriangle& triangle, const Image& page) {
  const int coarsest = triangle.level + (triangle.coarse_share > 0 ? 1 : 0);
  const float texels = static_cast<float>((1 << max_mip_level) - (1 << coarsest)) / 2;
  triangle.u.min -= texels / page.width;
  triangle.u.max += texels / page.width;
  triangle.v.min -= texels / page.height;
  triangle.v.max += texels / page.height;
}

std::optional<ScreenTriangle> set_up(const Corners& corners, const Image& page, const View& view) {
  const auto& [top, middle, bottom] = corners;
  ScreenTriangle triangle = {.top_line = first_line_from(top.y, view),
                             .middle_line = first_line_from(middle.y, view),
                             .bottom_line = first_line_from(bottom.y, view),
                             .tall = edge_between(top, bottom, view),
                             .upper = edge_between(top, middle, view),
                             .lower = edge_between(middle, bottom, view)};
  const bool has_height = triangle.top_line < triangle.bottom_line;
  const bool has_width = std::min(triangle.upper.min_x, triangle.lower.min_x) <
                         std::max(triangle.upper.max_x, triangle.lower.max_x);
  if (!has_height || !has_width || std::abs(twice_area(corners)) < 2 * least_area) {
    return std::nullopt;
  }
  triangle.u = gradient_of(corners, [](const Corner& corner) { return corner.uv.x; });
  triangle.v = gradient_of(corners, [](const Corner& corner) { return corner.uv.y; });
  const auto tint_of = [&](std::uint8_t Rgba::* channel) {
    return gradient_of(corners,
                       [&](const Corner& corner) { return corner.color.*channel / (255.0 * 255); });
  };
  triangle.tint = {tint_of(&Rgba::r), tint_of(&Rgba::g), tint_of(&Rgba::b), tint_of(&Rgba::a)};
  choose_mipmaps(triangle, page);
  allow_overshoot(triangle, page);
  return triangle;
}

}  // namespace

std::span<const std::uint32_t> indices_of(const DrawList& list, const DrawCommand& command) {
  const std::size_t first = std::min<std::size_t>(command.first_index, list.indices.size());
  return list.indices.subspan(
      first, std::min<std::size_t>(command.index_count, list.indices.size() - first));
}

std::vector<ScreenTriangle> screen_triangles(const DrawList& list, std::span<const Image> pages,
                                             const View& view) {
  std::vector<ScreenTriangle> triangles;
  triangles.reserve(list.indices.size() / 3);
  for (const DrawCommand& command : list.commands) {
    if (command.page >= pages.size() || pages[command.page].empty()) {
      continue;
    }
    const std::span<const std::uint32_t> indices = indices_of(list, command);
    for (std::size_t first = 0; first + 3 <= indices.size(); first += 3) {
      const auto corners = corners_of(list, indices.subspan(first, 3), view);
      if (auto triangle = corners ? set_up(*corners, pages[command.page], view) : std::nullopt) {
        triangle->blend = command.blend;
        triangle->dark = command.dark;
        triangle->page = command.page;
        triangles.push_back(*triangle);
      }
    }
  }
  return triangles;
}

}  // namespace pliant
