#include "rigger/face/lift.hpp"

#include <algorithm>

#include "geometry/bounds.hpp"
#include "pixels/mask.hpp"
#include "pixels/paint.hpp"
#include "pixels/rect.hpp"
#include "pixels/smooth.hpp"
#include "rigger/face/claim.hpp"
#include "rigger/face/mending.hpp"
#include "rigger/face/rim.hpp"

namespace pliant::face {
namespace {

// In shares of the head's height.
struct Margins {
  float near = 0;  // as in Surroundings
  float far = 0;
  float most_torn = 0;  // as in Claim; a feature that is torn more stays where it is
};

constexpr std::array<Margins, 3> margins_of = {
    {{0.02F, 0.06F, 0.5F}, {0.012F, 0.04F, 0.18F}, {0.014F, 0.06F, 0.5F}}};

bool is_of(Shown part, FeatureKind kind) {
  if (kind == FeatureKind::eye) {
    return part == Shown::eye || part == Shown::iris;
  }
  return part == (kind == FeatureKind::brow ? Shown::brow : Shown::mouth);
}

bool is_skin_or_feature(Shown part) { return part == Shown::face || part >= Shown::brow; }

Lifted framed(const Sitting& sitting, const std::string& id, std::span<const Vec2> rim,
              float margin) {
  const Bounds bounds = bounds_of(rim);
  const int reach = static_cast<int>(margin) + 6;
  Lifted lifted = {id,
                   intersection(grown(enclosing(bounds), reach), whole(sitting.figure)),
                   {sitting.frame.across, sitting.frame.down(), middle_of(bounds)}};
  lifted.picture = cropped(sitting.figure, lifted.window);
  lifted.parts = cropped(sitting.plan.parts.pixels, lifted.window, Shown::face);
  return lifted;
}

// The feature's mask, as far as it lies at its landmarks.
Mask masked_at(const Lifted& lifted, FeatureKind kind, const Mask& shape, float near) {
  const Mask all = mask_where(lifted.parts, [=](Shown part) { return is_of(part, kind); });
  return intersection(islands_meeting(all, dilated(shape, 1.5F)), dilated(shape, 2.5F * near));
}

// The face's own outline is ink too.
Mask near_the_outline(const Sitting& sitting, const Lifted& lifted) {
  const Mask beyond = mask_like(lifted.parts, [&](int x, int y) {
    const Shown part = lifted.parts.at(x, y);
    return part < Shown::face || lifted.picture.at(x, y).a < 128;
  });
  return dilated(beyond, std::max(sitting.pen.width, 0.008F * sitting.frame.head) + 1);
}

// The middle lines of those that the plan is sure of.
Mask brow_lines(const Sitting& sitting, const Lifted& lifted) {
  std::vector<Segment> lines;
  for (const std::string brow : {"brow_left", "brow_right"}) {
    const std::vector<Vec2> line = rim_of(sitting, brow, FeatureKind::brow);
    if (!line.empty() &&
        sitting.plan.landmarks.at(brow + "_middle").confidence >= doubtful_confidence) {
      lines.insert(lines.end(), {{line[1], line[2]}, {line[2], line[3]}});
    }
  }
  return mask_like(lifted.picture, [&](int x, int y) {
    const Vec2 point = top_left(lifted.window) + pixel_centre(x, y);
    return std::ranges::any_of(lines,
                               [&](const Segment& line) { return distance(line, point) < 1; });
  });
}

// The same, but a doubtful brow that lies within `eye` is only the top of that, and is repainted
// so.
Mask brows_beside(const Sitting& sitting, Lifted& lifted, const Mask& eye) {
  const PartMap& parts = sitting.plan.parts;
  Mask lines = brow_lines(sitting, lifted);
  if (parts.pixels.empty() ||
      parts.confidence[static_cast<std::size_t>(Shown::brow)] >= doubtful_confidence ||
      2 * area(intersection(lines, eye)) <= area(islands_meeting(lines, eye))) {
    return lines;
  }
  for_each_inside(eye, [&](int x, int y) {
    Shown& part = lifted.parts.at(x, y);
    part = part == Shown::brow ? Shown::eye : part;
  });
  return difference(lines, islands_meeting(lines, eye));
}

void paint_skin(const Sitting& sitting, const Mask& skin, Lifted& lifted) {
  const Mask around = difference(skin, lifted.hole);
  const Plane<Rgb> ground =
      filled_in(converted(lifted.picture, to_rgb), area(around) > 0 ? around : skin, 6);
  lifted.flat = lifted.picture;
  for_each_inside(lifted.hole, [&](int x, int y) {
    const Rgba drawn = sitting.references.flat.at_or(lifted.window.x + x, lifted.window.y + y);
    lifted.flat.at(x, y) =
        to_rgba(drawn.a >= 250 ? to_rgb(drawn) : ground.at(x, y), lifted.picture.at(x, y).a);
  });
  // The edge that this lays bare on a neighbour would have steps.
  const Plane<Rgb> soft = softened(converted(lifted.flat, to_rgb));
  const Mask rim = difference(lifted.hole, eroded(lifted.hole, 1.5F));
  const Mask inside = eroded(alpha_mask(lifted.picture, 250), 1.5F);
  for_each_inside(sitting.references.flat.empty() ? intersection(rim, inside) : Mask(),
                  [&](int x, int y) {
                    lifted.flat.at(x, y) = to_rgba(soft.at(x, y), lifted.picture.at(x, y).a);
                  });
}

// Where the feature was cut from other ink, it repeats a pixel of that, or filtering would show
// the skin between them.
void overlap_neighbours(const Mask& foreign, Lifted& lifted) {
  const Mask solid = intersection(lifted.ink, alpha_mask(lifted.art, 128));
  const Mask touching =
      intersection(intersection(foreign, dilated(solid, 1)), alpha_mask(lifted.picture, 255));
  for_each_inside(
      united(touching, intersection(lifted.hole, dilated(touching, 1))),
      [&](int x, int y) { lifted.art.at(x, y) = to_rgba(to_rgb(lifted.picture.at(x, y))); });
}

Mask taken_within(const Lifted& lifted, std::span<const Lifted> taken) {
  Mask all(lifted.window.width, lifted.window.height);
  for (const Lifted& other : taken) {
    Mask one(all.width, all.height);
    paste(other.hole, one, other.window.x - lifted.window.x, other.window.y - lifted.window.y);
    all = united(all, one);
  }
  return all;
}

// Where the plan is in doubt, a clean outline is the only sign that this is a feature at all.
float most_torn_for(const Plan& plan, const std::string& id, const Margins& margins) {
  const auto middle = plan.landmarks.find(id);
  if (middle != plan.landmarks.end() && middle->second.confidence < doubtful_confidence) {
    return 0.1F;
  }
  return std::min(plan.parts.pixels.empty() ? 0.2F : 1, margins.most_torn);
}

}  // namespace

Vec2 Lifted::place_of(int x, int y) const {
  const Vec2 offset = pixel_centre(window.x + x, window.y + y) - to_picture.origin;
  return {dot(offset, to_picture.x_axis), dot(offset, to_picture.y_axis)};
}

Vec2 Lifted::in_window(Vec2 place) const { return to_picture * place - top_left(window); }

Band Lifted::hull(const Mask& pixels) const {
  return hull_of(values_inside(pixels, [&](int x, int y) { return place_of(x, y); }));
}

Mask Lifted::pixels_in(const Band& band, float margin) const {
  return mask_like(picture, [&](int x, int y) { return band.holds(place_of(x, y), margin); });
}

Image matte_of(const Lifted& lifted, const Image& seen, const Mask& region) {
  constexpr float least_contrast = 30;
  const Plane<float> contrast = plane_of(seen.width, seen.height, [&](int x, int y) {
    return distance(to_rgb(seen.at(x, y)), to_rgb(lifted.flat.at(x, y)));
  });
  Image art(seen.width, seen.height);
  for_each_inside(region, [&](int x, int y) {
    float strongest = least_contrast;
    for (const auto [dx, dy] : {std::array{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
      strongest = std::max(strongest, 0.9F * contrast.at_or(x + dx, y + dy));
    }
    art.at(x, y) =
        unmixed(to_rgb(seen.at(x, y)), to_rgb(lifted.flat.at(x, y)), contrast.at(x, y) / strongest);
  });
  return art;
}

Rgb darkest_of(const Image& image, const Mask& pixels, float share) {
  std::vector<Rgb> colours =
      values_inside(pixels, [&](int x, int y) { return to_rgb(image.at(x, y)); });
  std::ranges::stable_sort(colours, {}, [](Rgb colour) { return luma(colour); });
  colours.resize(static_cast<std::size_t>(std::ceil(share * static_cast<float>(colours.size()))));
  Rgb mean;
  for (const Rgb colour : colours) {
    mean += colour / static_cast<float>(colours.size());
  }
  return mean;
}

std::optional<Vec2> landmark_of(const Sitting& sitting, const Lifted& lifted,
                                const std::string& suffix) {
  const std::optional<Vec2> point = point_of(sitting, lifted.id, suffix);
  return point ? std::optional(inverse(lifted.to_picture) * *point) : std::nullopt;
}

std::optional<Lifted> lift(const Sitting& sitting, const std::string& id, FeatureKind kind,
                           std::span<const Lifted> taken) {
  const float head = sitting.frame.head;
  const Margins& margins = margins_of[static_cast<int>(kind)];
  const float near = std::max(margins.near * head, 2.0F);
  const float far = std::max(margins.far * head, 2 * near);
  std::vector<Vec2> rim = rim_of(sitting, id, kind);
  Lifted lifted = framed(sitting, id, rim, far + 0.06F * head);
  if (lifted.window.empty()) {
    return std::nullopt;
  }
  std::ranges::transform(rim, rim.begin(),
                         [&](Vec2 point) { return inverse(lifted.to_picture) * point; });
  const Mask shape = lifted.pixels_in(hull_of(rim));
  if (sitting.plan.parts.pixels.empty()) {
    for_each_inside(inverted(dilated(shape, 2 * near)), [&](int x, int y) {
      lifted.parts.at(x, y) =
          looks_like_skin(sitting, lifted.picture.at(x, y)) ? Shown::face : Shown::front_hair;
    });
  }
  const Mask masked = masked_at(lifted, kind, shape, near);
  lifted.covered = mask_where(lifted.parts, [](Shown part) { return !is_skin_or_feature(part); });
  const Mask glasses = mask_where(lifted.parts, [](Shown part) { return part == Shown::glasses; });
  const Mask brows = kind == FeatureKind::eye ? brows_beside(sitting, lifted, dilated(shape, near))
                                              : Mask(shape.width, shape.height);
  const Mask others = united(brows, mask_where(lifted.parts, [=](Shown part) {
                               return part >= Shown::brow && !is_of(part, kind);
                             }));
  const Mask barred = united(united(taken_within(lifted, taken),
                                    difference(united(others, glasses), eroded(shape, near / 2))),
                             inverted(alpha_mask(lifted.picture, 250)));
  const Mask seed = difference(united(masked, shape), barred);
  const Mask core =
      difference(united(eroded(masked, kind == FeatureKind::eye ? 0.45F * near + 0.5F : 1),
                        difference(eroded(shape, near), lifted.covered)),
                 barred);
  const Mask sure =
      4 * area(core) > area(masked) ? core : difference(area(masked) > 0 ? masked : seed, barred);
  const Mask rivals = difference(united(lifted.covered, near_the_outline(sitting, lifted)), masked);
  const std::optional<Claim> claim = claim_pixels(
      {lifted.picture, seed, sure, rivals, barred, intersection(brows, barred), near, far, head});
  if (!claim || claim->torn > most_torn_for(sitting.plan, id, margins)) {
    return std::nullopt;
  }

  lifted.ink = claim->ink;
  lifted.ground = claim->ground;
  lifted.torn = claim->torn;
  const Mask within = intersection(seed, lifted.pixels_in(lifted.hull(lifted.ink), near / 2));
  const Mask own = with_holes_filled(united(lifted.ink, within), area(seed));
  lifted.hole = difference(dilated(own, 1.5F + 0.004F * head),
                           united(difference(barred, dilated(lifted.ink, 1.5F)),
                                  difference(claim->foreign, eroded(own, near / 2))));
  lifted.hole = intersection(lifted.hole, alpha_mask(lifted.picture, 250));
  lifted.covered = difference(lifted.covered, lifted.hole);
  paint_skin(sitting, claim->skin, lifted);
  if (kind == FeatureKind::eye && sitting.references.flat.empty()) {
    mend_lines(sitting, lifted);
  } else if (kind == FeatureKind::brow && sitting.is_layered && sitting.references.flat.empty()) {
    mend_fringe(sitting, lifted);
  }
  lifted.art = matte_of(lifted, lifted.picture, lifted.hole);
  if (lifted.on_fringe.empty()) {
    overlap_neighbours(claim->foreign, lifted);
  }
  return lifted;
}

}  // namespace pliant::face
