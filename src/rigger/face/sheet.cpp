#include "rigger/face/sheet.hpp"

#include "geometry/rounding.hpp"
#include "pixels/rect.hpp"

namespace pliant::face {

Sheet::Sheet(const Lifted& lifted, const std::string& id, const Image& art)
    : lifted_(&lifted), part_{{id}, {id}, {id, art, top_left(lifted.window)}} {}

void Sheet::add_vertex(Vec2 point, Half half) {
  points_.emplace_back(point, half);
  part_.geometry.vertices.push_back(rounded(lifted_->to_picture * point, 2));
}

Sheet& Sheet::add_strip(std::span<const float> columns, std::initializer_list<Curve> rows,
                        Half half) {
  const auto first = static_cast<std::uint32_t>(points_.size());
  const auto height = static_cast<std::uint32_t>(rows.size());
  for (const float x : columns) {
    for (const Curve& row : rows) {
      add_vertex({x, row(x)}, half);
    }
  }
  std::vector<Triangle>& triangles = part_.geometry.triangles;
  for (std::uint32_t column = 0; column + 1 < columns.size(); ++column) {
    for (std::uint32_t row = 0; row + 1 < height; ++row) {
      const std::uint32_t left = first + column * height + row;
      const std::uint32_t right = left + height;
      triangles.push_back({left, right, right + 1});
      triangles.push_back({left, right + 1, left + 1});
    }
  }
  return *this;
}

Sheet& Sheet::add_outline(std::span<const float> columns, const Band& band) {
  for (const float x : columns) {
    add_vertex({x, band.top(x)}, Half::upper);
  }
  for (std::size_t i = columns.size(); i-- > 0;) {
    add_vertex({columns[i], band.bottom(columns[i])}, Half::lower);
  }
  return *this;
}

Sheet& Sheet::add_cover(Half half) {
  constexpr float room = 2;
  Bounds drawn;
  for_each_inside(alpha_mask(part_.art.image, 1),
                  [&](int x, int y) { drawn.include(lifted_->place_of(x, y)); });
  if (drawn.empty()) {
    drawn.include({});
  }
  return add_strip(columns_across(drawn.min.x - room, drawn.max.x + room, 9),
                   {Curve{{{0, drawn.min.y - room}}}, Curve{{{0, drawn.max.y + room}}}}, half);
}

Sheet& Sheet::add_shape(const std::string& id, const Shaping& to, const Shaping& from) {
  Deform deform = {id};
  for (const auto& [point, half] : points_) {
    const Vec2 change = to(point, half) - (from ? from(point, half) : point);
    deform.offsets.push_back(rounded(transform_vector(lifted_->to_picture, change), 2));
  }
  if (std::ranges::any_of(deform.offsets, [](Vec2 offset) { return offset != Vec2{}; })) {
    part_.geometry.deforms.push_back(std::move(deform));
  }
  return *this;
}

Sheet& Sheet::clip_to(const std::string& mask) {
  part_.part.mask = mask;
  return *this;
}

Image stroke(const Lifted& lifted, const Curve& line, const std::function<float(float)>& width_at,
             Rgb colour) {
  return plane_of(lifted.window.width, lifted.window.height, [&](int x, int y) {
    const Vec2 place = lifted.place_of(x, y);
    float cover = 0;
    for (std::size_t i = 1; i < line.knots.size(); ++i) {
      const Vec2 nearest = nearest_point({line.knots[i - 1], line.knots[i]}, place);
      if (const float away = distance(nearest, place); away < lifted.window.height / 4.0F) {
        const float width = width_at(nearest.x);
        cover = std::max(cover, std::min({width / 2 + 0.5F - away, width, 1.0F}));
      }
    }
    return cover > 0 ? to_rgba(colour, to_byte(255 * cover)) : Rgba{};
  });
}

Curve shifted(Curve curve, float down) {
  for (Vec2& knot : curve.knots) {
    knot.y += down;
  }
  return curve;
}

Band enclosure_of(const Lifted& lifted, std::vector<float>& inner) {
  const Band hull = lifted.hull(united(lifted.hole, lifted.ink));
  const float left = std::min(hull.left(), inner.front()) - 1.5F;
  const float right = std::max(hull.right(), inner.back()) + 1.5F;
  const float first = inner.front();
  const float last = inner.back();
  inner.insert(inner.begin(), {left, (2 * left + first) / 3, (left + 2 * first) / 3});
  inner.insert(inner.end(), {(2 * last + right) / 3, (last + 2 * right) / 3, right});

  // Each knot clears the hull as far as its neighbours, and so the lines between them do.
  Band band;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    const float x = inner[i];
    const std::array beside = {inner[i > 0 ? i - 1 : i], x,
                               inner[std::min(i + 1, inner.size() - 1)]};
    band.top.knots.push_back(
        {x, std::min({hull.top(beside[0]), hull.top(x), hull.top(beside[2])}) - 2});
    band.bottom.knots.push_back(
        {x, std::max({hull.bottom(beside[0]), hull.bottom(x), hull.bottom(beside[2])}) + 2});
  }
  return band;
}

Image drawn_art(const Lifted& lifted, const Image& reference, float head) {
  constexpr int noticeable = 24;
  const Image seen = cropped(reference, lifted.window);
  const Mask changed = mask_like(seen, [&](int x, int y) {
    return seen.at(x, y).a >= 250 &&
           channel_difference(seen.at(x, y), lifted.picture.at(x, y)) > noticeable;
  });
  if (10 * area(intersection(changed, lifted.ink)) < area(lifted.ink)) {
    return {};
  }
  const Mask around = intersection(dilated(changed, 2), dilated(lifted.hole, 0.04F * head));
  const Mask region = united(lifted.hole, islands_meeting(around, lifted.hole));
  return matte_of(lifted, seen, intersection(region, alpha_mask(seen, 250)));
}

Feature feature_of(const Lifted& lifted, std::span<const Sheet> sheets) {
  const auto half = static_cast<float>(lifted.window.width);
  Feature feature = {lifted.id,
                     lifted.window,
                     lifted.hole,
                     {lifted.to_picture * Vec2{-half, 0}, lifted.to_picture * Vec2{half, 0}}};
  feature.on_fringe = lifted.on_fringe;
  for (const Sheet& sheet : sheets) {
    FacePart& part = feature.parts.emplace_back(sheet.part());
    if (part.art.image.empty()) {
      continue;
    }
    Bounds under;
    for (const Vec2 vertex : part.geometry.vertices) {
      under.include(vertex - part.art.origin);
    }
    const Rect used = enclosing(under);
    part.art.image = cropped(part.art.image, used);
    part.art.origin += top_left(used);
  }
  return feature;
}

}  // namespace pliant::face
