#include <algorithm>

#include "pixels/rect.hpp"
#include "rigger/planner/arms.hpp"

namespace pliant::planner {
namespace {

constexpr float well_outlined = 0.6F;  // a likeness that takes more than one side of outline

// How much the picture looks like a stretch of arm between two points: up to 1.
float arm_likeness(const Survey& survey, Vec2 from, Vec2 to, float radius) {
  constexpr int samples = 8;
  const Silhouette& silhouette = survey.silhouette;
  const Vec2 across = perpendicular(normalized(to - from));
  Rgba last_colour = value_at(silhouette.image, from);
  float sum = 0;
  for (int i = 1; i <= samples; ++i) {
    const Vec2 point = mix(from, to, static_cast<float>(i) / samples);
    if (point.y >= silhouette.extent.bottom() && silhouette.cut_off_below) {
      sum += 0.3F;  // cropped away: neither for nor against
      continue;
    }
    const float depth = value_at(silhouette.depth, point);
    sum -= 2 * std::max(0.0F, 1 - depth / (0.6F * radius));
    for (const Vec2 normal : {across, -across}) {
      const bool outlined =
          depth > 0 && reach(silhouette, point, normal, 2 * radius) < 1.7F * radius;
      sum += outlined
                 ? 0.5F
                 : 0.3F * edge_across(survey.edges, point + normal * radius, normal, radius / 2);
    }
    sum -= 0.2F * edge_across(survey.edges, point, across, radius / 4);
    // A sleeve may end once, but an arm doesn't keep changing its colour.
    const Rgba colour = value_at(silhouette.image, point);
    sum -= 0.5F * std::min(1.0F, 4 * colour_distance(colour, last_colour));
    last_colour = colour;
  }
  return sum / samples;
}

// The share of the wrist and the hand beyond it that has the colour of the face.
float hand_likeness(const Silhouette& silhouette, const Body& body, Vec2 elbow, Vec2 wrist) {
  constexpr auto places = std::to_array({0.9F, 1.05F, 1.15F, 1.25F});
  const auto bare = std::ranges::count_if(places, [&](float place) {
    const Rgba colour = value_at(silhouette.image, mix(elbow, wrist, place));
    return colour.a != 0 && colour_distance(colour, body.head.face) < 0.1F;
  });
  return static_cast<float>(bare) / places.size();
}

struct Bone {
  Vec2 end;
  float score = -std::numeric_limits<float>::infinity();
};

// Places for the end of a bone, each with how usual it is. Angles are outwards from straight down.
std::vector<Bone> bone_choices(Vec2 start, float usual_length, Side side, int least_angle,
                               int most_angle) {
  std::vector<Bone> choices;
  for (int angle = least_angle; angle <= most_angle; angle += 6) {
    for (const float scale : {0.85F, 1.0F, 1.15F}) {
      const Vec2 end = start + direction(90 - side.sign * angle) * (usual_length * scale);
      choices.push_back({end, -0.5F * std::abs(scale - 1) - std::abs(angle - 6) / 400.0F});
    }
  }
  return choices;
}

}  // namespace

void fit_arm(const Survey& survey, Side side, Body& body) {
  const Silhouette& silhouette = survey.silhouette;
  const float radius = std::max(1.5F, arm_thickness * body.half_width);
  const Vec2 shoulder =
      body.propose(side.name("shoulder"),
                   nearest_inside(silhouette, body.shoulders[side.index].at, 0.8F * radius),
                   body.shoulders[side.index].confidence);
  const auto choices = [&](std::string_view joint, Vec2 start, float share, int least, int most) {
    const std::optional<Vec2> given = body.find(side.name(joint));
    return given ? std::vector<Bone>{{*given, 0}}
                 : bone_choices(start, share * body.torso_length, side, least, most);
  };
  const bool wrist_is_given = body.find(side.name("wrist")).has_value();
  Bone elbow;
  Bone wrist;
  for (Bone upper : choices("elbow", shoulder, upper_arm_length, -12, 60)) {
    upper.score += arm_likeness(survey, shoulder, upper.end, radius);
    for (Bone fore : choices("wrist", upper.end, forearm_length, -132, 48)) {
      fore.score += arm_likeness(survey, upper.end, fore.end, 0.8F * radius);
      fore.score += 0.3F * hand_likeness(survey.silhouette, body, upper.end, fore.end);
      if (upper.score + fore.score > elbow.score + wrist.score) {
        elbow = upper;
        wrist = fore;
      }
    }
  }
  for (const auto& [joint, bone] : {std::pair("elbow", elbow), std::pair("wrist", wrist)}) {
    if (bone.end.y < silhouette.extent.bottom()) {
      body.propose(side.name(joint), nearest_inside(silhouette, bone.end, 1),
                   bone.score > well_outlined ? seen_confidence : guessed_confidence);
    }
  }
  if (const std::optional<Vec2> at = body.find(side.name("wrist"))) {
    const Vec2 onwards = normalized(*at - elbow.end);
    const float usual = hand_length * body.torso_length;
    const Vec2 hand =
        *at + onwards * std::max(0.4F * usual, reach(silhouette, *at, onwards, usual) - 1);
    if (hand.y < silhouette.extent.bottom() || wrist_is_given) {
      body.propose(side.name("hand"), hand, wrist_is_given ? seen_confidence : guessed_confidence);
    }
  }
}

}  // namespace pliant::planner
