// Tries every place and size for a head, and adds up what the outline and the colours say for it.
// Offsets are in head heights from the chin.
#include "rigger/planner/head.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "pixels/rect.hpp"

namespace pliant::planner {
namespace {

constexpr float smallest_head = 0.08F * working_size;
constexpr float size_step = 1.1F;
constexpr float place_step = 0.05F;  // in head heights

// 0 at `from`, 1 at `to`, and level beyond them.
float ramp(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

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

int brightness(Rgba colour) { return colour.r + colour.g + colour.b; }

// Two marks side by side, with the face's colour between them.
float eyes_score(const Candidate& head, Rgba face) {
  const auto mark = [&](Vec2 offset) {
    const Rgba colour = head.colour(offset);
    const float weight = brightness(colour) < brightness(face) ? 1 : 0.7F;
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

float face_score(const Candidate& head) {
  const Rgba face = face_colour(head);
  const auto likeness = [&](Vec2 offset) {
    const Rgba colour = head.colour(offset);
    return colour.a == 0 ? 0 : ramp(colour_distance(colour, face), 0.16F, 0.05F);
  };
  const float filled = mean_of_both_sides(cheeks, likeness);
  const float framed = 1 - mean_of_both_sides(around_face, likeness);
  const float jaw_line = mean_of_both_sides(jaw, [&](Vec2 offset) {
    const Vec2 normal = normalized({4.5F * offset.x, 1});
    const float slack = std::max(1.0F, 0.03F * head.height);
    const bool on_outline = value_at(head.silhouette.depth, head.place(offset)) <= slack + 2;
    return on_outline ? 1 : edge_across(head.edges, head.place(offset), normal, slack);
  });
  return filled * (1 + framed + skin_likeness(face) + 1.5F * eyes_score(head, face)) + jaw_line;
}

float outline_score(const Candidate& head) {
  const float width = head.width(-0.55F);
  const float off_centre = std::abs(head.run(-0.55F).middle() - head.chin.x) / head.height;
  const float crown = reach(head.silhouette, head.place({0, -0.5F}), {0, -1}) / head.height + 0.5F;
  const float above = (head.chin.y - head.silhouette.extent.y) / head.height;
  const float neck = std::min({head.width(0), head.width(0.06F), head.width(0.12F)});
  const float shoulders = std::max(head.width(0.4F), head.width(0.6F));
  const float notch = ramp(neck / std::max(0.01F, std::min(width, shoulders)), 1.0F, 0.5F);
  return 1.5F * notch                            // a neck, unless hair hides it
         - 3 * ramp(crown, 1.0F, 0.7F)           // room for the skull,
         - 1.5F * ramp(crown, 1.1F, 1.7F)        // with little on top of it
         - 3 * ramp(above, 1.3F, 3.5F)           // and little higher up
         - 3 * ramp(width, 0.65F, 0.3F)          // about as wide as it is tall
         - 1.0F * ramp(width, 1.0F, 2.0F)        //
         - 1.0F * ramp(off_centre, 0.05F, 0.5F)  //
         - 1.5F * ramp(shoulders, 0.8F, 0.2F);   // on a body
}

bool is_on_figure(const Candidate& head) {
  return value_at(head.silhouette.depth, head.place({0, -0.5F})) > 0.22F * head.height &&
         head.colour({0, -0.1F}).a != 0;
}

struct Best {
  Head head;
  float score = -std::numeric_limits<float>::infinity();

  void consider(const Candidate& candidate) {
    constexpr float best_face = 5.5F;
    const float outline = outline_score(candidate);
    if (outline + best_face <= score) {
      return;
    }
    const float total = outline + face_score(candidate);
    if (total > score) {
      score = total;
      head = {candidate.chin, candidate.height, ramp(total, 1, 6)};
    }
  }
};

}  // namespace

Head find_head(const Silhouette& silhouette, const Plane<Edge>& edges) {
  const Rect box = silhouette.extent;
  Best best = {{{silhouette.core.x, box.y + box.height / 4.0F}, std::max(1.0F, box.height / 4.0F)}};
  for (float height = smallest_head; height < box.height; height *= size_step) {
    const float step = place_step * height;
    const int rows = static_cast<int>(std::min<float>(box.height, 3.5F * height) / step);
    const int columns = static_cast<int>(box.width / step);
    for (int row = 0; row <= rows; ++row) {
      for (int column = -columns; column <= columns; ++column) {
        const Vec2 chin = {silhouette.core.x + column * step, box.y + row * step};
        const Candidate candidate = {silhouette, edges, chin, height};
        if (is_on_figure(candidate)) {
          best.consider(candidate);
        }
      }
    }
  }
  return best.head;
}

Head head_above(const Silhouette& silhouette, const Plane<Edge>& edges, Vec2 chin) {
  Best best = {{chin, smallest_head}};
  for (float height = smallest_head; height < silhouette.extent.height; height *= size_step) {
    best.consider({silhouette, edges, chin, height});
  }
  return best.head;
}

}  // namespace pliant::planner
