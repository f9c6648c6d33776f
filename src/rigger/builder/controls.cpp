#include "rigger/builder/controls.hpp"

#include <algorithm>

#include <pliant/actor.hpp>

#include "character/text.hpp"
#include "geometry/rounding.hpp"
#include "rigger/builder/deforms.hpp"
#include "rigger/builder/strain.hpp"
#include "rigger/grids.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

// A face that is turned farther aside than this is running out of cheek.
constexpr float three_quarters = 0.45F;

// The spine's bones point up, so their x is up and their y is to the right.
Delta bone_delta(const std::string& id, Property property, float value) {
  return {{id, property}, rounded(value, 2)};
}

// The pose is that at the control's largest value. At its smallest it is the opposite.
void add_motion(Character& character, const std::string& id, float reach, const Pose& pose) {
  Pose opposite = pose;
  for (Delta& delta : opposite) {
    delta.value = -delta.value;
  }
  character.controls.push_back({id, -reach, reach});
  add_grid(character, {id, {{id, {-reach, 0, reach}}}, {opposite, {}, pose}});
}

// `across` and `up` are from -1 to 1.
Pose head_direction(const Body& body, float across, float up) {
  Pose pose = {weight_delta(head_across, across), weight_delta(head_up, up)};
  if (!body.head) {
    return pose;
  }
  const float half_head = length(body.head->y_axis);
  const Segment& neck = body.bones[body.bones[body.head_bone].parent].span;
  const float room = body.is_head_layered ? half_head : 0.07F * distance(neck.from, neck.to);
  pose.push_back(bone_delta("head", Property::y, 0.05F * half_head * across));
  pose.push_back(bone_delta("head", Property::x, std::min(0.04F * half_head, room) * up));
  // Seen from the front, a head that looks up and aside seems to tip.
  pose.push_back(bone_delta("head", Property::rotation, -2.5F * across * up));
  return pose;
}

Pose head_roll(const Body& body) {
  if (!body.head) {
    return {weight_delta(head_twist, 1)};
  }
  Pose pose = {bone_delta("neck", Property::rotation, 7),
               bone_delta("head", Property::rotation, 13)};
  // Hair goes on hanging down.
  for (const Dangler& dangler : body.danglers) {
    const BodyBone& first = body.bones[dangler.bones.front()];
    const float hang = ramp(normalized(first.span.to - first.span.from).y, 0.3F, 0.9F);
    if (first.parent == body.head_bone) {
      pose.push_back(bone_delta(first.id, Property::rotation, -dangler.limit * hang));
    }
  }
  return pose;
}

void add_head_controls(const Body& body, Character& character) {
  constexpr float yaw = 30;
  constexpr float pitch = 20;
  character.controls.push_back({"head_yaw", -yaw, yaw});
  character.controls.push_back({"head_pitch", -pitch, pitch});
  add_grid(character, sampled_grid("head", {"head_yaw", {-yaw, 0, yaw}},
                                   {"head_pitch", {-pitch, 0, pitch}}, [&](float across, float up) {
                                     return head_direction(body, across / yaw, up / pitch);
                                   }));
  add_motion(character, "head_roll", 20, head_roll(body));
}

void add_trunk_controls(const Body& body, Character& character) {
  const float torso = std::min(2 * length(body.torso.y_axis), 1.5F * body.size);
  Pose breath = {weight_delta(trunk_swell, 1)};
  if (body.head) {
    add_motion(character, "body_yaw", 15,
               {weight_delta(trunk_across, 1), bone_delta("chest", Property::y, 0.01F * torso)});
    add_motion(character, "body_pitch", 10,
               {bone_delta("spine", Property::x, 0.012F * torso),
                bone_delta("chest", Property::x, 0.022F * torso)});
    add_motion(
        character, "body_roll", 10,
        {bone_delta("spine", Property::rotation, 5), bone_delta("chest", Property::rotation, 5)});
    breath.push_back(bone_delta("chest", Property::x, 0.013F * torso));
  }
  character.controls.push_back({"breath", 0, 1});
  add_grid(character, {"breath", {{"breath", {0, 1}}}, {{}, breath}});
}

// The largest share of a control's range that strains the figure at neither end.
float safe_share(const Rig& rig, int control, const StrainLimits& limits) {
  constexpr float least_share = 0.2F;
  const ControlInfo range = rig.control(control);
  for (const float share : {1.0F, 0.8F, 0.6F, 0.4F}) {
    const auto strains = [&](float value) {
      Actor actor(rig);
      actor.set_control(control, value * share);
      actor.update(0);
      return is_strained(actor, limits);
    };
    if (!strains(range.min) && !strains(range.max)) {
      return share;
    }
  }
  return least_share;
}

}  // namespace

std::vector<std::string> add_controls(const Body& body, float aside, Character& character) {
  if (body.face) {
    add_head_controls(body, character);
  }
  add_trunk_controls(body, character);

  std::vector<std::string> notes;
  const Rig rig = bake_without_art(character);
  for (int i = 0; i < rig.count(Kind::control); ++i) {
    Control& control = character.controls[i];
    if (const float share =
            safe_share(rig, i, body.is_head_layered ? smearing_of_layers : smearing);
        share < 1 && control.min < 0) {
      control.max = rounded(control.max * share, 1);
      control.min = -control.max;
      notes.push_back(control.id + " goes only to " + number_text(control.max) +
                      " degrees, because more would distort the picture");
    }
  }
  if (std::abs(aside) > three_quarters) {
    Control& yaw = character.controls.front();
    float& farther = aside < 0 ? yaw.min : yaw.max;
    farther = rounded(farther / 2, 1);
    notes.push_back("head_yaw goes only to " + number_text(farther) +
                    " degrees on one side, because the face is drawn turned that way");
  }
  return notes;
}

}  // namespace pliant
