#include "rigger/planner/planner.hpp"

#include <algorithm>

#include <pliant/error.hpp>

#include "geometry/rounding.hpp"
#include "rigger/cuts.hpp"
#include "rigger/planner/arms.hpp"
#include "rigger/planner/creature.hpp"
#include "rigger/planner/face.hpp"
#include "rigger/repainting.hpp"

namespace pliant {
namespace planner {
namespace {

Survey survey_figure(const Image& figure, const Plan* sight) {
  Survey survey = {.silhouette = trace_silhouette(figure), .sight = sight};
  survey.edges = find_edges(survey.silhouette);
  survey.axis = find_medial_axis(survey.silhouette);
  survey.limbs = find_limbs(survey.silhouette, survey.axis);
  survey.head = find_head(survey.silhouette, survey.edges);
  // Soles that were cropped a little look like a cut.
  if (survey.silhouette.cut_off_below && stands_on_feet(survey)) {
    survey.silhouette.cut_off_below = false;
    survey.head = find_head(survey.silhouette, survey.edges);
  }
  return survey;
}

// A joint that is cropped away may lie outside, but not by more than half the picture's size.
void check_in_reach(const Image& figure, const Landmarks& landmarks) {
  const float slack = std::max(figure.width, figure.height) / 2.0F;
  for (const auto& [name, landmark] : landmarks) {
    const auto [x, y] = landmark.at;
    const bool in_reach =
        x >= -slack && y >= -slack && x <= figure.width + slack && y <= figure.height + slack;
    if (!in_reach) {
      throw Error("the landmark \"" + name + "\" lies far outside the picture",
                  "give it in pixels from the top left corner, within " +
                      std::to_string(figure.width) + " x " + std::to_string(figure.height));
    }
  }
}

void check_fit(const Image& figure, const Corrections& corrections) {
  check_in_reach(figure, corrections.landmarks);
  const Plane<Shown>& parts = corrections.parts;
  if (!parts.empty() && (parts.width != figure.width || parts.height != figure.height)) {
    throw Error(
        "the masks are not of the picture's size",
        "make them " + std::to_string(figure.width) + " x " + std::to_string(figure.height));
  }
}

bool has_joint(const Landmarks& landmarks, std::initializer_list<std::string_view> joints) {
  return std::ranges::any_of(joints, [&](std::string_view joint) {
    return landmarks.contains(sides[0].name(joint)) || landmarks.contains(sides[1].name(joint));
  });
}

BodyKind body_kind(const Survey& survey, const Landmarks& edits) {
  if (has_joint(edits, {"ankle", "foot"})) {
    return BodyKind::biped;
  }
  if (survey.sight != nullptr && survey.sight->is_kind_sure) {
    return survey.sight->kind;
  }
  // The outline tells this better than the network, which takes short legs for cropped ones.
  if (!has_joint(edits, {"shoulder", "elbow", "wrist", "hip", "knee"}) && is_creature(survey)) {
    return BodyKind::creature;
  }
  return survey.silhouette.cut_off_below ? BodyKind::bust : BodyKind::biped;
}

// Nobody expects to move a hand after its wrist, or a foot after its ankle.
bool follows_an_edit(const std::string& name, const Landmarks& edits) {
  return std::ranges::any_of(sides, [&](Side side) {
    return (name == side.name("hand") && edits.contains(side.name("wrist"))) ||
           (name == side.name("foot") && edits.contains(side.name("ankle")));
  });
}

// A person's edits, and what the network saw and they leave standing.
Landmarks known_landmarks(const Survey& survey, BodyKind kind, Landmarks edits) {
  Landmarks seen = survey.sight != nullptr ? survey.sight->landmarks : Landmarks();
  std::erase_if(seen, [&](const auto& entry) {
    const Landmarks alone = {entry};
    const bool is_of_a_limb =
        has_joint(alone, {"shoulder", "elbow", "wrist", "hand", "hip", "knee"});
    return follows_an_edit(entry.first, edits) || (kind == BodyKind::creature && is_of_a_limb) ||
           (kind != BodyKind::biped && has_joint(alone, {"ankle", "foot"}));
  });
  edits.merge(seen);
  return edits;
}

Plan plan_biped(const Survey& survey, BodyKind kind, const Landmarks& known) {
  Body body = {.landmarks = known};
  const Affine to_working = inverse(survey.silhouette.to_picture);
  for (auto& [name, landmark] : body.landmarks) {
    // Bounds the searches that scale with the body, for a tiny figure on a huge canvas.
    const auto bounded = [](float value) {
      return std::clamp(value, -working_size, 2 * working_size);
    };
    const Vec2 at = to_working * rounded(landmark).at;
    landmark.at = {bounded(at.x), bounded(at.y)};
  }
  place_head(survey, body);
  place_legs(survey, kind, body);
  for (const Side& side : sides) {
    if (!trace_arm(survey, side, body)) {
      fit_arm(survey, side, body);
    }
  }
  return {kind, std::move(body.landmarks)};
}

// The plan that follows from a person's edits, in the picture's pixels.
Plan plan_with(const Image& figure, const Survey& survey, const Landmarks& edits,
               std::optional<BodyKind> given_kind) {
  const BodyKind kind = given_kind.value_or(body_kind(survey, edits));
  const Landmarks known = known_landmarks(survey, kind, edits);
  Plan plan = kind == BodyKind::creature ? plan_creature(survey) : plan_biped(survey, kind, known);
  for (auto& [name, landmark] : plan.landmarks) {
    landmark.at = survey.silhouette.to_picture * landmark.at;
  }
  for (const auto& [name, landmark] : known) {
    plan.landmarks[name] = edits.contains(name) ? Landmark{landmark.at, 1} : landmark;
  }
  if (survey.sight == nullptr && kind != BodyKind::creature) {
    find_face(figure, plan.landmarks);
  }
  for (auto& [name, landmark] : plan.landmarks) {
    landmark = rounded(landmark);
  }
  return plan;
}

// The plan's own landmark, if it is where the given one is.
const Landmark* repeated(const Plan& plan, const std::string& name, const Landmark& given) {
  const auto found = plan.landmarks.find(name);
  const bool same = found != plan.landmarks.end() && found->second.at == rounded(given).at;
  return same ? &found->second : nullptr;
}

// A whole plan file mixes a person's edits with the planner's own findings, and with what followed
// from the edits of an earlier round. Only planning again tells them apart.
// Afterwards `corrections` has only the edits, and the rest as standing.
Plan plan_corrected(const Image& figure, const Survey& survey, Corrections& corrections) {
  const Plan own = plan_with(figure, survey, {}, std::nullopt);
  const std::optional<BodyKind> kind =
      corrections.kind == own.kind ? std::nullopt : corrections.kind;
  Landmarks edits;
  for (const auto& [name, given] : corrections.landmarks) {
    if (given.confidence >= 1 && repeated(own, name, given) == nullptr) {
      edits[name] = given;
    }
  }
  const Plan earlier = edits.empty() && !kind ? own : plan_with(figure, survey, edits, kind);
  const std::size_t earlier_edits = edits.size();
  for (const auto& [name, given] : corrections.landmarks) {
    const Landmark* found = repeated(earlier, name, given);
    found = found != nullptr ? found : repeated(own, name, given);
    if (found == nullptr) {
      edits[name] = given;
    } else {
      corrections.standing[name] = *found;
    }
  }
  Plan plan = edits.size() == earlier_edits ? earlier : plan_with(figure, survey, edits, kind);
  for (const auto& [name, landmark] : corrections.standing) {
    if (plan.landmarks.contains(name) && !edits.contains(name) && !follows_an_edit(name, edits)) {
      plan.landmarks[name].at = landmark.at;
      plan.landmarks[name].confidence = landmark.confidence;
    }
  }
  corrections.landmarks = std::move(edits);
  corrections.kind = kind;
  return plan;
}

// Soles that the picture's edge has trimmed are no reason to nail a figure down.
std::vector<Segment> cuts_to_hold(const Image& figure, const Plan& plan) {
  std::vector<Segment> cuts = find_cuts(figure);
  for (const Side& side : sides) {
    const auto ankle = plan.landmarks.find(side.name("ankle"));
    if (plan.kind == BodyKind::biped && ankle != plan.landmarks.end() &&
        ankle->second.confidence >= doubtful_confidence) {
      std::erase_if(cuts, [&](const Segment& cut) { return cut.from.y > ankle->second.at.y; });
    }
  }
  return cuts;
}

bool can_shut(std::string_view name) { return std::ranges::count(opening_names, name) > 0; }

// A moved eye is as shut as it was seen to be, unless the person says otherwise.
void set_states(const Corrections& corrections, const Plan* sight, Landmarks& landmarks) {
  for (auto& [name, landmark] : landmarks) {
    if (corrections.shut) {
      landmark.is_shut = corrections.shut->contains(name);
    } else if (sight != nullptr && sight->landmarks.contains(name)) {
      landmark.is_shut = sight->landmarks.at(name).is_shut;
    }
    landmark.is_shut &= can_shut(name);
  }
}

}  // namespace
}  // namespace planner

Landmark rounded(Landmark landmark) {
  landmark.at = rounded(landmark.at, 1);
  landmark.confidence = rounded(landmark.confidence, 2);
  return landmark;
}

Plan plan_figure(const Image& figure, Corrections corrections, std::optional<Plan> sight) {
  planner::check_fit(figure, corrections);
  const planner::Survey survey = planner::survey_figure(figure, sight ? &*sight : nullptr);
  Plan plan = planner::plan_corrected(figure, survey, corrections);
  planner::set_states(corrections, survey.sight, plan.landmarks);
  plan.cuts = planner::cuts_to_hold(figure, plan);
  if (sight) {
    plan.parts = std::move(sight->parts);
  }
  if (corrections.has_masks()) {
    repaint_parts(figure, corrections.parts, plan.parts);
  }
  return plan;
}

Corrections without_findings(const Image& figure, Corrections corrections,
                             const std::optional<Plan>& sight) {
  planner::check_fit(figure, corrections);
  const planner::Survey survey = planner::survey_figure(figure, sight ? &*sight : nullptr);
  planner::plan_corrected(figure, survey, corrections);
  const Plan seen = sight.value_or(Plan());
  std::set<std::string> seen_shut;
  for (const auto& [name, landmark] : seen.landmarks) {
    if (landmark.is_shut && planner::can_shut(name)) {
      seen_shut.insert(name);
    }
  }
  if (corrections.shut == seen_shut) {
    corrections.shut.reset();
  }
  std::vector<Shown>& painted = corrections.parts.values;
  for (std::size_t i = 0; i < std::min(painted.size(), seen.parts.pixels.values.size()); ++i) {
    painted[i] = painted[i] == seen.parts.pixels.values[i] ? Shown::background : painted[i];
  }
  return corrections;
}

}  // namespace pliant
