// A mask only says roughly where a feature is. What the feature leaves behind shows as a ghost, and
// what it takes from its neighbours as a bite. So it competes with them for each pixel that stands
// out from the skin, and a pixel goes to whoever reaches it with the least change of colour.
#include "rigger/face/claim.hpp"

#include "pixels/paths.hpp"
#include "pixels/quantile.hpp"
#include "pixels/smooth.hpp"

namespace pliant::face {
namespace {

std::vector<float> values_in(const Plane<float>& plane, const Mask& pixels) {
  return values_inside(pixels, [&](int x, int y) { return plane.at(x, y); });
}

Mask at_most(const Plane<float>& plane, float limit) {
  return mask_where(plane, [=](float value) { return value <= limit; });
}

Plane<float> distances_between(const Plane<Rgb>& one, const Plane<Rgb>& other) {
  return plane_of(one.width, one.height,
                  [&](int x, int y) { return distance(one.at(x, y), other.at(x, y)); });
}

// Skin may be shaded or flushed, but it is even, and not nearly as dark as a line.
Mask find_skin(const Surroundings& around, const Plane<Rgb>& colours, const Plane<float>& away) {
  const Mask outside =
      difference(alpha_mask(around.picture, 250),
                 united(at_most(away, around.near / 2), united(around.rivals, around.barred)));
  const Plane<float> light = converted(colours, [](Rgb colour) { return luma(colour); });
  const Mask beside = intersection(outside, at_most(away, around.far));
  const float usual = quantile(values_in(light, area(beside) > 0 ? beside : outside), 0.65F);
  const Plane<float> roughness =
      distances_between(colours, blurred(colours, 1 + static_cast<int>(0.006F * around.head)));
  const Mask even =
      at_most(roughness, std::max(9.0F, quantile(values_in(roughness, outside), 0.5F)));
  const Mask plain = difference(intersection(outside, even), at_most(light, 0.6F * usual - 1));
  // A soft edge is even too, but only in a sliver.
  const Mask broad = eroded(plain, 1 + 0.003F * around.head);
  return 8 * area(broad) > area(plain) ? broad : plain;
}

// A stroke that touches nothing else is the feature's from end to end, whatever the masks say.
Mask lone_strokes(const Surroundings& around, const Mask& ink, const Plane<float>& away) {
  const Mask beyond = united(united(around.brows, inverted(alpha_mask(around.picture, 250))),
                             inverted(at_most(away, around.far + 0.04F * around.head)));
  const Mask lone = difference(islands_meeting(ink, around.sure), islands_meeting(ink, beyond));
  const Mask disputed = islands_meeting(lone, around.barred);
  return 6 * area(intersection(lone, around.barred)) < area(disputed) ? lone
                                                                      : difference(lone, disputed);
}

// Hair and brows have smooth outlines: a notch in one, of its own colour, was bitten out by
// mistake.
Mask bites_in(const Surroundings& around, const Plane<Rgb>& colours, const Mask& foreign) {
  const float radius = 0.1F * around.head;
  const Mask solid = dilated(eroded(foreign, 1.5F), 1.5F);
  const Mask notches =
      intersection(eroded(dilated(solid, radius), radius), dilated(solid, 1.2F * around.near));
  const Plane<float> unlike = distances_between(colours, filled_in(colours, eroded(foreign, 1.5F)));
  return islands_meeting(intersection(notches, at_most(unlike, 30)), foreign);
}

// What would be left floating right beside the feature.
Mask crumbs_beside(const Surroundings& around, const Mask& own, const Mask& foreign) {
  const Plane<float> away = distance_to(own);
  const Mask anchored = united(around.brows, inverted(at_most(away, 1.6F * around.near)));
  const Mask loose = difference(islands_meeting(foreign, at_most(away, 0.7F * around.near)),
                                islands_meeting(foreign, anchored));
  // What was broken off it and is far too small for a brow is none, whatever the plan says.
  const Islands broken = find_islands(islands_meeting(foreign, dilated(own, 1.5F)));
  const int most = static_cast<int>(std::min(0.4F * extent(own).width, 0.05F * around.head));
  return united(loose, mask_where(broken.labels, [&](int label) {
                  return label >= 0 && broken.list[label].extent.width < most &&
                         broken.list[label].extent.height < most;
                }));
}

Mask won_pixels(const Surroundings& around, const Plane<Rgb>& colours, const Plane<float>& contrast,
                const Mask& ink, const Plane<float>& away, float strongest) {
  const float per_colour = around.near / 90;
  // Beyond its mask a feature has only strokes; what is broad there is a shadow or somebody else's.
  const float stroke = 0.011F * around.head + 1;
  const Mask broad = dilated(eroded(difference(ink, around.seed), stroke), stroke);
  const auto change = [&](int x, int y, int column, int row) {
    return per_colour * std::max(distance(colours.at(x, y), colours.at(column, row)) - 6, 0.0F);
  };
  const auto own_price = [&](int x, int y, int column, int row) {
    if (around.seed.at(column, row) != 0) {
      return 0.3F + 0.5F * change(x, y, column, row);
    }
    const float faintness =
        std::clamp(0.6F * strongest / std::max(contrast.at(column, row), 1.0F), 1.0F, 3.0F);
    return faintness * (broad.at(column, row) != 0 ? 5.0F : 1.0F) + change(x, y, column, row);
  };
  const auto their_price = [&](int x, int y, int column, int row) {
    return (broad.at(column, row) != 0 ? 0.3F : 1.0F) + change(x, y, column, row);
  };
  const Mask passable = united(ink, around.seed);
  const Plane<float> own =
      cheapest_paths(free_within(around.sure), difference(passable, around.barred), own_price);
  // A rival's claim is the weaker the nearer it lies to the feature.
  const Plane<float> starts = plane_of(ink.width, ink.height, [&](int x, int y) {
    const bool is_rival = around.rivals.at(x, y) != 0 || away.at(x, y) > around.far;
    if (around.barred.at(x, y) != 0 || ink.at(x, y) == 0 || !is_rival) {
      return around.barred.at(x, y) != 0 && ink.at(x, y) != 0 ? 0 : unreached;
    }
    return 1.5F * std::max(around.near - away.at(x, y), 0.0F);
  });
  const Plane<float> theirs = cheapest_paths(starts, difference(ink, around.sure), their_price);
  return mask_like(ink, [&](int x, int y) {
    // A stray mark beside the feature goes with it; a stroke that nobody else claims, if it is
    // near.
    const bool is_speck = theirs.at(x, y) == unreached && away.at(x, y) < 0.8F * around.near;
    const float limit = theirs.at(x, y) == unreached ? 3 * around.far : 1.5F * around.far;
    return ink.at(x, y) != 0 && around.barred.at(x, y) == 0 &&
           (is_speck || own.at(x, y) < std::min(theirs.at(x, y), limit));
  });
}

}  // namespace

std::optional<Claim> claim_pixels(const Surroundings& around) {
  const Plane<Rgb> colours = converted(around.picture, to_rgb);
  const Plane<float> away = distance_to(around.seed);
  const Mask skin = find_skin(around, colours, away);
  if (area(skin) == 0 || area(around.seed) == 0) {
    return std::nullopt;
  }
  const Plane<Rgb> ground = filled_in(colours, skin, 2);
  const Plane<float> contrast = distances_between(colours, ground);
  const float strongest = quantile(values_in(contrast, at_most(away, around.near / 2)), 0.97F);
  const float least = std::clamp(0.22F * strongest, 12.0F, 42.0F);
  const Mask ink =
      united(inverted(at_most(contrast, least)), inverted(alpha_mask(around.picture, 250)));

  const Mask won = won_pixels(around, colours, contrast, ink, away, strongest);
  const Mask bites = bites_in(around, colours, difference(ink, won));
  Claim claim = {united(lone_strokes(around, ink, away), difference(won, bites))};
  // On crayon or grainy paper, faint ink joins everything to everything.
  const Mask bold = inverted(at_most(blurred(contrast, 1), 0.55F * strongest));
  Mask blots = lone_strokes(around, bold, away);
  const Mask own = united(claim.ink, blots);
  // So do the pale halos that sharpening leaves around lines.
  const Mask dark = mask_like(ink, [&](int x, int y) {
    return ink.at(x, y) != 0 && luma(colours.at(x, y)) < luma(ground.at(x, y));
  });
  blots = united(blots, crumbs_beside(around, own, difference(dark, own)));
  claim.ink = united(claim.ink, intersection(dilated(blots, 0.4F * around.near), ink));
  if (area(claim.ink) < 3) {
    return std::nullopt;
  }
  claim.ink = united(claim.ink, crumbs_beside(around, claim.ink, difference(ink, claim.ink)));
  claim.foreign = difference(ink, claim.ink);
  // A shadow that lies against the feature goes on under it.
  const Mask no_shadow = united(dilated(united(around.rivals, around.barred), 2),
                                inverted(at_most(contrast, 0.45F * strongest)));
  const Mask shaded = eroded(difference(claim.foreign, no_shadow), 0.008F * around.head + 1);
  claim.skin = united(united(skin, shaded),
                      difference(eroded(inverted(ink), 1.5F), dilated(around.seed, 1)));
  for_each_inside(around.seed, [&](int x, int y) { claim.ground += ground.at(x, y); });
  claim.ground = claim.ground / static_cast<float>(area(around.seed));
  const Mask whole = with_holes_filled(claim.ink, area(around.seed));
  const Mask rim = difference(dilated(whole, 1), whole);
  const Mask strong = inverted(at_most(contrast, 0.5F * strongest));
  const Mask cut = intersection(rim, strong);
  // Where the plan expects a neighbour, the cut is mostly along a true edge.
  const int unexpected = area(difference(cut, dilated(united(around.rivals, around.barred), 2)));
  claim.torn = (0.4F * area(cut) + 0.6F * unexpected) / std::max(area(rim), 1);
  return claim;
}

}  // namespace pliant::face
