#include "edit/bones/dependents.hpp"

#include "character/text.hpp"
#include "edit/removal.hpp"

namespace pliant::edit {
namespace {

// Of equally long runs, the one nearest the tip.
std::vector<std::string> longest_chain(const std::vector<std::string>& bones,
                                       const RestPose& pose) {
  std::vector<std::string> longest;
  std::vector<std::string> run;
  for (const std::string& bone : bones) {
    if (!run.empty() && pose.at(bone).bone.parent != run.back()) {
      run.clear();
    }
    run.push_back(bone);
    if (run.size() >= longest.size()) {
      longest = run;
    }
  }
  return longest;
}

// False if nothing is left for it to do.
bool mend_constraint(Constraint& constraint, const Refit& change, const RestPose& after,
                     std::vector<std::string>& notes) {
  const bool has_lost_target = !std::holds_alternative<FollowPath>(constraint.rule) &&
                               change.heirs.contains(constraint.target);
  std::erase_if(constraint.bones,
                [&](const std::string& bone) { return change.heirs.contains(bone); });
  if (has_lost_target || constraint.bones.empty()) {
    notes.push_back("constraint " + in_quotes(constraint.id) + " went with its " +
                    (has_lost_target ? "target" : "bone"));
    return false;
  }
  if (std::holds_alternative<Ik>(constraint.rule) ||
      std::holds_alternative<Spring>(constraint.rule)) {
    std::vector<std::string> chain = longest_chain(constraint.bones, after);
    if (chain != constraint.bones) {
      notes.push_back("the chain of constraint " + in_quotes(constraint.id) +
                      " came apart, and its longest piece was kept");
      constraint.bones = std::move(chain);
    }
  }
  return true;
}

bool is_under_mask(const RestPose& pose, const std::string& bone,
                   const std::vector<std::string>& mask) {
  return std::ranges::any_of(mask,
                             [&](const std::string& top) { return is_within(pose, bone, top); });
}

void mend_mask(Layer& layer, const Refit& change, const RestPose& after,
               std::vector<std::string>& notes) {
  const std::vector<std::string> old_mask = layer.bones;
  std::erase_if(layer.bones, [&](const std::string& bone) { return !after.contains(bone); });
  const auto was_masked = [&](const std::string& bone) {
    return change.before.contains(bone) && is_under_mask(change.before, bone, old_mask);
  };
  std::vector<std::string> escaped;
  for (const auto& [id, now] : after) {
    if (was_masked(id) && !was_masked(now.bone.parent) && !is_under_mask(after, id, layer.bones)) {
      escaped.push_back(id);
    }
  }
  layer.bones.insert(layer.bones.end(), escaped.begin(), escaped.end());
  // An empty mask would let the layer move every bone.
  if (layer.bones.empty() && !old_mask.empty()) {
    layer.weight = 0;
    notes.push_back("layer " + in_quotes(layer.id) + " has no bone left, so its weight is now 0");
  }
}

}  // namespace

void mend_dependents(Character& character, const Refit& change, const RestPose& after,
                     std::vector<std::string>& notes) {
  std::vector<std::string> useless;
  for (Constraint& constraint : character.constraints) {
    if (!mend_constraint(constraint, change, after, notes)) {
      useless.push_back(constraint.id);
    }
  }
  for (const std::string& id : useless) {
    remove_thing(character, Kind::constraint, id);
  }
  for (Layer& layer : character.layers) {
    mend_mask(layer, change, after, notes);
  }
  for (Prop& prop : character.props) {
    for (Aim& aim : prop.aims) {
      aim.bone = aim.prop.empty() ? change.heir_of(aim.bone) : aim.bone;
    }
    std::erase_if(prop.aims, [](const Aim& aim) { return aim.bone.empty(); });
  }
}

}  // namespace pliant::edit
