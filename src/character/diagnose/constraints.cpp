// Why a constraint does nothing, or undoes the rest pose or a clip.
#include <algorithm>

#include <pliant/actor.hpp>

#include "character/diagnose/symptoms.hpp"
#include "character/text.hpp"

namespace pliant::checking {
namespace {

// Of the canvas's longer side; less is taken for rounding by whoever placed the target.
constexpr float noticeable_shift = 0.02F;

template <typename... Rules>
bool is_any_of(const Constraint& constraint) {
  return (std::holds_alternative<Rules>(constraint.rule) || ...);
}

bool has_fixed_mix(const Patient& patient, const Constraint& constraint) {
  return !patient.written.contains({constraint.id, Property::mix}) &&
         !patient.written.contains({"", Property::strength});
}

// Whether nothing that comes before it has a say in its bones' rotations.
bool always_sets_rotation(const Patient& patient, const Constraint& constraint) {
  const auto* ik = std::get_if<Ik>(&constraint.rule);
  // A long chain starts from its animated pose, and so does one that keeps its bend.
  const bool is_exact = ik != nullptr ? constraint.bones.size() <= 2 && ik->bend != 0
                                      : is_any_of<LookAt, CopyRotation>(constraint);
  return is_exact && constraint.mix * patient.character.strength == 1 &&
         !constraint.target.empty() && constraint.outfits.empty() &&
         has_fixed_mix(patient, constraint);
}

bool moves(const Constraint& constraint, const std::string& bone) {
  return std::ranges::count(constraint.bones, bone) > 0;
}

void diagnose_idle(const Patient& patient, const Constraint& constraint, Report& report) {
  const Skeleton& skeleton = patient.skeleton;
  // One without a target is for the host to drive, which then sets its mix too.
  const bool is_for_host =
      constraint.target.empty() && !is_any_of<Spring, LimitRotation>(constraint);
  if (constraint.mix == 0 && !is_for_host && has_fixed_mix(patient, constraint)) {
    report.warning("constraint-off",
                   "has no effect: its mix is 0, and no clip or pose changes that",
                   "raise its mix, unless the host is to");
  }
  const bool has_tip = skeleton.tips[skeleton.index_of.at(constraint.bones.back())] != Vec2{};
  const bool needs_tip =
      is_any_of<Spring>(constraint) || (is_any_of<Ik>(constraint) && constraint.bones.size() > 1);
  if (needs_tip && !has_tip) {
    report.warning(
        "zero-length",
        "its last bone " + in_quotes(constraint.bones.back()) + " has no length and no child",
        "give that bone a length");
  }
  if (is_any_of<Ik, LookAt>(constraint) && !constraint.target.empty()) {
    for (int bone = skeleton.index_of.at(constraint.target); bone >= 0;
         bone = skeleton.parents[bone]) {
      if (moves(constraint, skeleton.bones[bone]->id)) {
        report.warning("target-in-chain",
                       "its target " + in_quotes(constraint.target) +
                           " moves with the bones that reach for it",
                       "give the target a parent outside the chain");
        return;
      }
    }
  }
}

void diagnose_rivals(const Patient& patient, std::size_t index, Report& report) {
  const std::vector<Constraint>& stack = patient.character.constraints;
  const Constraint& constraint = stack[index];
  const auto overrides = [&](const Constraint& later) {
    return always_sets_rotation(patient, later) &&
           std::ranges::all_of(constraint.bones, [&](auto& bone) { return moves(later, bone); });
  };
  const auto later =
      std::find_if(stack.begin() + static_cast<std::ptrdiff_t>(index) + 1, stack.end(), overrides);
  if (later != stack.end() && is_any_of<Ik, LookAt, CopyRotation, Spring>(constraint)) {
    report.warning(
        "constraint-overridden",
        "has no effect: constraint " + in_quotes(later->id) + " turns the same bones after it",
        "move it after that one, or lower that one's mix");
  }
  if (!always_sets_rotation(patient, constraint)) {
    return;
  }
  for (const Clip& clip : patient.character.clips) {
    for (const Track& track : clip.tracks) {
      if (track.channel.property == Property::rotation && moves(constraint, track.channel.target)) {
        report.warning("track-overridden",
                       "overwrites the rotation that clip " + in_quotes(clip.name) +
                           " gives bone " + in_quotes(track.channel.target),
                       "key its target instead, or key its mix to 0 in that clip");
        return;
      }
    }
  }
}

// Turns the constraints on one after another, to see which of them moves its bones off their rest.
void diagnose_rest(const Patient& patient, Report& report) {
  const std::vector<Constraint>& stack = patient.character.constraints;
  const Rect canvas = patient.character.canvas;
  const float tolerance =
      noticeable_shift * static_cast<float>(std::max(canvas.width, canvas.height));
  Actor actor(patient.rig);
  actor.reset_to_rest();
  for (std::size_t i = 0; i < stack.size(); ++i) {
    actor.hold(Property::mix, static_cast<int>(i), 0);
  }
  actor.update(0);
  for (std::size_t i = 0; i < stack.size(); ++i) {
    const int bone = patient.skeleton.index_of.at(stack[i].bones.back());
    const Affine before = actor.bone_world(bone);
    actor.release(Property::mix, static_cast<int>(i));
    actor.update(0);
    const Affine after = actor.bone_world(bone);
    const Vec2 tip = patient.skeleton.tips[bone];
    const float shift =
        std::max(distance(before.origin, after.origin), distance(before * tip, after * tip));
    if (shift > tolerance) {
      report.about("constraint", stack[i].id);
      report.warning("rest-overwritten",
                     "moves bone " + in_quotes(stack[i].bones.back()) + " " +
                         number_text(std::round(shift)) +
                         " px from its rest pose before anything plays",
                     "put its target where the bones end and check its bend, or rest its mix at 0");
    }
  }
}

}  // namespace

void diagnose_constraints(const Patient& patient, Report& report) {
  const std::vector<Constraint>& stack = patient.character.constraints;
  if (stack.empty()) {
    return;
  }
  if (patient.character.strength == 0 && !patient.written.contains({"", Property::strength})) {
    report.about("constraints");
    report.warning("constraint-off", "none has any effect, because the character's strength is 0",
                   "raise it, unless the host is to");
  }
  for (std::size_t i = 0; i < stack.size(); ++i) {
    report.about("constraint", stack[i].id);
    diagnose_idle(patient, stack[i], report);
    diagnose_rivals(patient, i, report);
  }
  diagnose_rest(patient, report);
}

}  // namespace pliant::checking
