#include <algorithm>

#include "pixels/rect.hpp"
#include "rigger/planner/body.hpp"

namespace pliant::planner {
namespace {

// Shares of the way from the hip to the sole.
constexpr float knee_share = 0.425F;
constexpr float ankle_share = 0.82F;

constexpr float thigh_length = 0.75F;  // in torso lengths, for a bust

using LimbPair = std::array<const Limb*, 2>;

// The best two limbs for legs, left first: long and low, and at least one on the ground.
std::optional<LimbPair> find_legs(const Survey& survey, Vec2 neck) {
  const float height = survey.silhouette.extent.bottom() - neck.y;
  const auto level = [&](Vec2 point) { return (point.y - neck.y) / height; };
  const auto may_be_leg = [&](const Limb& limb) {
    return level(limb.path.front()) > 0.3F && level(limb.sole) > 0.7F &&
           length(limb.path) > 0.15F * height;
  };
  std::optional<LimbPair> best;
  float best_score = 0;
  for (const Limb& left : survey.limbs) {
    for (const Limb& right : survey.limbs) {
      if (left.path.front().x >= right.path.front().x || !may_be_leg(left) || !may_be_leg(right) ||
          holds(left, right) || holds(right, left) ||
          std::max(level(left.sole), level(right.sole)) < 0.95F) {
        continue;
      }
      const float likeness =
          std::min(left.radius, right.radius) / std::max(left.radius, right.radius);
      const float score = level(left.sole) + level(right.sole) + 0.2F * likeness +
                          0.5F * std::min(length(left.path), length(right.path)) / height;
      if (score > best_score) {
        best_score = score;
        best = {&left, &right};
      }
    }
  }
  return best;
}

// The lowest that the hips can be, by where the legs come into view.
float lowest_hips(const Silhouette& silhouette, const LimbPair& legs) {
  const Limb& higher = *std::ranges::min(legs, {}, [](auto* leg) { return leg->path.front().y; });
  const Vec2 left = legs[0]->path.front();
  const Vec2 right = legs[1]->path.front();
  // A skirt overhangs the legs, and hides more of them than trousers do.
  const Vec2 above = {(left.x + right.x) / 2, higher.path.front().y - 1.5F * higher.radius};
  const float overhang =
      (value_at(silhouette.runs, above).width() - (right.x - left.x)) / 2 - higher.radius;
  return higher.path.front().y - 0.7F * higher.radius -
         std::clamp(overhang, 0.0F, 0.15F * length(higher.path));
}

// The more heads tall a figure is, the more of its height below the neck is leg.
float usual_torso(const Body& body, float height) {
  return height * std::max(0.33F, 0.55F - 0.036F * height / body.head.height);
}

// Head and shoulders each give an estimate. A chibi's head gives far too much, hence the limit.
float usual_bust_torso(const Body& body) {
  const float by_head = 1.95F * body.head.height;
  const float by_shoulders = 3.5F * body.half_width;
  return std::min(std::sqrt(by_head * by_shoulders), 1.25F * by_shoulders);
}

float torso_length(const Survey& survey, BodyKind kind, const Body& body, Vec2 neck,
                   const std::optional<LimbPair>& legs) {
  for (const Side& side : sides) {
    if (const std::optional<Vec2> hip = body.find(side.name("hip"))) {
      return hip->y - neck.y;
    }
  }
  const float height = survey.silhouette.extent.bottom() - neck.y;
  const float length = kind == BodyKind::bust ? usual_bust_torso(body) : usual_torso(body, height);
  if (!legs) {
    return length;
  }
  const float longest = lowest_hips(survey.silhouette, *legs) - neck.y;
  // Legs that are in view for much of the height are likely to be in view whole.
  const bool seen_whole = kind == BodyKind::biped && height - longest > 0.42F * height;
  return seen_whole ? std::min(longest, 1.25F * length) : std::min(longest, length);
}

// The body's stretch of a row, taking in both legs where they are apart.
Run span_at(const Silhouette& silhouette, float y, float middle, float half_width) {
  Run span = {middle, middle};
  bool found = false;
  for (const Run& run : runs_at(silhouette, y)) {
    if (run.right > middle - half_width && run.left < middle + half_width) {
      span = {found ? span.left : run.left, run.right};
      found = true;
    }
  }
  return span;
}

void place_traced_leg(const Silhouette& silhouette, const Limb& limb, Side side, Vec2 guess,
                      BodyKind kind, Body& body) {
  // The thigh goes on upwards from where the leg comes into view.
  const Vec2 base = limb.path.front();
  const Vec2 along = heading_along(limb.path, 0.3F * length(limb.path), 0.2F * length(limb.path));
  const Vec2 onward = point_along(limb.path, 0.2F * length(limb.path));
  const float rise = onward.y - guess.y;
  Vec2 hip = {onward.x - rise * along.x / std::max(along.y, 0.7F), guess.y};
  // The farther that is, the less its slant says; and no hip lies outside both leg and torso.
  hip.x = rise > 0.5F * length(limb.path) ? (hip.x + guess.x) / 2 : hip.x;
  hip.x =
      side.sign * std::min(side.sign * hip.x, std::max(side.sign * guess.x, side.sign * onward.x));
  hip = body.propose(side.name("hip"), nearest_inside(silhouette, hip, 0.8F * limb.radius),
                     seen_confidence);

  Path path = stretch(limb.path, distance(base, onward) / 2, length(limb.path));
  path.insert(path.begin(), hip);
  if (kind == BodyKind::bust) {
    if (length(path) > 0.85F * body.torso_length) {
      body.propose(side.name("knee"), point_along(path, thigh_length * body.torso_length),
                   seen_confidence);
    }
    return;
  }
  // The toes point anywhere, so the leg is measured to where it comes down into the foot.
  const float drop = limb.sole.y - hip.y;
  const float ankle_y =
      limb.sole.y - std::max((1 - ankle_share) * drop, std::min(1.6F * limb.radius, 0.33F * drop));
  const auto ankle = std::ranges::find_if(path, [&](Vec2 point) { return point.y >= ankle_y; });
  float to_ankle = ankle == path.end() ? 0 : travel_to(path, *ankle);
  if (to_ankle < 0.5F * length(path)) {  // a raised leg
    to_ankle = ankle_share * length(path);
  }
  body.propose(side.name("knee"), point_along(path, to_ankle * knee_share / ankle_share),
               traced_confidence);
  const std::optional<Vec2> given = body.find(side.name("ankle"));
  const Vec2 found = point_along(path, to_ankle);
  body.propose(side.name("ankle"), found, traced_confidence);
  if (given && distance(*given, point_along(path, travel_to(path, *given))) > 1.5F * limb.radius) {
    body.propose(side.name("foot"), *given + limb.sole - found, seen_confidence);
  }
  body.propose(side.name("foot"), limb.sole, traced_confidence);
}

// Legs that touch or are covered each get half of what is there.
void place_guessed_leg(const Silhouette& silhouette, Side side, Vec2 pelvis, Vec2 guess,
                       BodyKind kind, Body& body) {
  const float floor = silhouette.extent.bottom() - 0.5F;
  if (guess.y > floor && kind == BodyKind::bust) {
    return;
  }
  const Vec2 hip =
      body.propose(side.name("hip"), nearest_inside(silhouette, guess, 1), guessed_confidence);
  const auto leg_at = [&](float y) {
    const Run span = span_at(silhouette, y, pelvis.x, body.half_width);
    const float offset = std::min(span.width() / 4, body.half_width);
    return nearest_inside(silhouette, {span.middle() + side.sign * offset, y}, 1);
  };
  if (kind == BodyKind::bust) {
    if (const float y = hip.y + thigh_length * body.torso_length; y < floor) {
      body.propose(side.name("knee"), leg_at(y), guessed_confidence);
    }
    return;
  }
  const std::optional<Vec2> given = body.find(side.name("ankle"));
  const Vec2 ankle = body.propose(side.name("ankle"), leg_at(std::lerp(hip.y, floor, ankle_share)),
                                  guessed_confidence);
  const Vec2 knee = mix(hip, ankle, knee_share / ankle_share);
  body.propose(side.name("knee"), nearest_inside(silhouette, knee, 1), guessed_confidence);
  const float foot_height = (1 / ankle_share - 1) * distance(hip, ankle);
  const float below = reach(silhouette, ankle, {0, 1}, 2 * foot_height);
  body.propose(side.name("foot"), ankle + Vec2{0, below > 0 ? below - 0.5F : foot_height},
               given ? seen_confidence : guessed_confidence);
}

}  // namespace

bool stands_on_feet(const Survey& survey) {
  const std::optional<LimbPair> legs = find_legs(survey, survey.head.chin);
  return legs && std::ranges::all_of(*legs, [&](const Limb* leg) {
           const float height = leg->sole.y - leg->path.front().y;
           const auto width = [&](float share) {
             const int y = static_cast<int>(leg->sole.y - share * height);
             return extent(cropped(leg->piece, {0, y, leg->piece.width, 1})).width;
           };
           const int foot = std::max(width(0.04F), width(0.1F));
           return foot > 1.3F * std::min({width(0.2F), width(0.3F), width(0.4F)});
         });
}

void place_legs(const Survey& survey, BodyKind kind, Body& body) {
  const Silhouette& silhouette = survey.silhouette;
  const Vec2 neck = *body.find("neck");
  std::optional<LimbPair> legs = find_legs(survey, neck);
  // What hangs to the cut of a bust from high up is a pair of arms.
  if (legs && kind == BodyKind::bust &&
      lowest_hips(silhouette, *legs) - neck.y < 0.6F * torso_length(survey, kind, body, neck, {})) {
    legs.reset();
  }
  body.legs = legs.value_or(LimbPair{});
  body.torso_length = std::max(1.0F, torso_length(survey, kind, body, neck, legs));

  Vec2 pelvis = {neck.x, neck.y + body.torso_length};
  // Hands often hang beside the hips, so the middle is taken from the thighs.
  const float thighs =
      std::min(pelvis.y + 0.4F * body.torso_length, silhouette.extent.bottom() - 3.0F);
  const float middle = span_at(silhouette, thighs, neck.x, body.half_width / 2).middle();
  pelvis.x += std::clamp(0.8F * (middle - neck.x), -body.half_width, body.half_width);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Vec2 guess = pelvis + Vec2{sides[i].sign * 0.55F * body.half_width, 0};
    if (legs) {
      place_traced_leg(silhouette, *(*legs)[i], sides[i], guess, kind, body);
    } else {
      place_guessed_leg(silhouette, sides[i], pelvis, guess, kind, body);
    }
  }
}

}  // namespace pliant::planner
