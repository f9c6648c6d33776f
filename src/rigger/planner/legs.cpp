#include <algorithm>

#include "pixels/rect.hpp"
#include "rigger/planner/body.hpp"

namespace pliant::planner {
namespace {

// Shares of the way from the hip to the sole.
constexpr float knee_share = 0.44F;
constexpr float ankle_share = 0.82F;

using LimbPair = std::array<const Limb*, 2>;

// The two limbs that reach lowest, left first, if they leave the body low enough to be legs.
std::optional<LimbPair> find_legs(const Survey& survey, Vec2 neck) {
  const float height = survey.silhouette.extent.bottom() - neck.y;
  std::vector<const Limb*> low;
  for (const Limb& limb : survey.limbs) {
    if (limb.path.front().y > neck.y + 0.35F * height && limb.sole.y > neck.y + 0.7F * height &&
        limb.sole.y > limb.path.front().y + limb.radius) {
      low.push_back(&limb);
    }
  }
  std::ranges::stable_sort(low, std::greater(), [](const Limb* limb) { return limb->sole.y; });
  if (low.size() < 2 || low[0]->sole.y < neck.y + 0.95F * height) {
    return std::nullopt;
  }
  const bool in_order = low[0]->path.front().x <= low[1]->path.front().x;
  return in_order ? LimbPair{low[0], low[1]} : LimbPair{low[1], low[0]};
}

float torso_length(const Survey& survey, BodyKind kind, const Body& body, Vec2 neck,
                   const std::optional<LimbPair>& legs) {
  for (const Side& side : sides) {
    if (const std::optional<Vec2> hip = body.find(side.name("hip"))) {
      return hip->y - neck.y;
    }
  }
  // The more heads tall a figure is, the more of it is leg.
  const float height = survey.silhouette.extent.bottom() - neck.y;
  const float length = kind == BodyKind::bust
                           ? std::sqrt(1.95F * body.head_height * 3.5F * body.half_width)
                           : height * std::max(0.33F, 0.55F - 0.036F * height / body.head_height);
  if (!legs) {
    return length;
  }
  const Limb& higher = *std::ranges::min(*legs, {}, [](auto* leg) { return leg->path.front().y; });
  return std::min(length, higher.path.front().y - higher.radius - neck.y);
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
  hip.x = rise > 0.5F * length(limb.path) ? (hip.x + guess.x) / 2 : hip.x;
  hip = body.propose(side.name("hip"), nearest_inside(silhouette, hip, 0.8F * limb.radius),
                     seen_confidence);

  Path path = stretch(limb.path, distance(base, onward) / 2, length(limb.path));
  path.insert(path.begin(), hip);
  if (kind == BodyKind::bust) {
    if (length(path) > 0.85F * body.torso_length) {
      body.propose(side.name("knee"), point_along(path, 0.75F * body.torso_length),
                   seen_confidence);
    }
    return;
  }
  // The toes point anywhere, so the leg is measured to where it comes down into the foot.
  const float drop = limb.sole.y - hip.y;
  const float ankle_y =
      limb.sole.y - std::max((1 - ankle_share) * drop, std::min(1.6F * limb.radius, 0.33F * drop));
  const auto ankle = std::ranges::find_if(path, [&](Vec2 point) { return point.y >= ankle_y; });
  const float to_ankle = ankle == path.end() ? ankle_share * length(path) : travel_to(path, *ankle);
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
    if (const float y = hip.y + 0.75F * body.torso_length; y < floor) {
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

void place_legs(const Survey& survey, BodyKind kind, Body& body) {
  const Silhouette& silhouette = survey.silhouette;
  const Vec2 neck = *body.find("neck");
  const std::optional<LimbPair> legs = find_legs(survey, neck);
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
