#include <algorithm>

#include "pixels/rect.hpp"
#include "rigger/planner/body.hpp"

namespace pliant::planner {
namespace {

constexpr float usual_half_width = 0.47F;  // from the neck to a shoulder, in head heights

// From the chin to the base of the neck, in head heights. Big heads sit right on the shoulders.
float neck_length(const Silhouette& silhouette, const Head& head) {
  const float heads_below = (silhouette.extent.bottom() - head.chin.y) / head.height;
  const float usual =
      silhouette.cut_off_below ? 0.24F : std::clamp(0.06F * heads_below, 0.07F, 0.24F);
  // Where the outline shows the neck, it ends once the shoulders have spread.
  constexpr float spread = 3;
  float narrowest = head.height;
  for (int down = 1; down < usual * head.height; ++down) {
    const float width = value_at(silhouette.runs, head.chin + Vec2{0, 1} * down).width();
    if (narrowest > 0 && width > spread * narrowest) {
      return std::max(0.07F, down / head.height);
    }
    narrowest = std::min(narrowest, width);
  }
  return usual;
}

Head corrected_head(const Survey& survey, const Body& body) {
  Head head = survey.head;
  std::optional<Vec2> chin = body.find("chin");
  if (const std::optional<Vec2> neck = body.find("neck"); neck && !chin) {
    // A neck that is nowhere near the head that was found means that it was the wrong one.
    const Vec2 drop = (*neck - head.chin) / head.height;
    if (drop.y <= 0 || drop.y > 0.6F || std::abs(drop.x) > 0.4F) {
      head = head_above(survey.silhouette, survey.edges, *neck);
      chin = *neck - Vec2{0, neck_length(survey.silhouette, head) * head.height};
    }
  }
  if (chin) {
    head = head_above(survey.silhouette, survey.edges, *chin);
  }
  if (const std::optional<Vec2> top = body.find("head_top")) {
    head.height = std::max(1.0F, distance(*top, head.chin));
  }
  return head;
}

// Three columns vote, so that a stray lock doesn't count. Under a hat, proportions have to do.
Vec2 top_of(const Silhouette& silhouette, const Head& head) {
  const Vec2 middle = head.chin - Vec2{0, head.height / 2};
  const float highest = 0.85F * head.height;
  const auto rise = [&](float offset) {
    return reach(silhouette, middle + Vec2{offset * head.height, 0}, {0, -1}, highest);
  };
  std::array rises = {rise(-0.1F), rise(0), rise(0.1F)};
  std::ranges::sort(rises);
  const bool is_bare = rises[1] < highest && rises[1] > 0.3F * head.height;
  return middle - Vec2{0, is_bare ? rises[1] : 0.55F * head.height};
}

// The upper outer corner of the body, an arm's thickness inside the outline. Only the rows below
// the neck count, and no more than a broad man's width, which keeps most hair out of it.
Vec2 shoulder_corner(const Silhouette& silhouette, Vec2 neck, float head_height, Side side) {
  Vec2 corner = neck;
  float best = -std::numeric_limits<float>::infinity();
  const float body_height = silhouette.extent.bottom() - neck.y;
  const float lowest = silhouette.cut_off_below ? 0.6F * head_height
                                                : std::min(0.6F * head_height, 0.15F * body_height);
  const float highest = std::min(0.1F * head_height, lowest / 2);
  for (int down = static_cast<int>(highest); down < lowest; ++down) {
    for (int out = 0; out < 1.1F * head_height; ++out) {
      const Vec2 point = neck + Vec2{side.sign * out, static_cast<float>(down)};
      const float depth = value_at(silhouette.depth, point);
      if (depth == 0 && out > 0.2F * head_height) {
        break;
      }
      const float score = out - down - 3.0F * std::max(0.0F, arm_thickness * out - depth);
      if (depth > 0 && score > best) {
        best = score;
        corner = point;
      }
    }
  }
  return corner;
}

void estimate_shoulders(const Silhouette& silhouette, Vec2 neck, Body& body) {
  const float head_height = body.head.height;
  for (const Side& side : sides) {
    Vec2 corner = shoulder_corner(silhouette, neck, head_height, side);
    // What is wide right up to the neck is hair, a hood or a backdrop, and hides the shoulder.
    const Vec2 above = {corner.x, body.head.chin.y - 0.1F * head_height};
    const bool is_hidden = value_at(silhouette.depth, above) > 0;
    if (is_hidden) {
      const float usual = usual_half_width * head_height;
      corner.x = neck.x + side.sign * std::min(std::abs(corner.x - neck.x), usual);
    }
    body.shoulders[side.index] = {
        body.find(side.name("shoulder")).value_or(corner),
        is_hidden || body.head.evidence < 0.5F ? guessed_confidence : seen_confidence};
  }
  body.half_width =
      std::max(0.1F * head_height, distance(body.shoulders[0].at, body.shoulders[1].at) / 2);
}

}  // namespace

void place_head(const Survey& survey, Body& body) {
  const Silhouette& silhouette = survey.silhouette;
  const Head head = corrected_head(survey, body);
  const float confidence = guessed_confidence + 0.6F * head.evidence * head.evidence;
  const Vec2 chin = body.propose("chin", head.chin, confidence);
  body.propose("head_top", top_of(silhouette, head), confidence);
  body.head = head;

  const float drop = neck_length(silhouette, head) * head.height;
  Vec2 neck = chin + Vec2{0, drop};
  // A turned face is off the body's middle; the neck is between the two.
  const Run collar = value_at(silhouette.runs, nearest_inside(silhouette, neck, 1));
  const float limit = 0.2F * head.height;
  neck.x += std::clamp(0.6F * (collar.middle() - neck.x), -limit, limit);
  neck = body.propose("neck", nearest_inside(silhouette, neck, 1), confidence);

  estimate_shoulders(silhouette, neck, body);
}

}  // namespace pliant::planner
