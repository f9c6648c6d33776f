// The darkest smooth path between the corners, by dynamic programming.
#include "rigger/face/lip_line.hpp"

#include "pixels/quantile.hpp"
#include "pixels/smooth.hpp"

namespace pliant::face {
namespace {

constexpr int path_columns = 17;
constexpr int path_rows = 65;

// How much darker than the skin, from 0 to 1.
Plane<float> darkness_of(const Lifted& mouth) {
  Plane<float> darkness(mouth.picture.width, mouth.picture.height);
  for_each_inside(mouth.hole, [&](int x, int y) {
    const Rgb seen = to_rgb(mouth.picture.at(x, y));
    const Rgb skin = to_rgb(mouth.flat.at(x, y));
    darkness.at(x, y) = std::max(luma(skin) - luma(seen), 0.2F * distance(seen, skin));
  });
  const float most = std::max(std::ranges::max(darkness.values), 1.0F);
  return converted(darkness, [=](float value) { return value / most; });
}

// The corners that the plan gives, moved out to the ends of the drawn line, or in.
std::pair<float, float> find_corners(const Sitting& sitting, const Lifted& mouth, const Band& ink) {
  const float head = sitting.frame.head;
  const float west = landmark_of(sitting, mouth, "_west").value_or(Vec2{ink.left(), 0}).x;
  const float east = landmark_of(sitting, mouth, "_east").value_or(Vec2{ink.right(), 0}).x;
  const float inset = std::min(0.04F * ink.width(), 0.008F * head);
  const float left = std::clamp(ink.left() + inset, west - 0.04F * head, west + 0.02F * head);
  const float right = std::clamp(ink.right() - inset, east - 0.02F * head, east + 0.04F * head);
  const float missing = std::max(0.045F * head - (right - left), 0.0F) / 2;
  return {left - missing, right + missing};
}

// A parabola through the plan's points.
Curve expected_line(const Sitting& sitting, const Lifted& mouth, const Band& ink,
                    std::span<const float> columns) {
  const auto point = [&](const char* suffix, float x) {
    return landmark_of(sitting, mouth, suffix).value_or(Vec2{x, ink.top(x) + ink.height_at(x) / 2});
  };
  const Curve chord = {{{columns.front(), point("_west", columns.front()).y},
                        {columns.back(), point("_east", columns.back()).y}}};
  const float sag = point("", ink.middle()).y - chord(ink.middle());
  return curve_through(
      columns, [&](float x) { return chord(x) + sag * arch(x, chord.left(), chord.right()); });
}

Curve darkest_path(const Lifted& mouth, const Plane<float>& darkness,
                   std::span<const float> columns, const Curve& expected, float reach) {
  const auto place_at = [&](int column, int row) {
    const float x = columns[column];
    return Vec2{x, expected(x) + reach * (2.0F * row / (path_rows - 1) - 1)};
  };
  Plane<float> cost(path_rows, path_columns);
  Plane<int> came_from(path_rows, path_columns);
  for (int column = 0; column < path_columns; ++column) {
    for (int row = 0; row < path_rows; ++row) {
      const Vec2 place = place_at(column, row);
      float best = column == 0 ? 0 : 1e9F;
      for (int before = 0; column > 0 && before < path_rows; ++before) {
        const Vec2 step = place - place_at(column - 1, before) -
                          Vec2{0, expected(columns[column]) - expected(columns[column - 1])};
        const float total =
            cost.at(before, column - 1) + 0.3F * (step.y / step.x) * (step.y / step.x);
        if (total < best) {
          best = total;
          came_from.at(row, column) = before;
        }
      }
      const float off_middle = std::abs(2.0F * row / (path_rows - 1) - 1);
      cost.at(row, column) =
          best + 0.3F * off_middle - interpolated(darkness, mouth.in_window(place));
    }
  }
  const std::span<const float> last = cost.row(path_columns - 1);
  auto row = static_cast<int>(std::ranges::min_element(last) - last.begin());
  Curve path = {std::vector<Vec2>(path_columns)};
  for (int column = path_columns - 1; column >= 0; --column) {
    path.knots[column] = place_at(column, row);
    row = came_from.at(row, column);
  }
  return path;
}

}  // namespace

LipLine find_lip_line(const Sitting& sitting, const Lifted& mouth) {
  const float head = sitting.frame.head;
  const Band ink = mouth.hull(mouth.ink);
  const auto [left, right] = find_corners(sitting, mouth, ink);
  const Plane<float> darkness = darkness_of(mouth);
  const std::vector<float> columns = columns_across(left, right, path_columns);
  const Curve expected = expected_line(sitting, mouth, ink, columns);
  Curve line = darkest_path(mouth, darkness, columns, expected,
                            std::max(0.025F * head, 0.12F * (right - left)));

  // A thick line is as dark all across, and parts in its middle.
  std::vector<float> widths;
  float drawn_share = 0;
  Mask on_line(darkness.width, darkness.height);
  for (Vec2& knot : line.knots) {
    const auto dark_at = [&](float down) {
      return interpolated(darkness, mouth.in_window(knot + Vec2{0, down}));
    };
    const auto edge = [&](float step) {
      float down = 0;
      while (std::abs(down) < 0.03F * head && dark_at(down + step) > 0.7F * dark_at(0) + 0.02F) {
        down += step;
      }
      return down;
    };
    const float top = edge(-0.25F);
    const float bottom = edge(0.25F);
    const Vec2 pixel = mouth.in_window(knot);
    if (on_line.contains(static_cast<int>(pixel.x), static_cast<int>(pixel.y))) {
      on_line.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y)) = 255;
    }
    drawn_share += dark_at(0) > 0.15F ? 1.0F / path_columns : 0;
    knot.y += (top + bottom) / 2;
    widths.push_back(bottom - top + 0.5F);
  }
  Rgb colour = darkest_of(mouth.picture, area(on_line) > 0 ? on_line : mouth.ink, 0.5F);
  colour = luma(colour) < 0.8F * luma(mouth.ground) ? colour : mix(colour, {60, 20, 20}, 0.3F);
  const float width = std::clamp(quantile(std::move(widths), 0.5F), 0.9F, 0.9F + 0.025F * head);
  return {smoothed(std::move(line), 2), colour, width, drawn_share};
}

}  // namespace pliant::face
