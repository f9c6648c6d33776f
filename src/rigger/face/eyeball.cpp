#include "rigger/face/eyeball.hpp"

#include <functional>

#include "pixels/mask.hpp"
#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"
#include "pixels/smooth.hpp"
#include "rigger/numbers.hpp"

namespace pliant::face {
namespace {

float luma_quantile(const Image& image, const Mask& pixels, float share) {
  return quantile(values_inside(pixels, [&](int x, int y) { return luma(image.at(x, y)); }), share);
}

// The eye's light pixels beside and under its iris. Pale skin above the lashes is as light, but
// lies higher than the iris or apart from it.
Mask find_white(const Lifted& eye, const Mask& iris) {
  const Mask masked =
      mask_where(eye.parts, [](Shown it) { return it == Shown::eye || it == Shown::iris; });
  const Mask candidates = difference(intersection(masked, eye.hole), iris);
  const float lightest = luma_quantile(eye.picture, candidates, 0.92F);
  const float darkest = luma_quantile(eye.picture, eye.ink, 0.08F);
  if (lightest < darkest + 30) {
    return {iris.width, iris.height};
  }
  const Band around = eye.hull(iris);
  const float top = around.top(around.middle());
  const float height = around.height_at(around.middle());
  const Mask light = mask_like(iris, [&](int x, int y) {
    const Rgb colour = to_rgb(eye.picture.at(x, y));
    // A white that stands out from the skin may go on beyond the mask.
    const bool is_whiter =
        eye.hole.at(x, y) != 0 && iris.at(x, y) == 0 && luma(colour) > luma(eye.ground) + 14;
    return (candidates.at(x, y) != 0 || is_whiter) &&
           luma(colour) > darkest + 0.55F * (lightest - darkest) &&
           (eye.place_of(x, y).y > top - 0.15F * around.width() || is_whiter);
  });
  const Mask beside = mask_like(iris, [&](int x, int y) {
    const Vec2 place = eye.place_of(x, y);
    return place.y > top + 0.3F * height && around.holds(place, 1.5F + 0.15F * around.width());
  });
  return islands_meeting(light, beside);
}

// The mask's edge may lie anywhere in the dark ring around an iris. What the iris leaves behind of
// that would stay put when it looks aside.
Mask with_its_ring(const Lifted& eye, const Mask& iris, const Mask& white) {
  const Band hull = eye.hull(iris);
  const float top = hull.top(hull.middle());
  const float height = hull.height_at(hull.middle());
  const Mask near = dilated(iris, 1 + 0.09F * hull.width());
  const float darkest = luma_quantile(eye.picture, eye.ink, 0.08F);
  const float lightest = luma_quantile(eye.picture, white, 0.5F);
  const Mask ring = mask_like(iris, [&](int x, int y) {
    const float down = (eye.place_of(x, y).y - top) / height;
    const bool is_dark = luma(eye.picture.at(x, y)) < darkest + 0.55F * (lightest - darkest);
    return near.at(x, y) != 0 && eye.ink.at(x, y) != 0 && is_dark && down > 0.36F && down < 0.85F;
  });
  return eye.pixels_in(eye.hull(united(iris, islands_meeting(ring, dilated(iris, 1)))));
}

// `lower_lid` is how much of the eyeball's bottom belongs to the lid, at each x.
Band opening_within(const Band& eyeball, const std::function<float(float)>& lower_lid) {
  constexpr float corner = 0.75F;
  const std::vector<float> columns = columns_across(eyeball.left(), eyeball.right(), 13);
  const auto bottom = [&](float x) { return eyeball.bottom(x) - lower_lid(x); };
  Band opening = {curve_through(columns, eyeball.top), curve_through(columns, bottom)};
  const auto meeting = [&](float x) { return Vec2{x, eyeball.top(x) + eyeball.height_at(x) / 2}; };
  for (Curve* lid : {&opening.top, &opening.bottom}) {
    lid->knots.insert(lid->knots.begin(), meeting(eyeball.left() - corner));
    lid->knots.push_back(meeting(eyeball.right() + corner));
  }
  return opening;
}

Image paint_white(const Lifted& eye, const Mask& white, const Mask& under_iris, const Mask& open) {
  const float usual = luma_quantile(eye.picture, white, 0.5F);
  const Mask clear =
      intersection(difference(white, under_iris),
                   mask_where(eye.picture, [=](Rgba pixel) { return luma(pixel) > usual - 25; }));
  const Mask inner = eroded(clear, 1);
  const Mask known = 3 * area(inner) > area(clear) ? inner : (area(clear) > 0 ? clear : white);
  const Plane<Rgb> colours = filled_in(converted(eye.picture, to_rgb), known, 4);
  Image art(open.width, open.height);
  for_each_inside(dilated(open, 3), [&](int x, int y) {
    const bool is_hidden = under_iris.at(x, y) != 0;
    art.at(x, y) = to_rgba(is_hidden ? colours.at(x, y) : to_rgb(eye.picture.at(x, y)));
  });
  return art;
}

// How many pixels each one lies within an oval that is as wide as the iris, and at least as high.
Plane<float> depth_in_oval(const Lifted& eye, const Band& iris, Vec2 centre) {
  const Vec2 radii =
      Vec2{iris.width(), std::max(1.2F * iris.height_at(centre.x), iris.width())} / 2;
  return plane_of(eye.picture.width, eye.picture.height, [&](int x, int y) {
    const Vec2 offset = eye.place_of(x, y) - centre;
    return (1 - length(Vec2{offset.x / radii.x, offset.y / radii.y})) * radii.x;
  });
}

// Behind the lids it goes on as the oval.
Image paint_iris(const Lifted& eye, const Image& white, const Mask& iris, const Mask& under_iris,
                 const Mask& shown, const Plane<float>& oval) {
  Lifted on_white = eye;
  on_white.flat = white;
  Image art = matte_of(on_white, eye.picture, intersection(under_iris, shown));
  const Mask core = intersection(intersection(eroded(iris, 1), under_iris), shown);
  const Plane<Rgb> colours =
      filled_in(converted(eye.picture, to_rgb), area(core) > 0 ? core : iris, 2);
  for_each_inside(united(core, inverted(shown)), [&](int x, int y) {
    const float alpha = core.at(x, y) != 0 ? 1 : ramp(oval.at(x, y), 0, 1);
    art.at(x, y) = alpha > 0 ? to_rgba(colours.at(x, y), to_byte(255 * alpha)) : Rgba{};
  });
  return art;
}

void set_gaze(Eyeball& eyeball, const Band& hull, const Band& iris_hull) {
  const float height = hull.height_at(hull.middle());
  eyeball.iris_centre = {iris_hull.middle(), iris_hull.top(iris_hull.middle()) +
                                                 iris_hull.height_at(iris_hull.middle()) / 2};
  const auto travel = [&](float room) {
    return std::min(0.6F * std::max(room, 0.0F) + 0.03F * hull.width(), 0.2F * hull.width());
  };
  const float up = std::min(0.12F * height, 0.08F * hull.width());
  eyeball.gaze = {{-travel(iris_hull.left() - hull.left()), -up},
                  {travel(hull.right() - iris_hull.right()), up}};
}

// The opening takes in all of the white and the iris that the lashes let through.
std::optional<Eyeball> drawn_eyeball(const Lifted& eye) {
  const Mask iris = alpha_mask(eye.iris, 8);
  const Mask seen = difference(united(alpha_mask(eye.white, 8), iris), alpha_mask(eye.art, 250));
  if (area(seen) == 0) {
    return std::nullopt;
  }
  const Band hull = eye.hull(dilated(seen, 1 + 0.01F * static_cast<float>(extent(seen).width)));
  const Band iris_hull = area(iris) > 0 ? eye.hull(iris) : hull;
  Eyeball eyeball = {opening_within(hull, [](float) { return 0.0F; }), eye.white, eye.iris};
  set_gaze(eyeball, hull, iris_hull);
  return eyeball;
}

}  // namespace

std::optional<Eyeball> find_eyeball(const Sitting& sitting, const Lifted& eye) {
  if (!eye.white.empty()) {
    return drawn_eyeball(eye);
  }
  constexpr int fewest_pixels = 6;
  const Mask found = largest_island(dilated(
      intersection(eye.hole, mask_where(eye.parts, [](Shown it) { return it == Shown::iris; })),
      1));
  const Mask masked = intersection(eroded(found, 1), eye.hole);
  if (area(masked) < fewest_pixels) {
    return std::nullopt;
  }
  const Mask white = find_white(eye, eye.pixels_in(eye.hull(masked)));
  if (area(white) < fewest_pixels || 8 * area(white) < area(masked)) {
    return std::nullopt;
  }
  // A dot under an arc has only skin beside it, and nothing that tells it from the arc.
  const bool is_skin = distance(darkest_of(eye.picture, white, 1), eye.ground) < 30;
  if (is_skin &&
      luma_quantile(eye.picture, masked, 0.75F) < luma_quantile(eye.picture, eye.ink, 0.08F) + 8) {
    return std::nullopt;
  }
  // An iris that is only an outline would leave some of that behind.
  if (luma_quantile(eye.picture, masked, 0.5F) > luma_quantile(eye.picture, white, 0.5F) - 12) {
    return std::nullopt;
  }
  const Mask iris = with_its_ring(eye, masked, white);
  // It needs a little room on a side where no white shows, for its soft edge.
  const Mask wider = mask_like(
      iris, [&](int x, int y) { return (iris.at_or(x - 1, y) | iris.at_or(x + 1, y)) != 0; });
  const Band hull = eye.hull(united(united(white, iris), intersection(wider, eye.hole)));
  const Band iris_hull = eye.hull(iris);
  // The mask of an iris takes in the lower lid's line, which must stay with the lid.
  Eyeball eyeball = {opening_within(hull, [&](float x) {
    const float line = std::min(0.006F * sitting.frame.head + 0.4F, 0.12F * hull.height_at(x));
    return line * std::sqrt(arch(x, iris_hull.left() - 2, iris_hull.right() + 2));
  })};
  const Mask open = eye.pixels_in(eyeball.opening);

  set_gaze(eyeball, hull, iris_hull);
  eyeball.is_white_skin = is_skin;

  const Mask covered = sitting.is_layered ? eye.covered : Mask(open.width, open.height);
  const Plane<float> oval = depth_in_oval(eye, iris_hull, eyeball.iris_centre);
  // What is dark along the upper lid, beside the oval, is lashes.
  const Mask within_lids = eroded(open, 1 + 0.008F * sitting.frame.head);
  const Mask lashes = mask_like(open, [&](int x, int y) {
    return within_lids.at(x, y) == 0 && oval.at(x, y) < -1 &&
           eye.place_of(x, y).y < eyeball.iris_centre.y;
  });
  const Mask under_iris = united(difference(dilated(iris, 1.5F), lashes), covered);
  eyeball.white = paint_white(eye, white, intersection(under_iris, dilated(open, 3)), open);
  // A pixel on the opening's very edge shows a little of what is behind the lid.
  const Mask shown = difference(eye.pixels_in(eyeball.opening, 0.5F), covered);
  eyeball.iris = paint_iris(eye, eyeball.white, iris, under_iris, shown, oval);
  return eyeball;
}

}  // namespace pliant::face
