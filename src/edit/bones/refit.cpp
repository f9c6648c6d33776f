#include "edit/bones/refit.hpp"

#include "character/lookup.hpp"
#include "edit/bones/key_axes.hpp"
#include "geometry/rounding.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::edit {
namespace {

bool has_changed_hands(const RestBone& before, const RestBone& after) {
  const auto hand_of = [](const RestBone& each) {
    return handedness(inherited_axes(each.parent, each.bone.inherit, 0));
  };
  return hand_of(before) != hand_of(after);
}

void refit_keys(Character& character, const Refit& change, const RestPose& after) {
  for (const auto& [id, now] : after) {
    const auto was = change.before.find(id);
    if (was == change.before.end() || change.carriers.contains(id) || is_flat(now.parent)) {
      continue;
    }
    if (!has_same_axes(was->second.parent, now.parent)) {
      convert_position_keys(character, id, inverse(now.parent) * was->second.parent);
    }
    if (has_changed_hands(was->second, now)) {
      reverse_rotation_keys(character, id);
    }
  }
}

void refit_prop(Prop& prop, const Refit& change, const RestPose& after) {
  if (prop.bone.empty() || change.carriers.contains(prop.bone)) {
    return;
  }
  const Affine world = prop_axes(prop, change.before.at(prop.bone).world) * to_affine(prop.offset);
  prop.bone = change.heir_of(prop.bone);
  const Affine axes = prop.bone.empty() ? Affine() : prop_axes(prop, after.at(prop.bone).world);
  prop.offset = transform_giving(world, axes, prop.offset);
}

// A skin's bones take their namesakes' places, so its own rest pose has to change as theirs did.
void refit_skin(Character& skin, const std::vector<Bone>& body, const Refit& change,
                const RestPose& after) {
  const RestPose before = rest_pose_of(skin);
  Worlds worlds = worlds_of(before);
  for (const auto& [own, namesake] : namesakes_of(skin.bones, body)) {
    const auto was = change.before.find(namesake);
    if (was != change.before.end() && !change.carriers.contains(namesake) &&
        !is_flat(was->second.world)) {
      worlds[own] = worlds[own] * inverse(was->second.world) * after.at(namesake).world;
    }
  }
  stand_bones(skin, worlds);
  refit(skin, {before});
}

// Changes a rule's offsets by as much as its bone and its target have shifted under the picture.
struct RuleRefitter {
  struct Shift {
    RestBone was;
    RestBone now;

    float turn() const { return angle_between(was.world.x_axis, now.world.x_axis); }
  };
  Shift bone;
  Shift target;

  void turn(float& offset) const {
    if (const float by = rounded(bone.turn() - target.turn(), 3); by != 0) {
      offset = rounded(wrap_degrees(offset + by), 3);
    }
  }
  void shift(Vec2& offset) const {
    const Vec2 point = target.was.world * offset + bone.now.world.origin - bone.was.world.origin;
    if (distance(point, target.now.world * offset) > 0.01F && !is_flat(target.now.world)) {
      offset = rounded(inverse(target.now.world) * point, 3);
    }
  }

  void operator()(LimitRotation& limit) const {
    const float was = bone.was.bone.rest.rotation;
    const float now = bone.now.bone.rest.rotation;
    if (has_changed_hands(bone.was, bone.now)) {
      limit = {rounded(now + was - limit.max, 3), rounded(now + was - limit.min, 3)};
    } else if (was != now) {
      limit = {rounded(limit.min + now - was, 3), rounded(limit.max + now - was, 3)};
    }
  }
  void operator()(CopyRotation& copy) const { turn(copy.offset); }
  void operator()(CopyPosition& copy) const { shift(copy.offset); }
  void operator()(LookAt& look) const {
    if (const float by = rounded(bone.turn(), 3); by != 0) {
      look.offset = rounded(wrap_degrees(look.offset + by), 3);
    }
  }
  void operator()(CopyTransform& copy) const {
    if (!copy.local && !copy.relative) {
      turn(copy.offset_rotation);
      shift(copy.offset);
    }
  }
  void operator()(const auto& /*has_no_offsets*/) const {}
};

// Else a bone that was turned with its picture would snap back as soon as it is played.
void widen_limit(LimitRotation& limit, const std::string& bone, const Refit& change,
                 const RestPose& after) {
  if (!change.carriers.contains(bone)) {
    return;
  }
  const float was = change.before.at(bone).bone.rest.rotation;
  const float now = was + wrap_degrees(after.at(bone).bone.rest.rotation - was);
  if (was >= limit.min && was <= limit.max) {
    limit = {std::min(limit.min, rounded(now, 3)), std::max(limit.max, rounded(now, 3))};
  }
}

void refit_constraint(Constraint& constraint, const Refit& change, const RestPose& after) {
  const auto shift_of = [&](const std::string& id) -> RuleRefitter::Shift {
    const auto now = after.find(id);
    if (now == after.end()) {
      return {};
    }
    const auto was = change.before.find(id);
    const bool has_shifted = was != change.before.end() && !change.carriers.contains(id);
    return {has_shifted ? was->second : now->second, now->second};
  };
  // Several bones share one offset, which can then follow only the target.
  std::visit(RuleRefitter{shift_of(constraint.bones.size() == 1 ? constraint.bones[0] : ""),
                          shift_of(constraint.target)},
             constraint.rule);
  if (auto* limit = std::get_if<LimitRotation>(&constraint.rule)) {
    for (const std::string& bone : constraint.bones) {
      widen_limit(*limit, bone, change, after);
    }
  }
}

}  // namespace

Affine prop_axes(const Prop& prop, const Affine& bone) {
  if (prop.inherit_rotation && prop.inherit_scale) {
    return bone;
  }
  const float hand = handedness(bone);
  const Vec2 along = prop.inherit_rotation ? normalized(bone.x_axis) : Vec2{hand, 0};
  const float width = prop.inherit_scale ? length(bone.x_axis) : 1;
  const float height = prop.inherit_scale ? length(bone.y_axis) : 1;
  return {along * width, perpendicular(along) * hand * height, bone.origin};
}

void refit(Character& character, const Refit& change) {
  const RestPose after = rest_pose_of(character);
  refit_geometries(character, change, after);
  refit_keys(character, change, after);
  std::set<std::string> skins;
  for (Prop& prop : character.props) {
    refit_prop(prop, change, after);
    if (prop.skin && skins.insert(prop.rig).second) {
      refit_skin(get_by_id(character.rigs, prop.rig, "rig"), character.bones, change, after);
    }
  }
  for (Constraint& constraint : character.constraints) {
    refit_constraint(constraint, change, after);
  }
}

}  // namespace pliant::edit
