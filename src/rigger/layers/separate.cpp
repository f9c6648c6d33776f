// No mask is exact, and an outline belongs to whatever is in front. So each layer is first given a
// band beyond its mask, the layers behind are painted in under that, and of the band it then keeps
// only what differs from them.
#include "rigger/layers/separate.hpp"

#include "pixels/inpaint.hpp"
#include "pixels/paths.hpp"
#include "pixels/smooth.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

// In cells: how far a layer repeats one of its own sheet that is in front, against cracks.
constexpr float underlap = 4;

struct Separation {
  const Image& picture;
  const Division& division;
  Plane<std::uint8_t> owners;  // with their bands
  Image drawn;                 // the layers so far

  int sheet_of(std::size_t stratum) const { return division.strata[stratum].sheet; }
  float in_cells(float pixels) const { return pixels / static_cast<float>(division.cell); }
};

Mask cells_of(const Separation& work, const Plane<std::uint8_t>& owners, std::size_t stratum) {
  return intersection(work.division.visible,
                      mask_where(owners, [=](std::size_t owner) { return owner == stratum; }));
}

void add_band(Separation& work, std::size_t stratum) {
  const float band = work.in_cells(work.division.slack);
  const Mask own = cells_of(work, work.division.owners, stratum);
  const Rect window = intersection(grown(extent(own), static_cast<int>(band) + 1), whole(own));
  // It doesn't reach across a gap.
  const Mask inner = cropped(own, window);
  const Mask around =
      intersection(difference(dilated(inner, band), inner), cropped(work.division.visible, window));
  const Mask rim = intersection(inner, dilated(around, 1.5F));
  const auto price = [&](int, int, int x, int y) {
    const int cell = work.division.cell;
    return work.picture.at((window.x + x) * cell, (window.y + y) * cell).a >= 128 ? 1 : band / 2;
  };
  const Plane<float> costs = cheapest_paths(free_within(rim), around, price);
  for_each_inside(mask_where(costs, [=](float cost) { return cost <= band; }), [&](int x, int y) {
    std::uint8_t& owner = work.owners.at(window.x + x, window.y + y);
    const bool is_behind = owner < stratum && work.sheet_of(owner) != work.sheet_of(stratum);
    if (is_behind && work.division.kept.at_or(window.x + x, window.y + y) == 0) {
      owner = static_cast<std::uint8_t>(stratum);
    }
  });
}

// One layer's part of the work. Its planes cover `window`, in cells.
struct Cutting {
  std::size_t stratum = 0;
  Rect window;
  Mask own;
  Plane<float> away;  // from its own cells
  Mask hidden;        // by layers in front
  Mask repeated;      // of those, the ones that it has as they are
  Mask edge;          // of its own, those where a layer behind may show through
};

Cutting plan_cutting(const Separation& work, std::size_t stratum) {
  const Mask everywhere = cells_of(work, work.owners, stratum);
  const float reach = std::max(work.in_cells(work.division.strata[stratum].reach), underlap);
  Cutting cut = {stratum, intersection(grown(extent(everywhere), static_cast<int>(reach) + 4),
                                       whole(everywhere))};
  cut.own = cropped(everywhere, cut.window);
  cut.away = distance_to(cut.own);
  const Mask visible = cropped(work.division.visible, cut.window);
  const Plane<std::uint8_t> owners = cropped(work.owners, cut.window);
  const Plane<std::uint8_t> masks = cropped(work.division.owners, cut.window);
  const auto is_of_sheet = [&](std::size_t other) {
    return work.sheet_of(other) == work.sheet_of(stratum);
  };
  cut.hidden = mask_like(
      owners, [&](int x, int y) { return visible.at(x, y) != 0 && owners.at(x, y) > stratum; });
  cut.repeated = mask_like(owners, [&](int x, int y) {
    const bool is_joined = is_of_sheet(owners.at(x, y)) && is_of_sheet(masks.at(x, y));
    return cut.hidden.at(x, y) != 0 && is_joined && cut.away.at(x, y) <= underlap;
  });
  const Mask behind = mask_like(masks, [&](int x, int y) {
    return visible.at(x, y) != 0 && masks.at(x, y) < stratum && !is_of_sheet(masks.at(x, y));
  });
  cut.edge = difference(intersection(cut.own, dilated(behind, 1.5F)),
                        cropped(work.division.kept, cut.window));
  return cut;
}

// A pixel is as opaque as it stands out from what is behind, next to the strongest one near it.
Rgba edge_pixel(const Separation& work, int x, int y) {
  constexpr float least_contrast = 40;
  const auto contrast_at = [&](int column, int row) {
    const Rgba behind = work.drawn.at_or(column, row);
    return behind.a < opaque_enough
               ? 0
               : distance(to_rgb(work.picture.at(column, row)), to_rgb(behind));
  };
  const Rgba seen = work.picture.at(x, y);
  if (work.drawn.at(x, y).a < opaque_enough) {
    return seen;
  }
  float strongest = least_contrast;
  for (int row = y - 1; row <= y + 1; ++row) {
    for (int column = x - 1; column <= x + 1; ++column) {
      strongest = std::max(strongest, 0.9F * contrast_at(column, row));
    }
  }
  return unmixed(to_rgb(seen), to_rgb(work.drawn.at(x, y)), contrast_at(x, y) / strongest);
}

Cel visible_part(const Separation& work, const Cutting& cut) {
  const int cell = work.division.cell;
  const Rect area = intersection(
      {cut.window.x * cell, cut.window.y * cell, cut.window.width * cell, cut.window.height * cell},
      whole(work.picture));
  const auto pixel_at = [&](int x, int y) {
    const Rgba seen = work.picture.at(area.x + x, area.y + y);
    const auto is_in = [&](const Mask& cells) { return cells.at(x / cell, y / cell) != 0; };
    if (is_in(cut.edge)) {
      return edge_pixel(work, area.x + x, area.y + y);
    }
    const bool is_drawn = is_in(cut.own) || (is_in(cut.repeated) && seen.a >= opaque_enough);
    return is_drawn && seen.a > 0 ? seen : Rgba{};
  };
  return {work.division.strata[cut.stratum].id, area, plane_of(area.width, area.height, pixel_at)};
}

Plane<Paint> in_cells(const Image& image, int cell, Rect window) {
  Plane<Paint> cells(window.width, window.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      cells.at(x / cell, y / cell) += to_paint(image.at(x, y)) / static_cast<float>(cell * cell);
    }
  }
  return cells;
}

// How far inside the edge each cell is where a smooth field passes a half; negative outside.
Plane<float> depth_within(const Plane<float>& field) {
  return plane_of(field.width, field.height, [&](int x, int y) {
    const Vec2 slope = {clamped_at(field, x + 1, y) - clamped_at(field, x - 1, y),
                        clamped_at(field, x, y + 1) - clamped_at(field, x, y - 1)};
    return (field.at(x, y) - 0.5F) / std::max(length(slope) / 2, 1e-3F);
  });
}

Plane<float> with_hollows_filled(const Mask& own, float radius, float margin) {
  const int room = static_cast<int>(radius + margin) + 2;
  const Mask bulk = cropped(dilated(eroded(own, margin), margin), grown(whole(own), room));
  const Mask filled =
      cropped(eroded(dilated(bulk, radius + margin), radius), {room, room, own.width, own.height});
  return blurred(as_coverage(filled), 2 + static_cast<int>(margin));
}

// Coloured outlines are a shade of what they enclose.
Rgb outline_colour(const Pen& pen, Rgb enclosed) {
  return luma(pen.colour) < 45 ? pen.colour : enclosed * 0.76F;
}

Plane<Paint> painted_in(const Separation& work, const Cutting& cut, const Cel& layer) {
  const Stratum& stratum = work.division.strata[cut.stratum];
  const float reach = work.in_cells(stratum.reach);
  const float least = work.in_cells(stratum.least_reach);
  const float pen = work.in_cells(work.division.pen.width);
  const Mask unknown = difference(cut.hidden, cut.repeated);
  Plane<Paint> paint = inpainted(in_cells(layer.image, work.division.cell, cut.window),
                                 inverted(unknown), reach, std::max(pen, reach / 30));
  const Plane<Rgb> colours = filled_in(
      converted(paint, [](Paint value) { return value.colour / std::max(value.alpha, 0.01F); }),
      mask_where(paint, [](Paint value) { return value.alpha > 0.2F; }));
  const Plane<float> inside = depth_within(
      stratum.hollows > 0 ? with_hollows_filled(cut.own, work.in_cells(stratum.hollows),
                                                work.in_cells(work.division.slack))
                          : softened(converted(paint, [](Paint value) { return value.alpha; })));
  // It keeps back from where it would be seen, or the least movement would show it there.
  const Plane<float> within = distance_to(inverted(united(cut.own, cut.hidden)));
  for_each_inside(unknown, [&](int x, int y) {
    const float away = cut.away.at(x, y);
    const float depth = std::min({std::max(inside.at(x, y), least - away), reach - away,
                                  within.at(x, y) - std::min(away / 4, reach / 8)});
    const float line = stratum.hollows > 0 && pen > 0 ? ramp(depth, pen + 0.5F, pen - 0.5F) : 0;
    const Rgb colour =
        mix(colours.at(x, y), outline_colour(work.division.pen, colours.at(x, y)), line);
    paint.at(x, y) = Paint{colour, 1} * ramp(depth, -0.5F, 0.5F);
  });
  return paint;
}

// Where two of the artist's own layers met, a hairline is often left a little transparent. With
// nothing behind it, that would open into a slit.
bool is_covered(const Image& picture, int x, int y) {
  constexpr int width = 3;
  const auto is_opaque = [&](int dx, int dy) {
    return picture.at_or(x + dx, y + dy).a >= opaque_enough;
  };
  const bool is_between = (is_opaque(-width, 0) && is_opaque(width, 0)) ||
                          (is_opaque(0, -width) && is_opaque(0, width));
  return is_opaque(0, 0) || (picture.at(x, y).a >= 160 && is_between);
}

void add_hidden_part(const Separation& work, const Cutting& cut, Cel& layer) {
  const Mask unknown = difference(cut.hidden, cut.repeated);
  if (work.division.strata[cut.stratum].reach == 0 || area(unknown) == 0) {
    return;
  }
  const int cell = work.division.cell;
  const Plane<Paint> paint = painted_in(work, cut, layer);
  for (int y = 0; y < layer.area.height; ++y) {
    for (int x = 0; x < layer.area.width; ++x) {
      if (unknown.at(x / cell, y / cell) != 0 &&
          is_covered(work.picture, layer.area.x + x, layer.area.y + y)) {
        layer.image.at(x, y) =
            to_pixel(interpolated(paint, pixel_centre(x, y) / static_cast<float>(cell)));
      }
    }
  }
}

}  // namespace

std::vector<Cel> separate(const Image& picture, const Division& division) {
  Separation work = {picture, division, division.owners, Image(picture.width, picture.height)};
  for (std::size_t stratum = 1; stratum < division.strata.size(); ++stratum) {
    add_band(work, stratum);
  }
  std::vector<Cel> layers;
  for (std::size_t stratum = 0; stratum < division.strata.size(); ++stratum) {
    const Cutting cut = plan_cutting(work, stratum);
    Cel layer = visible_part(work, cut);
    add_hidden_part(work, cut, layer);
    layers.push_back(trimmed(layer));
    const Rect area = layers.back().area;
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) {
        work.drawn.at(x, y) = over(layer.at(x, y), work.drawn.at(x, y));
      }
    }
  }
  return layers;
}

}  // namespace pliant
