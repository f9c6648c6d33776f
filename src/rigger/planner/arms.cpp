#include <algorithm>

#include "geometry/segment.hpp"
#include "pixels/rect.hpp"
#include "rigger/planner/body.hpp"

namespace pliant::planner {
namespace {

// In torso lengths.
constexpr float upper_arm_length = 0.54F;
constexpr float forearm_length = 0.44F;
constexpr float hand_length = 0.25F;

Vec2 expected_shoulder(const Body& body, Side side) {
  return *body.find("neck") + Vec2{side.sign * body.half_width, 0.09F * body.torso_length};
}

// The limb on this side that leaves the upper body and is long enough for an arm.
const Limb* find_arm(const Survey& survey, const Body& body, Side side) {
  const Vec2 neck = *body.find("neck");
  const Vec2 shoulder = expected_shoulder(body, side);
  const Limb* best = nullptr;
  for (const Limb& limb : survey.limbs) {
    const Vec2 base = limb.path.front();
    const float drop = (base.y - neck.y) / body.torso_length;
    const float span = (distance(shoulder, base) + length(limb.path)) / body.torso_length;
    const bool fits = (base.x - neck.x) * side.sign > 0.5F * body.half_width && drop > -0.25F &&
                      drop < 0.8F && span > 0.7F && length(limb.path) > 0.4F * body.torso_length;
    if (fits && (best == nullptr || length(limb.path) > length(best->path))) {
      best = &limb;
    }
  }
  return best;
}

void place_traced_arm(const Silhouette& silhouette, const Limb& limb, Side side, Body& body) {
  const float visible = length(limb.path);
  const Vec2 start = point_along(limb.path, 0.1F * visible);
  const Vec2 outwards = heading_along(limb.path, 0.25F * visible, 0.15F * visible);
  const Segment inwards = {start, start - outwards * body.torso_length};
  const Vec2 pivot = nearest_point(inwards, expected_shoulder(body, side));
  const Vec2 shoulder =
      body.propose(side.name("shoulder"), nearest_inside(silhouette, pivot, 0.8F * limb.radius),
                   traced_confidence);

  Path path = stretch(limb.path, 0.1F * visible, visible);
  path.insert(path.begin(), shoulder);
  const float total = length(path);
  body.propose(side.name("elbow"), point_along(path, 0.42F * total), traced_confidence);
  body.propose(side.name("wrist"), point_along(path, 0.77F * total), traced_confidence);
  body.propose(side.name("hand"), path.back(), traced_confidence);
}

// How much the picture looks like a stretch of arm between two points: up to 1.
float arm_likeness(const Survey& survey, Vec2 from, Vec2 to, float radius) {
  constexpr int samples = 8;
  const Silhouette& silhouette = survey.silhouette;
  const Vec2 across = perpendicular(normalized(to - from));
  float sum = 0;
  for (int i = 1; i <= samples; ++i) {
    const Vec2 point = mix(from, to, static_cast<float>(i) / samples);
    if (point.y >= silhouette.extent.bottom() && silhouette.cut_off_below) {
      sum += 0.3F;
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
  }
  return sum / samples;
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

void place_fitted_arm(const Survey& survey, Side side, Body& body) {
  const Silhouette& silhouette = survey.silhouette;
  const float radius = std::max(1.5F, 0.27F * body.half_width);
  const Vec2 shoulder = body.propose(
      side.name("shoulder"),
      nearest_inside(silhouette, expected_shoulder(body, side), 0.8F * radius), guessed_confidence);
  const auto choices = [&](std::string_view joint, Vec2 start, float share, int least, int most) {
    const std::optional<Vec2> given = body.find(side.name(joint));
    return given ? std::vector<Bone>{{*given, 0}}
                 : bone_choices(start, share * body.torso_length, side, least, most);
  };
  Bone elbow;
  Bone wrist;
  for (Bone upper : choices("elbow", shoulder, upper_arm_length, -12, 60)) {
    upper.score += arm_likeness(survey, shoulder, upper.end, radius);
    for (Bone fore : choices("wrist", upper.end, forearm_length, -132, 48)) {
      fore.score += arm_likeness(survey, upper.end, fore.end, 0.8F * radius);
      if (upper.score + fore.score > elbow.score + wrist.score) {
        elbow = upper;
        wrist = fore;
      }
    }
  }
  const auto propose = [&](std::string_view joint, Vec2 at, float score) {
    if (at.y < silhouette.extent.bottom()) {
      body.propose(side.name(joint), nearest_inside(silhouette, at, 1),
                   score > 0.6F ? seen_confidence : guessed_confidence);
    }
  };
  propose("elbow", elbow.end, elbow.score);
  propose("wrist", wrist.end, wrist.score);
  if (body.find(side.name("wrist"))) {
    propose("hand",
            wrist.end + normalized(wrist.end - elbow.end) * (hand_length * body.torso_length), 0);
  }
}

}  // namespace

void place_arms(const Survey& survey, Body& body) {
  for (const Side& side : sides) {
    if (const Limb* limb = find_arm(survey, body, side)) {
      place_traced_arm(survey.silhouette, *limb, side, body);
    } else {
      place_fitted_arm(survey, side, body);
    }
  }
}

}  // namespace pliant::planner
