#include <algorithm>
#include <ranges>

#include "geometry/segment.hpp"
#include "pixels/rect.hpp"
#include "rigger/planner/arms.hpp"

namespace pliant::planner {
namespace {

float depth_along(const Silhouette& silhouette, const Path& path, float travelled) {
  return value_at(silhouette.depth, point_along(path, travelled));
}

// Whether the way out to the limb leads through the torso after it has left the head.
bool grows_from_torso(const Limb& limb, const Body& body) {
  const Vec2 neck = *body.find("neck");
  for (const Vec2 point : std::views::reverse(limb.approach)) {
    if (point.y < body.head.chin.y - 0.15F * body.head.height) {
      return false;
    }
    if (point.y > body.head.chin.y &&
        std::abs(point.x - neck.x) < std::max(body.half_width, 0.45F * body.head.height)) {
      return true;
    }
  }
  return false;
}

// Hair-coloured all the way, and ending in a point.
bool is_lock_of_hair(const Silhouette& silhouette, const Limb& limb, const Head& head) {
  const auto hairy = std::ranges::count_if(limb.path, [&](Vec2 point) {
    const Rgba colour = value_at(silhouette.image, point);
    return colour_distance(colour, head.hair) < 0.5F * colour_distance(colour, head.face);
  });
  return hairy > 0.8F * limb.path.size() &&
         depth_along(silhouette, limb.path, 0.85F * length(limb.path)) < 0.7F * limb.radius;
}

bool holds_trunk(const Limb& limb, const Body& body) {
  const Vec2 face = body.head.chin - Vec2{0, 0.4F * body.head.height};
  const Vec2 belly = *body.find("neck") + Vec2{0, 0.7F * body.torso_length};
  return value_at(limb.piece, face) != 0 || value_at(limb.piece, belly) != 0 ||
         std::ranges::any_of(body.legs,
                             [&](const Limb* leg) { return leg != nullptr && holds(limb, *leg); });
}

bool passes_through_corrections(const Limb& limb, const Body& body, Side side) {
  const std::optional<Vec2> wrist = body.find(side.name("wrist"));
  return !wrist || value_at(limb.piece, *wrist) != 0;
}

// The direction of the limb's first straight stretch.
Vec2 first_heading(const Limb& limb, float start) {
  Path first = stretch(limb.path, start, 0.4F * length(limb.path));
  const auto is_bent = [&] {
    return distance(Segment{first.front(), first.back()}, first[first.size() / 2]) >
           0.25F * limb.radius + 0.5F;
  };
  while (first.size() > 6 && is_bent()) {
    first.pop_back();
  }
  return normalized(first.back() - first.front());
}

// The shoulder, if the limb is a whole arm rather than a forearm.
std::optional<Vec2> pivot_of(const Silhouette& silhouette, const Limb& limb, const Body& body,
                             Side side) {
  const float visible = length(limb.path);
  const Vec2 start = point_along(limb.path, 0.1F * visible);
  const Vec2 outwards = first_heading(limb, 0.1F * visible);
  // With an arm held out, the outline's corner slides along it, so the base bounds it.
  Vec2 expected = body.shoulders[side.index].at;
  expected.x = side.sign * std::min(side.sign * expected.x,
                                    side.sign * limb.path.front().x - 0.5F * limb.radius);
  const Vec2 pivot = nearest_point({start, start - outwards * body.torso_length}, expected);
  if (distance(pivot, expected) < 0.2F * body.torso_length + limb.radius) {
    return pivot;
  }
  // On robots, monsters and children's drawings, an arm may grow from anywhere.
  const float shortest = body.head.evidence < 0.6F ? 0.45F : 0.95F;
  const float depth_behind =
      depth_along(silhouette, limb.approach, length(limb.approach) - 4 * limb.radius);
  const bool is_on_torso =
      depth_behind > 2.5F * limb.radius ||
      std::abs(limb.path.front().x - body.find("neck")->x) < 1.5F * body.half_width;
  if (visible > shortest * body.torso_length && is_on_torso) {
    return limb.path.front() - outwards * limb.radius;
  }
  return std::nullopt;
}

// The whole arm's centre line from the shoulder, if the limb can be this side's arm.
std::optional<Path> as_arm(const Silhouette& silhouette, const Limb& limb, const Body& body,
                           Side side) {
  const Vec2 neck = *body.find("neck");
  const Vec2 base = limb.path.front();
  const float visible = length(limb.path);
  if (holds_trunk(limb, body) || (base.x - neck.x) * side.sign < 0.3F * body.half_width ||
      base.y > neck.y + 0.85F * body.torso_length || visible < 0.3F * body.torso_length ||
      !passes_through_corrections(limb, body, side)) {
    return std::nullopt;
  }
  const std::optional<Vec2> pivot = pivot_of(silhouette, limb, body, side);
  const bool is_whole = pivot.has_value();
  const Vec2 shoulder =
      nearest_inside(silhouette, pivot.value_or(body.shoulders[side.index].at), 0.8F * limb.radius);
  Path arm = stretch(limb.path, is_whole ? 0.1F * visible : 0, visible);
  arm.insert(arm.begin(), body.find(side.name("shoulder")).value_or(shoulder));
  if (body.find(side.name("wrist"))) {
    return arm;
  }
  const float longest =
      std::max((is_whole ? 2.4F : 1.6F) * body.torso_length, 1.2F * body.head.height);
  // Staffs and stray strokes are much thinner than the body's arms could be.
  const bool is_prop = limb.radius < (is_whole ? 0.06F : 0.15F) * body.half_width;
  if (length(arm) < 0.55F * body.torso_length || length(arm) > longest || is_prop ||
      !grows_from_torso(limb, body) || is_lock_of_hair(silhouette, limb, body.head)) {
    return std::nullopt;
  }
  return arm;
}

// A hand is about a fifth of the arm, or more if it is a big fist; it begins where the arm is thin.
float find_wrist(const Silhouette& silhouette, const Path& arm) {
  const float total = length(arm);
  float palm = 0;
  for (const Vec2 point : stretch(arm, 0.75F * total, total)) {
    palm = std::max(palm, value_at(silhouette.depth, point));
  }
  const float usual = total - std::clamp(2.4F * palm, 0.21F * total, 0.38F * total);
  const auto cost = [&](float travelled) {
    return depth_along(silhouette, arm, travelled) + 0.2F * std::abs(travelled - usual);
  };
  float wrist = usual;
  const int slack = static_cast<int>(0.07F * total);
  for (int offset = -slack; offset <= slack; ++offset) {
    wrist = cost(usual + offset) < cost(wrist) ? usual + offset : wrist;
  }
  return wrist;
}

// At the bend if there is one, and else about halfway.
float find_elbow(const Path& arm, float wrist) {
  const Segment chord = {arm.front(), point_along(arm, wrist)};
  const Path middle = stretch(arm, 0.35F * wrist, 0.7F * wrist);
  const Vec2 bend = std::ranges::max(middle, {}, [&](Vec2 at) { return distance(chord, at); });
  return distance(chord, bend) > 0.15F * wrist ? travel_to(arm, bend) : 0.52F * wrist;
}

// An arm that runs out of the picture has its joints by proportions, as far as it goes.
void place_cropped_arm(const Path& arm, Side side, Body& body) {
  body.propose(side.name("shoulder"), arm.front(), seen_confidence);
  const float elbow = upper_arm_length * body.torso_length;
  const float wrist = elbow + forearm_length * body.torso_length;
  for (const auto& [joint, travelled] : {std::pair("elbow", elbow), std::pair("wrist", wrist)}) {
    if (travelled < length(arm)) {
      body.propose(side.name(joint), point_along(arm, travelled), guessed_confidence);
    }
  }
}

}  // namespace

bool trace_arm(const Survey& survey, Side side, Body& body) {
  const Limb* limb = nullptr;
  Path arm;
  for (const Limb& candidate : survey.limbs) {
    if (limb != nullptr && length(candidate.path) <= length(limb->path)) {
      continue;
    }
    if (std::optional<Path> line = as_arm(survey.silhouette, candidate, body, side)) {
      limb = &candidate;
      arm = std::move(*line);
    }
  }
  if (limb == nullptr) {
    return false;
  }
  if (survey.silhouette.cut_off_below && limb->sole.y > survey.silhouette.extent.bottom() - 2) {
    place_cropped_arm(arm, side, body);
    return true;
  }
  const std::optional<Vec2> given_wrist = body.find(side.name("wrist"));
  const float wrist =
      given_wrist ? travel_to(arm, *given_wrist) : find_wrist(survey.silhouette, arm);
  const float elbow = find_elbow(arm, wrist);
  const float hidden = length(arm) - length(limb->path);
  const auto confidence = [&](float travelled) {
    return travelled > hidden - 1.5F * limb->radius ? traced_confidence : seen_confidence;
  };
  body.propose(side.name("shoulder"), arm.front(), confidence(elbow));
  body.propose(side.name("elbow"), point_along(arm, elbow), confidence(elbow));
  body.propose(side.name("wrist"), point_along(arm, wrist), confidence(wrist));
  body.propose(side.name("hand"), arm.back(), traced_confidence);
  return true;
}

}  // namespace pliant::planner
