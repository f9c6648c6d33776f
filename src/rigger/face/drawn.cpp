#include "rigger/face/drawn.hpp"

#include "pixels/rect.hpp"
#include "rigger/face/kinds.hpp"

namespace pliant {
namespace face {
namespace {

Image laid_over(const Image& front, const Image& behind) {
  return plane_of(front.width, front.height,
                  [&](int x, int y) { return over(front.at(x, y), behind.at(x, y)); });
}

// As if it had been lifted off the skin.
Lifted as_lifted(const Sitting& sitting, const DrawnFeature& drawn) {
  const Rect open = united(drawn.art.area, united(drawn.white.area, drawn.iris.area));
  const int margin = 6 + static_cast<int>(0.1F * sitting.frame.head);
  const Rect window = grown(united(open, drawn.shut.area), margin);
  const Vec2 centre = middle_of(open);
  Lifted lifted = {drawn.id, window, {sitting.frame.across, sitting.frame.down(), centre}};
  lifted.art = drawn.art.within(window);
  const Image all =
      laid_over(lifted.art, laid_over(drawn.iris.within(window), drawn.white.within(window)));
  const Image paper(window.width, window.height, {255, 255, 255, 255});
  lifted.flat = laid_over(cropped(sitting.figure, window), paper);
  lifted.picture = laid_over(all, lifted.flat);
  lifted.parts = cropped(sitting.plan.parts.pixels, window, Shown::face);
  lifted.covered = Mask(window.width, window.height);
  lifted.hole = alpha_mask(all, 1);
  // A layer may have a patch of skin around its lines.
  constexpr int noticeable = 24;
  lifted.ink = mask_like(all, [&](int x, int y) {
    return channel_difference(lifted.picture.at(x, y), lifted.flat.at(x, y)) > noticeable;
  });
  lifted.ink = area(lifted.ink) > 0 ? lifted.ink : lifted.hole;
  // Where the face shows through an eye, it has no eyeball to take apart.
  if (10 * area(alpha_mask(all, 250)) < 7 * area(lifted.pixels_in(lifted.hull(lifted.ink)))) {
    std::ranges::replace(lifted.parts.values, Shown::iris, Shown::eye);
  }
  lifted.ground = darkest_of(lifted.flat, lifted.hole, 1);
  if (!drawn.shut.image.empty()) {
    lifted.shut = drawn.shut.within(window);
  }
  if (!drawn.white.image.empty()) {
    lifted.white = drawn.white.within(window);
    lifted.iris = drawn.iris.within(window);
  }
  return lifted;
}

// The plan's landmarks are of the mouth that shows, and this may be another.
Plan plan_for_mouth(const Plan& plan, const DrawnFeature& drawn, const Lifted& mouth) {
  Plan own = {.landmarks = plan.landmarks, .parts = plan.parts};
  const Band hull = mouth.hull(mouth.ink);
  const auto place = [&](const char* name, float x, float share) {
    own.landmarks[name] = {mouth.to_picture * Vec2{x, hull.top(x) + share * hull.height_at(x)}};
  };
  place("mouth", hull.middle(), 0.5F);
  place("mouth_west", hull.left(), 0.5F);
  place("mouth_east", hull.right(), 0.5F);
  place("mouth_north", hull.middle(), 0);
  place("mouth_south", hull.middle(), 1);
  own.landmarks.at("mouth").is_shut = !drawn.is_open.value_or(true);
  return own;
}

}  // namespace
}  // namespace face

Features make_drawn_features(const Image& skin, const Plan& plan, const FaceFrame& frame,
                             const Pen& pen, std::span<const DrawnFeature> drawn) {
  const References none;
  const face::Sitting sitting = {skin, plan, frame, pen, none, true};
  Features features;
  std::vector<face::Lifted> eyes;
  for (const DrawnFeature& each : drawn) {
    face::Lifted lifted = face::as_lifted(sitting, each);
    if (each.id.starts_with("eye")) {
      eyes.push_back(std::move(lifted));
    } else if (each.id.starts_with("brow")) {
      features.list.push_back(make_brow(sitting, lifted));
    } else {
      const Plan own = face::plan_for_mouth(plan, each, lifted);
      if (auto mouth = face::make_mouth({skin, own, frame, pen, none, true}, lifted)) {
        features.list.push_back(std::move(mouth->feature));
        features.mouth_rest = mouth->rest;
      }
    }
  }
  std::ranges::move(make_eyes(sitting, eyes), std::back_inserter(features.list));
  return features;
}

}  // namespace pliant
