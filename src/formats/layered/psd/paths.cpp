// Draws the Bézier paths of a vector mask.
#include <algorithm>
#include <cmath>

#include "formats/layered/psd/reading.hpp"
#include "pixels/rect.hpp"

namespace pliant::psd {
namespace {

enum class Combining { exclude, unite, subtract, intersect };

struct Knot {
  Vec2 before;
  Vec2 anchor;
  Vec2 after;
};

// Loops that are filled together, and then combined with the shapes before them.
struct Shape {
  Combining combining = Combining::unite;
  bool is_even_odd = true;
  std::vector<std::vector<Knot>> loops;
};

struct Path {
  bool starts_full = false;
  std::vector<Shape> shapes;
};

struct Edge {
  Vec2 from;
  Vec2 to;
};

// In fixed point, as a fraction of the canvas.
Vec2 read_path_point(Cursor& cursor, Rect canvas) {
  const double y = std::ldexp(cursor.i32(), -24) * canvas.height;
  const double x = std::ldexp(cursor.i32(), -24) * canvas.width;
  return {static_cast<float>(x), static_cast<float>(y)};
}

Path read_path(Cursor cursor, Rect canvas) {
  constexpr std::size_t entry_size = 26;
  Path path;
  while (cursor.size() >= entry_size) {
    Cursor entry = cursor.part(entry_size);
    const int kind = entry.u16();
    if (kind == 0 || kind == 3) {  // a loop begins, closed or open
      entry.skip(2);
      const int combining = entry.i16();
      if (combining >= 0 || path.shapes.empty()) {
        path.shapes.push_back(
            {combining < 0 ? Combining::unite : static_cast<Combining>(combining & 3),
             entry.u16() != 2});
      }
      path.shapes.back().loops.emplace_back();
    } else if (kind <= 5 && !path.shapes.empty()) {
      path.shapes.back().loops.back().push_back({read_path_point(entry, canvas),
                                                 read_path_point(entry, canvas),
                                                 read_path_point(entry, canvas)});
    } else if (kind == 8) {
      path.starts_full = entry.u16() != 0;
    }
  }
  if (!path.shapes.empty()) {
    const Combining first = path.shapes.front().combining;
    path.starts_full = first == Combining::subtract || first == Combining::intersect;
  }
  return path;
}

void add_curve(const Knot& from, const Knot& to, std::vector<Edge>& edges) {
  const float bend = length(from.after - from.anchor) + length(to.before - to.anchor);
  const int steps = 1 + static_cast<int>(std::min(3 * std::sqrt(bend), 200.0F));
  Vec2 last = from.anchor;
  for (int step = 1; step <= steps; ++step) {
    const float t = static_cast<float>(step) / steps;
    const float s = 1 - t;
    const Vec2 point = from.anchor * (s * s * s) + from.after * (3 * s * s * t) +
                       to.before * (3 * s * t * t) + to.anchor * (t * t * t);
    edges.push_back({last, point});
    last = point;
  }
}

std::vector<Edge> edges_of(const Shape& shape) {
  std::vector<Edge> edges;
  for (const std::vector<Knot>& loop : shape.loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      add_curve(loop[i], loop[(i + 1) % loop.size()], edges);
    }
  }
  return edges;
}

// Marks where the inside begins and ends on one line across a row, so that the running sum of
// `steps` is how much of each pixel is inside.
void add_line(std::span<const Edge> edges, float y, bool is_even_odd, int left,
              std::vector<float>& steps) {
  std::vector<std::pair<float, int>> crossings;
  for (const auto& [from, to] : edges) {
    if ((from.y <= y) != (to.y <= y)) {
      crossings.emplace_back(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y),
                             from.y < to.y ? 1 : -1);
    }
  }
  std::ranges::sort(crossings);
  const auto inside = [&](int turns) { return (is_even_odd ? turns % 2 : turns) != 0 ? 1 : 0; };
  int winding = 0;
  for (const auto& [x, turn] : crossings) {
    const int change = inside(winding + turn) - inside(winding);
    winding += turn;
    const float place = std::clamp(x - left, 0.0F, static_cast<float>(steps.size() - 2));
    const auto column = static_cast<std::size_t>(place);
    steps[column] += change * (column + 1 - place);
    steps[column + 1] += change * (place - column);
  }
}

float combined(Combining combining, float before, float shape) {
  switch (combining) {
    case Combining::exclude:
      return std::abs(before - shape);
    case Combining::unite:
      return std::min(before + shape * (1 - before), 1.0F);
    case Combining::subtract:
      return before * (1 - shape);
    default:
      return before * shape;
  }
}

void draw_shape(const Shape& shape, LayerMask& mask, Reading& reading) {
  constexpr int lines_a_row = 16;
  const std::vector<Edge> edges = edges_of(shape);
  reading.pixels.add(
      Rect{0, 0, mask.area.width + static_cast<int>(edges.size()), mask.area.height});
  for (int row = 0; row < mask.area.height; ++row) {
    const float top = mask.area.y + row;
    std::vector<Edge> near;
    std::ranges::copy_if(edges, std::back_inserter(near), [&](const Edge& edge) {
      return std::max(edge.from.y, edge.to.y) >= top && std::min(edge.from.y, edge.to.y) <= top + 1;
    });
    std::vector<float> steps(mask.area.width + 2);
    for (int line = 0; line < lines_a_row; ++line) {
      add_line(near, top + (line + 0.5F) / lines_a_row, shape.is_even_odd, mask.area.x, steps);
    }
    float inside = 0;
    for (int x = 0; x < mask.area.width; ++x) {
      inside += steps[x] / lines_a_row;
      std::uint8_t& value = mask.values.at(x, row);
      value = to_byte(255 * combined(shape.combining, value / 255.0F, inside));
    }
  }
  mask.outside = to_byte(255 * combined(shape.combining, mask.outside / 255.0F, 0));
}

Rect extent_of(const Path& path) {
  Bounds bounds;
  for (const Shape& shape : path.shapes) {
    for (const Edge& edge : edges_of(shape)) {
      bounds.include(edge.to);
    }
  }
  return enclosing(bounds);
}

}  // namespace

std::optional<Cursor> vector_mask_block(const Record& record) {
  return record.block(record.blocks.contains("vsms") ? "vsms" : "vmsk");
}

std::optional<LayerMask> read_vector_mask(const Record& record, Reading& reading) {
  std::optional<Cursor> block = vector_mask_block(record);
  if (!block) {
    return std::nullopt;
  }
  block->skip(4);
  const std::uint32_t flags = block->u32();
  const bool is_inverted = (flags & 1) != 0;
  const bool is_off = (flags & 4) != 0;
  const Path path = read_path(*block, reading.document.canvas);
  if (is_off || (path.shapes.empty() && path.starts_full != is_inverted)) {
    return std::nullopt;
  }
  LayerMask mask = {.area = intersection(extent_of(path), reading.document.canvas)};
  mask.outside = path.starts_full ? 255 : 0;
  mask.values = {mask.area.width, mask.area.height, mask.outside};
  for (const Shape& shape : path.shapes) {
    draw_shape(shape, mask, reading);
  }
  if (is_inverted) {
    for (std::uint8_t& value : mask.values.values) {
      value = 255 - value;
    }
    mask.outside = 255 - mask.outside;
  }
  return mask;
}

}  // namespace pliant::psd
