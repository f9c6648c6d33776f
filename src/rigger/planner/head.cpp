// Tries every place and size for a head, and adds up what the outline and the colours say for it.
// Offsets and widths are in head heights, from the chin. A sign that hardly ever misleads weighs 3,
// and a mere tendency 0.5.
#include "rigger/planner/head.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "pixels/colour.hpp"
#include "pixels/rect.hpp"
#include "rigger/numbers.hpp"

namespace pliant::planner {
namespace {

constexpr float smallest_head = 0.08F * working_size;  // on a figure twelve heads tall
constexpr float size_step = 1.1F;
constexpr float place_step = 0.05F;  // in head heights

float ratio(float a, float b) { return a / std::max(b, 0.01F); }

struct Candidate {
  const Silhouette& silhouette;
  const Plane<Edge>& edges;
  Vec2 chin;
  float height;

  Vec2 place(Vec2 offset) const { return chin + offset * height; }
  Rgba colour(Vec2 offset) const { return value_at(silhouette.image, place(offset)); }
  Run run(float y) const { return value_at(silhouette.runs, place({0, y})); }
  float width(float y) const { return run(y).width() / height; }
};

// The mean of `measure` over the offsets and their mirror images.
template <typename Measure>
float mean_of_both_sides(std::span<const Vec2> offsets, Measure measure) {
  float sum = 0;
  for (const Vec2 offset : offsets) {
    sum += measure(offset) + measure({-offset.x, offset.y});
  }
  return sum / (2 * offsets.size());
}

constexpr auto cheeks = std::to_array<Vec2>(
    {{0.02F, -0.33F}, {0.1F, -0.27F}, {0.2F, -0.27F}, {0.14F, -0.18F}, {0.05F, -0.06F}});
constexpr auto around_face = std::to_array<Vec2>(
    {{0.25F, 0.02F}, {0.36F, -0.12F}, {0.44F, -0.3F}, {0.4F, -0.65F}, {0.15F, -0.88F}});
constexpr auto jaw = std::to_array<Vec2>({{0.02F, 0}, {0.1F, -0.025F}, {0.19F, -0.085F}});

// The colour that most of the lower face has.
Rgba face_colour(const Candidate& head) {
  constexpr auto spots = std::to_array<Vec2>(
      {{0, -0.33F}, {-0.12F, -0.26F}, {0.12F, -0.26F}, {-0.13F, -0.17F}, {0.13F, -0.17F}});
  std::array<Rgba, spots.size()> colours;
  std::ranges::transform(spots, colours.begin(), [&](Vec2 spot) { return head.colour(spot); });
  return std::ranges::min(colours, {}, [&](Rgba colour) {
    float sum = 0;
    for (const Rgba other : colours) {
      sum += colour_distance(colour, other);
    }
    return sum;
  });
}

// Human skin of every shade is a muted orange.
float skin_likeness(Rgba colour) {
  const float spread = colour.r - colour.b;
  if (spread <= 0) {
    return 0;
  }
  const float saturation = spread / colour.r;
  const float yellowness = (colour.g - colour.b) / spread;
  return ramp(saturation, 0.02F, 0.08F) * ramp(saturation, 0.85F, 0.6F) *
         ramp(yellowness, -0.1F, 0.15F) * ramp(yellowness, 0.9F, 0.7F) * ramp(colour.r, 50, 110);
}

// Two marks side by side, with the face's colour between them.
float eyes_score(const Candidate& head, Rgba face) {
  const auto mark = [&](Vec2 offset) {
    const Rgba colour = head.colour(offset);
    const float weight = luma(colour) < luma(face) ? 1 : 0.7F;
    return colour.a == 0 ? 0 : weight * ramp(colour_distance(colour, face), 0.08F, 0.3F);
  };
  float best = 0;
  for (const float y : {-0.37F, -0.41F, -0.45F, -0.49F}) {
    std::array<float, 2> eyes = {};
    for (const float x : {0.12F, 0.155F, 0.19F, 0.225F}) {
      eyes[0] += mark({-x, y});
      eyes[1] += mark({x, y});
    }
    best = std::max(best, std::min({eyes[0], eyes[1], 2.5F}) / 2.5F * (1 - mark({0, y})));
  }
  return best;
}

// How much of a jaw is drawn, within `slack` pixels of where it should be.
float jaw_score(const Candidate& head, float slack) {
  return mean_of_both_sides(jaw, [&](Vec2 offset) {
    const Vec2 point = head.place(offset);
    const Vec2 normal = normalized({4.5F * offset.x, 1});
    // The sides of the jaw may be part of the outline, and there jaws differ most.
    const Vec2 margin = normal * (slack + 1 + 0.3F * std::abs(offset.x) * head.height);
    const bool on_outline = std::abs(offset.x) > 0.05F &&
                            value_at(head.silhouette.mask, point - margin) != 0 &&
                            value_at(head.silhouette.mask, point + margin) == 0;
    return on_outline ? 1 : edge_across(head.edges, point, normal, slack);
  });
}

constexpr float best_face_score = 6.5F;

float face_score(const Candidate& head) {
  const Rgba face = face_colour(head);
  const auto likeness = [&](Vec2 offset) {
    const Rgba colour = head.colour(offset);
    return colour.a == 0 ? 0 : ramp(colour_distance(colour, face), 0.16F, 0.05F);
  };
  const float filled = mean_of_both_sides(cheeks, likeness);
  const float framed = 1 - mean_of_both_sides(around_face, likeness);
  const float features = 1 + framed + 1.5F * skin_likeness(face) + 1.5F * eyes_score(head, face);
  return filled * features + 1.5F * jaw_score(head, std::max(1.0F, 0.03F * head.height));
}

// The outline holds a skull. Hats, ears and hair make it larger, but mostly not by much.
float skull_score(const Candidate& head) {
  const float width = head.width(-0.55F);
  const float off_centre = std::abs(head.run(-0.55F).middle() - head.chin.x) / head.height;
  const float crown = reach(head.silhouette, head.place({0, -0.5F}), {0, -1}) / head.height + 0.5F;
  // Much more width at the cheeks than at the brow means that the shoulders have begun.
  const float jowls = ratio(std::max(head.width(-0.1F), head.width(-0.25F)),
                            std::min(width, 1.15F * head.width(-0.7F)));
  const float too_small = 3 * ramp(crown, 1.0F, 0.7F) + 3 * ramp(width, 0.65F, 0.3F);
  const float too_large = 1.2F * ramp(crown, 1.1F, 1.7F) + ramp(width, 1, 2);
  const float misshapen = 1.5F * ramp(off_centre, 0.05F, 0.5F) + 1.5F * ramp(jowls, 1.15F, 1.8F);
  return -too_small - too_large - misshapen;
}

// The outline has a notch under the chin, unless hair hides that.
float neck_score(const Candidate& head) {
  const float neck = std::min(head.width(0), head.width(0.07F));
  const float shoulders = std::max(head.width(0.4F), head.width(0.6F));
  const float notch = ratio(neck, std::min(head.width(-0.55F), shoulders));
  const float off_centre = std::abs(head.run(0.07F).middle() - head.chin.x) / head.height;
  return 2 * ramp(notch, 1, 0.5F) - 0.5F * ramp(off_centre, 0.1F, 0.5F);
}

// The head is at the top of the figure, on shoulders and a body that suit its size.
float body_score(const Candidate& head) {
  const Silhouette& silhouette = head.silhouette;
  const float above = (head.chin.y - silhouette.extent.y) / head.height;
  const float below = (silhouette.extent.bottom() - head.chin.y) / head.height;
  const float shoulders = std::max(head.width(0.4F), head.width(0.6F));
  const float flare = ratio(head.width(0.4F), std::max(shoulders, head.width(0.8F)));
  const float bulk = value_at(silhouette.depth, head.place({0, 1.2F})) / head.height;
  const float too_low = 2.5F * ramp(above, 1.3F, 3.5F) + 0.5F * ramp(below, 2.5F, 1) +
                        (silhouette.cut_off_below ? 0 : 3 * ramp(below, 0.9F, 0.3F));
  const float too_high = 0.8F * ramp(flare, 0.75F, 0.3F) + 2.0F * ramp(bulk, 0.9F, 1.6F);
  return -too_low - too_high - 1.5F * ramp(shoulders, 0.9F, 0.2F);
}

// From the largest down, since large heads are few and soon set a score to beat.
std::vector<float> head_heights(const Silhouette& silhouette) {
  std::vector<float> heights = {smallest_head};
  while (heights.back() * size_step < silhouette.extent.height) {
    heights.push_back(heights.back() * size_step);
  }
  std::ranges::reverse(heights);
  return heights;
}

bool is_on_figure(const Candidate& head) {
  return value_at(head.silhouette.depth, head.place({0, -0.5F})) > 0.22F * head.height &&
         head.colour({0, -0.1F}).a != 0 && head.chin.y < head.silhouette.extent.bottom();
}

// Keeps the candidates that come close to the best. Their weighted mean is steadier than the best
// alone, whose score hangs on a few pixels.
class Contest {
 public:
  void enter(const Candidate& candidate) {
    const float outline = skull_score(candidate) + neck_score(candidate) + body_score(candidate);
    if (outline + best_face_score > best_score_ - close) {
      const float score = outline + face_score(candidate);
      best_score_ = std::max(best_score_, score);
      if (score > best_score_ - close) {
        entries_.push_back({candidate.chin, candidate.height, score});
      }
    }
  }

  // `fallback` wins if nothing has entered.
  Head winner(Candidate fallback) const {
    Candidate head = fallback;
    if (!entries_.empty()) {
      const Entry best = std::ranges::max(entries_, {}, &Entry::score);
      Entry sum;
      for (const Entry& entry : entries_) {
        const float lead = entry.score - (best.score - close);
        if (lead > 0 && distance(entry.chin, best.chin) < 0.25F * best.height) {
          sum.chin += entry.chin * (lead * lead);
          sum.height += entry.height * lead * lead;
          sum.score += lead * lead;
        }
      }
      head.chin = sum.chin / sum.score;
      head.height = sum.height / sum.score;
    }
    return {head.chin, head.height, ramp(best_score_, 1.5F, 7), face_colour(head),
            head.colour({0, -0.85F})};
  }

 private:
  static constexpr float close = 0.6F;  // in score

  struct Entry {
    Vec2 chin;
    float height = 0;
    float score = 0;
  };

  std::vector<Entry> entries_;
  float best_score_ = -std::numeric_limits<float>::infinity();
};

// The search is coarse, and a mouth passes for a chin sooner than a collar does.
Head snapped_to_jaw(const Silhouette& silhouette, const Plane<Edge>& edges, Head head) {
  float best = -1;
  int best_drop = 0;
  for (int drop = static_cast<int>(-0.08F * head.height); drop < 0.14F * head.height; ++drop) {
    const Candidate moved = {silhouette, edges, head.chin + Vec2{0, 1} * drop, head.height};
    const float score = jaw_score(moved, 1) - 2.0F * std::abs(drop) / head.height;
    if (score > best) {
      best = score;
      best_drop = drop;
    }
  }
  head.chin.y += best_drop;
  head.height += best_drop;
  return head;
}

}  // namespace

Head find_head(const Silhouette& silhouette, const Plane<Edge>& edges) {
  const Rect box = silhouette.extent;
  Contest contest;
  for (const float height : head_heights(silhouette)) {
    const float step = place_step * height;
    const int rows = static_cast<int>(std::min<float>(box.height, 3.5F * height) / step);
    const int columns = static_cast<int>(box.width / step);
    for (int row = 0; row <= rows; ++row) {
      for (int column = -columns; column <= columns; ++column) {
        const Vec2 chin = {silhouette.core.x + column * step, box.y + row * step};
        const Candidate candidate = {silhouette, edges, chin, height};
        if (is_on_figure(candidate)) {
          contest.enter(candidate);
        }
      }
    }
  }
  const float quarter = box.height / 4.0F;
  const Candidate fallback = {
      silhouette, edges, {silhouette.core.x, box.y + quarter}, std::max(1.0F, quarter)};
  return snapped_to_jaw(silhouette, edges, contest.winner(fallback));
}

Head head_above(const Silhouette& silhouette, const Plane<Edge>& edges, Vec2 chin) {
  Contest contest;
  for (const float height : head_heights(silhouette)) {
    contest.enter({silhouette, edges, chin, height});
  }
  Head head = contest.winner({silhouette, edges, chin, smallest_head});
  head.chin = chin;
  return head;
}

}  // namespace pliant::planner
