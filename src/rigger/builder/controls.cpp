#include "rigger/builder/controls.hpp"

#include <algorithm>

#include <pliant/actor.hpp>

#include "character/text.hpp"
#include "rigger/builder/deforms.hpp"
#include "rigger/builder/strain.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

// A control, and the pose at its largest value. The spine's bones point up, so their x is up and
// their y is to the right.
struct Motion {
  const char* control;
  float reach;
  Pose pose;
};

std::vector<Motion> biped_motions(const Body& body) {
  const float head = length(body.head->y_axis);
  const Segment& neck = body.bones[body.bones[body.head_bone].parent].span;
  const float dip = std::min(0.04F * head, 0.07F * distance(neck.from, neck.to));
  const float torso = std::min(2 * length(body.torso.y_axis), 1.5F * body.size);
  const auto bone = [](const char* id, Property property, float value) {
    return Delta{{id, property}, rounded(value, 2)};
  };
  const auto deform = [](const char* id) { return Delta{{id, Property::weight}, 1}; };
  return {
      {"head_yaw", 30, {deform(head_across), bone("head", Property::y, 0.05F * head)}},
      {"head_pitch", 20, {deform(head_up), bone("head", Property::x, dip)}},
      {"head_roll",
       20,
       {bone("neck", Property::rotation, 7), bone("head", Property::rotation, 13)}},
      {"body_yaw", 15, {deform(trunk_across), bone("chest", Property::y, 0.01F * torso)}},
      {"body_pitch",
       10,
       {bone("spine", Property::x, 0.012F * torso), bone("chest", Property::x, 0.022F * torso)}},
      {"body_roll",
       10,
       {bone("spine", Property::rotation, 5), bone("chest", Property::rotation, 5)}},
      {"breath", 1, {deform(trunk_swell), bone("chest", Property::x, 0.013F * torso)}},
  };
}

void add_control(Motion motion, Character& character) {
  std::erase_if(motion.pose, [&](const Delta& delta) {
    return delta.channel.property == Property::weight &&
           !has_deform(character, delta.channel.target);
  });
  Control control = {motion.control, 0, motion.reach};
  Grid grid = {control.id, {{control.id, {0, motion.reach}}}, {{}, motion.pose}};
  if (control.id != "breath") {
    for (Delta& delta : motion.pose) {
      delta.value = -delta.value;
    }
    control.min = -motion.reach;
    grid.axes[0].stops.insert(grid.axes[0].stops.begin(), control.min);
    grid.poses.insert(grid.poses.begin(), motion.pose);
  }
  character.controls.push_back(control);
  character.grids.push_back(std::move(grid));
}

// The largest share of a control's range that strains the figure at neither end.
float safe_share(const Rig& rig, int control) {
  constexpr float least_share = 0.2F;
  const ControlInfo range = rig.control(control);
  for (const float share : {1.0F, 0.8F, 0.6F, 0.4F}) {
    const auto strains = [&](float value) {
      Actor actor(rig);
      actor.set_control(control, value * share);
      actor.update(0);
      return is_strained(actor, smearing);
    };
    if (!strains(range.min) && !strains(range.max)) {
      return share;
    }
  }
  return least_share;
}

}  // namespace

bool has_deform(const Character& character, const std::string& id) {
  return std::ranges::any_of(character.geometries, [&](const Geometry& geometry) {
    return std::ranges::count(geometry.deforms, id, &Deform::id) > 0;
  });
}

std::vector<std::string> add_controls(const Body& body, Character& character) {
  const Motion breath_alone = {"breath", 1, {{{trunk_swell, Property::weight}, 1}}};
  for (const Motion& motion : body.head ? biped_motions(body) : std::vector{breath_alone}) {
    add_control(motion, character);
  }

  std::vector<std::string> notes;
  const Rig rig = bake_without_art(character);
  for (int i = 0; i < rig.count(Kind::control); ++i) {
    Control& control = character.controls[i];
    if (const float share = safe_share(rig, i); share < 1 && control.min < 0) {
      control.max = rounded(control.max * share, 1);
      control.min = -control.max;
      notes.push_back(control.id + " goes only to " + number_text(control.max) +
                      " degrees, because more would distort the picture");
    }
  }
  return notes;
}

}  // namespace pliant
