// What the steps that plan a biped share. Everything here is in the working copy's pixels.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "rigger/plan.hpp"
#include "rigger/planner/head.hpp"
#include "rigger/planner/medial_axis.hpp"

namespace pliant::planner {

// All that is measured on a picture before any correction is looked at.
struct Survey {
  Silhouette silhouette;
  Plane<Edge> edges;
  MedialAxis axis;
  std::vector<Limb> limbs;
  Head head;
};

// How sure the planner is of a landmark, by how it was found.
inline constexpr float traced_confidence = 0.85F;  // on a limb that stands clear
inline constexpr float seen_confidence = 0.6F;     // from the outline or the line art
inline constexpr float guessed_confidence = 0.3F;  // from proportions

struct Side {
  std::string_view suffix;
  float sign = 0;  // of x, going outwards

  std::string name(std::string_view joint) const { return std::string(joint).append(suffix); }
};

inline constexpr std::array<Side, 2> sides = {{{"_left", -1}, {"_right", 1}}};

// A biped's landmarks as they are found. It starts with the corrections, and the first word on a
// landmark stands, so each step builds on what a person said.
struct Body {
  Landmarks landmarks;
  float head_height = 1;
  float half_width = 1;    // from the neck to a shoulder
  float torso_length = 1;  // from the neck to the hips

  std::optional<Vec2> find(std::string_view name) const {
    const auto found = landmarks.find(name);
    return found == landmarks.end() ? std::nullopt : std::optional(found->second.at);
  }

  // Returns where the landmark is afterwards.
  Vec2 propose(const std::string& name, Vec2 at, float confidence) {
    return landmarks.try_emplace(name, Landmark{at, confidence}).first->second.at;
  }
};

// The steps, in their order.

// `head_top`, `chin` and `neck`, and the head's height and the shoulders' width.
void place_head(const Survey& survey, Body& body);

// Hips to feet, and the torso's length.
void place_legs(const Survey& survey, BodyKind kind, Body& body);

// Shoulders to hands.
void place_arms(const Survey& survey, Body& body);

}  // namespace pliant::planner
