// A cut can only lie on a side of the figure's bounding box. There it differs from an edge that was
// drawn in three ways: it ends in corners instead of curving away, no outline or sole runs along
// it, and the drawing's own lines run into it.
#include "rigger/cuts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "pixels/colour.hpp"
#include "pixels/mask.hpp"

namespace pliant {
namespace {

constexpr int solid_alpha = 128;
constexpr int visible_alpha = 16;

// Rows, counted inwards from the outermost solid one, which antialiasing may have left ragged.
constexpr int shape_depth = 1;
constexpr int colour_depth = 2;

// Colours that differ by more than this in a channel are different paint.
constexpr int paint_step = 20;

constexpr int small_sprite = 400;  // pixels along the longer side

// Shares of the figure's longer side.
constexpr float shortest_cut = 0.03F;
constexpr float least_cut_on_a_side = 0.13F;   // less is a clipped fingertip
constexpr float wider_than_two_soles = 0.17F;  // of a figure of usual build
constexpr float wider_than_a_sole = 0.28F;     // of any figure
constexpr float thickest_outline = 0.025F;
constexpr float tallest_shoe = 0.12F;
constexpr float longest_fade = 0.04F;

enum class Side { bottom, top, left, right };

// The figure as seen from one side of its box: `along` that side and `depth` pixels inwards.
struct SideView {
  const Image& figure;
  Rect box;
  Side side;

  bool is_horizontal() const { return side == Side::bottom || side == Side::top; }
  int length() const { return is_horizontal() ? box.width : box.height; }
  int pixels(float share) const {
    return static_cast<int>(share * std::max(box.width, box.height));
  }

  // The corner between pixels at which (along, depth) starts.
  std::array<int, 2> corner(int along, int depth) const {
    if (is_horizontal()) {
      return {box.x + along, side == Side::top ? box.y + depth : box.bottom() - depth};
    }
    return {side == Side::left ? box.x + depth : box.right() - depth, box.y + along};
  }

  Rgba at(int along, int depth) const {
    const auto [x, y] = corner(along, depth);
    return figure.at_or(side == Side::right ? x - 1 : x, side == Side::bottom ? y - 1 : y);
  }

  bool is_solid(int along, int depth) const { return at(along, depth).a >= solid_alpha; }

  bool is_at_canvas_edge() const {
    const auto [x, y] = corner(0, 0);
    return is_horizontal() ? y == 0 || y == figure.height : x == 0 || x == figure.width;
  }
};

struct Stretch {
  int from = 0;
  int to = 0;

  int length() const { return to - from; }
};

std::vector<Stretch> solid_stretches(const SideView& view) {
  std::vector<Stretch> stretches;
  for (int along = 0; along < view.length(); ++along) {
    if (!view.is_solid(along, shape_depth)) {
      continue;
    }
    if (stretches.empty() || stretches.back().to != along) {
      stretches.push_back({along, along});
    }
    ++stretches.back().to;
  }
  return stretches;
}

// A curve that only grazes the side is much wider a few pixels further in.
bool ends_in_corners(const SideView& view, Stretch stretch) {
  const int depth = shape_depth + std::max(6, view.pixels(0.008F));
  const auto widening = [&](int start, int step) {
    int along = start;
    while (view.is_solid(along, depth) && !view.is_solid(along, shape_depth)) {
      along += step;
    }
    return std::abs(along - start);
  };
  return 4 * (widening(stretch.from - 1, -1) + widening(stretch.to, 1)) < stretch.length();
}

// How many pixels of the stretch differ from the one in its middle.
int count_other_paint(const SideView& view, Stretch stretch) {
  const Rgba middle = view.at((stretch.from + stretch.to) / 2, colour_depth);
  int count = 0;
  for (int along = stretch.from; along < stretch.to; ++along) {
    const Rgba pixel = view.at(along, colour_depth);
    count += pixel.a >= solid_alpha && channel_difference(pixel, middle) > paint_step ? 1 : 0;
  }
  return count;
}

// Whether the paint along the stretch gives way to another, or to nothing, within `reach`. Most of
// it is enough, since the outlines at its ends run on inwards.
bool is_band(const SideView& view, Stretch stretch, int reach) {
  int ending = 0;
  for (int along = stretch.from; along < stretch.to; ++along) {
    const Rgba outer = view.at(along, colour_depth);
    for (int depth = colour_depth + 1; depth <= reach; ++depth) {
      const Rgba inner = view.at(along, depth);
      if (inner.a < solid_alpha || channel_difference(inner, outer) > paint_step) {
        ++ending;
        break;
      }
    }
  }
  return 3 * ending > 2 * stretch.length();
}

// An outline thinner than `colour_depth`: the rim is much darker than what lies just inside it.
bool has_thin_outline(const SideView& view, Stretch stretch) {
  constexpr int darker = 48;
  int outlined = 0;
  for (int along = stretch.from; along < stretch.to; ++along) {
    const float rim = std::min(luma(view.at(along, 0)), luma(view.at(along, 1)));
    outlined += luma(view.at(along, colour_depth + 1)) - rim > darker ? 1 : 0;
  }
  return 4 * outlined > 3 * stretch.length();
}

// Whether a line runs into each end of the stretch without going on along it.
bool has_open_outline(const SideView& view, Stretch stretch) {
  const float middle = luma(view.at((stretch.from + stretch.to) / 2, colour_depth));
  const auto has_line = [&](int start, int step) {
    for (int i = 0; i <= stretch.length() / 10; ++i) {
      const Rgba pixel = view.at(start + i * step, colour_depth);
      if (pixel.a >= solid_alpha && middle - luma(pixel) > paint_step) {
        return true;
      }
    }
    return false;
  };
  return has_line(stretch.from, 1) && has_line(stretch.to - 1, -1);
}

// Longer than where a circle as large as the whole figure would touch the canvas's edge. A hem or a
// scarf that crosses the edge at a slant has no corners, but it is this long.
bool is_more_than_a_graze(const SideView& view, Stretch stretch) {
  return view.is_at_canvas_edge() && stretch.length() > 3.5F * std::sqrt(view.pixels(1));
}

enum class Look {
  drawn,    // curved, outlined or soled
  plain,    // flat colour, which tells nothing
  severed,  // lines and shading run into it
};

Look look_of(const SideView& view, Stretch stretch) {
  const bool is_short = stretch.length() < std::max(6, view.pixels(shortest_cut));
  const bool is_curve = !ends_in_corners(view, stretch) && !is_more_than_a_graze(view, stretch);
  if (is_short || is_curve || has_thin_outline(view, stretch)) {
    return Look::drawn;
  }
  const int other_paint = count_other_paint(view, stretch);
  const bool may_be_sole = view.side == Side::bottom && !has_open_outline(view, stretch) &&
                           stretch.length() < view.pixels(wider_than_a_sole);
  const int reach = may_be_sole ? std::min(stretch.length(), view.pixels(tallest_shoe))
                                : view.pixels(thickest_outline);
  const bool is_even = 12 * other_paint < stretch.length();
  if (is_even && is_band(view, stretch, std::max(reach, 6))) {
    return Look::drawn;
  }
  // The straight side of a figure without outlines passes several colours too.
  const bool shows_lines =
      view.side == Side::bottom ? other_paint > 0 : has_open_outline(view, stretch);
  return shows_lines ? Look::severed : Look::plain;
}

// A crop goes through everything on its side, so the stretches vote by their lengths.
bool is_cut(const SideView& view, const std::vector<Stretch>& stretches, bool plain_is_cut) {
  int votes = 0;
  int total = 0;
  for (const Stretch stretch : stretches) {
    const Look look = look_of(view, stretch);
    const bool is_torso =
        view.side == Side::bottom && stretch.length() >= view.pixels(wider_than_a_sole);
    const bool cut = look == Look::severed || (look == Look::plain && (plain_is_cut || is_torso));
    votes += cut ? 2 * stretch.length() : -stretch.length();
    total += stretch.length();
  }
  float least = least_cut_on_a_side;
  if (view.side == Side::bottom) {
    // Two thin legs can be cut too, but on a small sprite any sole is blurred enough to look so.
    least = view.pixels(1) < small_sprite ? wider_than_two_soles : 2 * shortest_cut;
  }
  return votes > 0 && total >= view.pixels(least);
}

// The depth, zero or less, at which antialiasing or a short fade beyond the stretch ends.
int visible_end(const SideView& view, Stretch stretch) {
  const int middle = (stretch.from + stretch.to) / 2;
  for (int depth = 0; depth >= -std::max(2, view.pixels(longest_fade)); --depth) {
    if (view.at(middle, depth - 1).a < visible_alpha) {
      return depth;
    }
  }
  return 0;
}

Segment to_segment(const SideView& view, Stretch stretch) {
  const int depth = visible_end(view, stretch);
  const auto point = [&](int along) {
    const auto [x, y] = view.corner(along, depth);
    return Vec2{static_cast<float>(x), static_cast<float>(y)};
  };
  return {point(stretch.from), point(stretch.to)};
}

}  // namespace

std::vector<Segment> find_cuts(const Image& figure) {
  const Rect box = extent(alpha_mask(figure, solid_alpha));
  const bool is_trimmed = box.width == figure.width && box.height == figure.height;
  std::vector<Segment> cuts;
  for (const Side side : {Side::bottom, Side::top, Side::left, Side::right}) {
    const SideView view = {figure, box, side};
    const std::vector<Stretch> stretches = solid_stretches(view);
    // Flat colour at the canvas's edge is a cut if the canvas wasn't just trimmed to the figure.
    // Heads and arms, which are often blocks, also need the figure to be cut somewhere else.
    const bool plain_is_cut =
        view.is_at_canvas_edge() && (side == Side::bottom ? !is_trimmed : !cuts.empty());
    if (is_cut(view, stretches, plain_is_cut)) {
      for (const Stretch stretch : stretches) {
        cuts.push_back(to_segment(view, stretch));
      }
    }
  }
  return cuts;
}

}  // namespace pliant
