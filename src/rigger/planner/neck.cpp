#include <algorithm>

#include "pixels/rect.hpp"
#include "rigger/planner/body.hpp"

namespace pliant::planner {
namespace {

// From the chin to the base of the neck, in head heights. Big heads sit right on the shoulders.
float neck_length(const Silhouette& silhouette, const Head& head) {
  const float heads_below = (silhouette.extent.bottom() - head.chin.y) / head.height;
  return silhouette.cut_off_below ? 0.22F : std::clamp(0.06F * heads_below, 0.07F, 0.22F);
}

Head corrected_head(const Survey& survey, const Body& body) {
  Head head = survey.head;
  std::optional<Vec2> chin = body.find("chin");
  if (const std::optional<Vec2> neck = body.find("neck"); neck && !chin) {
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

}  // namespace

void place_head(const Survey& survey, Body& body) {
  const Silhouette& silhouette = survey.silhouette;
  const Head head = corrected_head(survey, body);
  const float confidence = guessed_confidence + 0.6F * head.evidence * head.evidence;
  const Vec2 chin = body.propose("chin", head.chin, confidence);
  const Vec2 middle = chin - Vec2{0, head.height / 2};
  const float crown = reach(silhouette, middle, {0, -1}, 0.65F * head.height);
  body.propose("head_top", middle - Vec2{0, std::max(crown, 0.3F * head.height)}, confidence);
  body.head_height = head.height;

  const float drop = neck_length(silhouette, head) * head.height;
  Vec2 neck = chin + Vec2{0, drop};
  // A turned face is off the body's middle; the neck is between the two.
  const Run collar = value_at(silhouette.runs, nearest_inside(silhouette, neck, 1));
  const float limit = 0.2F * head.height;
  neck.x += std::clamp(0.7F * (collar.middle() - neck.x), -limit, limit);
  neck = body.propose("neck", nearest_inside(silhouette, neck, 1), confidence);

  // The shoulder joints lie inside the outline by the thickness of an arm.
  const Vec2 chest = neck + Vec2{0, 1.3F * drop};
  const float outline = value_at(silhouette.runs, nearest_inside(silhouette, chest, 1)).width() / 2;
  body.half_width = std::clamp(0.75F * outline, 0.15F * head.height, 0.95F * head.height);
}

}  // namespace pliant::planner
