// A line was cut if it comes up to the hole, the picture has ink all the way across, and it goes on
// in about the same direction beyond.
#include "rigger/face/mending.hpp"

#include "pixels/inpaint.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"
#include "pixels/smooth.hpp"
#include "rigger/numbers.hpp"

namespace pliant::face {
namespace {

struct Linework {
  Mask lines;  // thin and dark, outside the hole
  Mask ink;    // what a line may run through
  const Mask& hole;
  float reach = 0;  // how far it must go on beyond the hole
  Vec2 across;      // the face
};

float share_along(const Mask& mask, Vec2 from, Vec2 to) {
  const int steps = std::max(static_cast<int>(distance(from, to)), 2);
  int hits = 0;
  for (int step = 0; step <= steps; ++step) {
    hits += value_at(mask, mix(from, to, static_cast<float>(step) / steps)) != 0 ? 1 : 0;
  }
  return static_cast<float>(hits) / static_cast<float>(steps + 1);
}

// How well a line goes on from `end`, give or take a slight bend.
float going_on(const Linework& work, Vec2 end, Vec2 way) {
  float best = 0;
  for (const float bend : {-0.3F, -0.15F, 0.0F, 0.15F, 0.3F}) {
    const Vec2 run = normalized(way + perpendicular(way) * bend) * work.reach;
    best = std::max(best, share_along(work.lines, end, end + run) - 0.1F * std::abs(bend));
  }
  return best;
}

// 0 if no line ran between them.
float fit_of(const Linework& work, const Segment& gap) {
  const Vec2 way = normalized(gap.to - gap.from);
  if (std::abs(dot(way, work.across)) > 0.8F) {
    return 0;  // what runs along the eye is its own lashes
  }
  const float inked = share_along(work.ink, gap.from, gap.to);
  if (inked < 0.85F || share_along(work.hole, gap.from, gap.to) < 0.6F) {
    return 0;
  }
  const float ends = std::min(going_on(work, gap.from, -way), going_on(work, gap.to, way));
  return ends > 0.85F ? inked + ends : 0;
}

// The best first, and no two from one end.
std::vector<Segment> find_gaps(const Linework& work, float longest, float spacing) {
  const std::vector<Vec2> ends =
      values_inside(intersection(work.lines, dilated(work.hole, 1.5F)), pixel_centre);
  constexpr std::size_t most_ends = 300;
  const std::size_t stride = 1 + ends.size() / most_ends;
  std::vector<std::pair<float, Segment>> fits;
  for (std::size_t i = 0; i < ends.size(); i += stride) {
    for (std::size_t j = i + stride; j < ends.size(); j += stride) {
      const float length = distance(ends[i], ends[j]);
      const float fit = length > 3 && length < longest ? fit_of(work, {ends[i], ends[j]}) : 0;
      if (fit > 0) {
        fits.emplace_back(fit, Segment{ends[i], ends[j]});
      }
    }
  }
  std::ranges::stable_sort(fits, std::greater(), &std::pair<float, Segment>::first);
  std::vector<Segment> gaps;
  for (const auto& [fit, gap] : fits) {
    const auto is_near = [&](const Segment& other) {
      return std::min(distance(other, gap.from), distance(other, gap.to)) < spacing;
    };
    if (std::ranges::none_of(gaps, is_near)) {
      gaps.push_back(gap);
    }
  }
  return gaps;
}

void draw_across(const Linework& work, const Segment& gap, Lifted& lifted) {
  const Vec2 run = normalized(gap.to - gap.from) * work.reach;
  const std::array<Segment, 2> stubs = {{{gap.from, gap.from - run}, {gap.to, gap.to + run}}};
  const Mask stub = mask_like(work.lines, [&](int x, int y) {
    const Vec2 point = pixel_centre(x, y);
    return work.lines.at(x, y) != 0 &&
           std::min(distance(stubs[0], point), distance(stubs[1], point)) < 0.3F * work.reach;
  });
  const Rgb colour = darkest_of(lifted.picture, stub, 0.5F);
  const float width = std::max(0.85F * static_cast<float>(area(stub)) / (2 * work.reach), 1.0F);
  for_each_inside(lifted.hole, [&](int x, int y) {
    const float cover = ramp(distance(gap, pixel_centre(x, y)), width / 2 + 0.5F, width / 2 - 0.5F);
    Rgba& pixel = lifted.flat.at(x, y);
    pixel = to_rgba(mix(to_rgb(pixel), colour, cover), pixel.a);
  });
}

}  // namespace

void mend_lines(const Sitting& sitting, Lifted& lifted) {
  const float head = sitting.frame.head;
  const Plane<float> light = converted(lifted.picture, [](Rgba pixel) { return luma(pixel); });
  // Lighter on both sides, which the edge of a mass of dark hair is not.
  const int beside = 2 + static_cast<int>(0.014F * head);
  const Mask dark = mask_like(light, [&](int x, int y) {
    const auto light_at = [&](int column) {
      return lifted.picture.at_or(column, y).a < 128 ? 255 : light.at(column, y);
    };
    return std::min(light_at(x - beside), light_at(x + beside)) > light_at(x) + 25;
  });
  const Linework work = {difference(dark, lifted.hole), dilated(united(dark, lifted.ink), 1),
                         lifted.hole, 0.045F * head + 2, sitting.frame.across};
  for (const Segment& gap : find_gaps(work, 0.3F * head, 0.025F * head + 1)) {
    draw_across(work, gap, lifted);
  }
}

void mend_fringe(const Sitting& sitting, Lifted& brow) {
  const int reach = 3 + static_cast<int>(0.03F * sitting.frame.head);
  const auto meets_fringe = [&](int x, int y, int step) {
    int gone = 0;
    while (gone < reach && brow.hole.at_or(x, y + gone * step) != 0) {
      ++gone;
    }
    return gone < reach && brow.parts.at_or(x, y + (gone + 1) * step) == Shown::front_hair;
  };
  const Mask crossing = mask_like(brow.hole, [&](int x, int y) {
    return brow.hole.at(x, y) != 0 && meets_fringe(x, y, -1) && meets_fringe(x, y, 1);
  });
  if (10 * area(crossing) < area(brow.hole)) {
    return;
  }
  // What is left of its soft edge would be taken for a line of the fringe.
  const Mask near = dilated(crossing, static_cast<float>(reach) / 2);
  brow.hole = united(brow.hole, intersection(intersection(dilated(brow.hole, 1.5F), near),
                                             alpha_mask(brow.picture, 250)));
  brow.on_fringe = intersection(near, brow.hole);
  const Plane<Paint> paint = inpainted(converted(brow.picture, to_paint), inverted(brow.hole),
                                       static_cast<float>(2 * reach), 2);
  for_each_inside(brow.on_fringe, [&](int x, int y) {
    brow.flat.at(x, y) = to_rgba(to_rgb(to_pixel(paint.at(x, y))), brow.picture.at(x, y).a);
  });
}

}  // namespace pliant::face
