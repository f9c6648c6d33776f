#include "rigger/face/face_controls.hpp"

#include <algorithm>

#include "geometry/rounding.hpp"
#include "rigger/grids.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

Delta opacity_of(const std::string& part, float value) {
  return {{part, Property::opacity}, rounded(value, 3)};
}

// The lids meet a little before the end, and the closed art fades in just before they do.
Pose eye_pose(const std::string& eye, float open, float smile) {
  constexpr float lids_meet = 0.1F;
  const float shut = ramp(open, 1, lids_meet);
  const float lashes = ramp(open, 0, lids_meet);
  return {weight_delta(eye + "_shut", shut), weight_delta(eye + "_smile", smile * (1 - shut)),
          weight_delta(eye + "_shut_smile", smile * shut), opacity_of(eye + "_lashes", lashes),
          opacity_of(eye + "_closed", ramp(open, 2 * lids_meet, lids_meet))};
}

Pose mouth_pose(float open, float shape, float rest) {
  const float parted = ramp(open, 0, 0.06F);
  const float wide = std::max(shape, 0.0F);
  const float round = std::max(-shape, 0.0F);
  return {weight_delta("mouth_shut", 1 - open),
          weight_delta("mouth_open", open),
          weight_delta(mouth_jaw, open - rest),
          weight_delta("mouth_wide", wide * (1 - open)),
          weight_delta("mouth_round", round * (1 - open)),
          weight_delta("mouth_open_wide", wide * open),
          weight_delta("mouth_open_round", round * open),
          opacity_of("mouth_rim", parted),
          opacity_of("mouth_drawn", parted),
          opacity_of("mouth_closed", ramp(open, 0.16F, 0.06F))};
}

// From -1 to 1. Without a deform of its own for the negative side, the other one goes backwards.
void add_signed(Character& character, const std::string& control, const std::string& positive,
                const std::string& negative = "") {
  character.controls.push_back({control, -1, 1});
  const Delta least = negative.empty() ? weight_delta(positive, -1) : weight_delta(negative, 1);
  add_grid(character,
           {control, {{control, {-1, 0, 1}}}, {{least}, {}, {weight_delta(positive, 1)}}});
}

struct Mood {
  const char* name;
  float eyes;  // how open
  float eye_smile;
  float iris;
  float brow_y;
  float brow_angle;
  float mouth_open;
  float mouth_shape;
  float mouth_smile;
};

constexpr std::array<Mood, 4> moods = {{
    {"happy", 1, 0.8F, 0, 0.5F, 0.15F, 0.45F, 0.5F, 1},
    {"sad", 0.78F, 0, 0.2F, 0.1F, 1, 0, -0.15F, -1},
    {"angry", 0.75F, 0.3F, -0.4F, -0.7F, -1, 0, -0.2F, -0.8F},
    {"surprised", 1, 0, -0.6F, 1, 0.2F, 0.8F, -0.9F, -0.2F},
}};

}  // namespace

void add_face_controls(Character& character, const Features& features) {
  for (const std::string eye : {"eye_left", "eye_right"}) {
    character.controls.push_back({eye + "_open", 0, 1, features.eyes_rest});
    add_grid(character,
             sampled_grid(eye, {eye + "_open", {0, 0.1F, 0.2F, 1}}, {"eye_smile", {0, 1}},
                          [&](float open, float smile) { return eye_pose(eye, open, smile); }));
  }
  character.controls.push_back({"eye_smile", 0, 1});
  add_signed(character, "gaze_x", "gaze_right", "gaze_left");
  for (const std::string control : {"gaze_y", "iris_size"}) {
    add_signed(character, control, control);
  }
  for (const std::string brow : {"brow_left", "brow_right"}) {
    add_signed(character, brow + "_x", brow + "_x");
    add_signed(character, brow + "_y", brow + "_up", brow + "_down");
    add_signed(character, brow + "_angle", brow + "_angle");
    add_signed(character, brow + "_shape", brow + "_shape");
  }
  character.controls.push_back({"mouth_open", 0, 1, features.mouth_rest});
  character.controls.push_back({"mouth_shape", -1, 1});
  add_grid(character, sampled_grid("mouth", {"mouth_open", {0, 0.06F, 0.16F, 1}},
                                   {"mouth_shape", {-1, 0, 1}}, [&](float open, float shape) {
                                     return mouth_pose(open, shape, features.mouth_rest);
                                   }));
  add_signed(character, "mouth_smile", "mouth_smile", "mouth_frown");
}

void add_standard_expressions(Character& character) {
  for (const Mood& mood : moods) {
    if (std::ranges::count(character.expressions, mood.name, &Expression::id) > 0) {
      continue;
    }
    Pose values;
    const auto set = [&](const std::string& id, float value) {
      if (std::ranges::find(character.controls, id, &Control::id)->rest != value) {
        values.push_back({{id, Property::value}, value});
      }
    };
    for (const std::string side : {"_left", "_right"}) {
      set("eye" + side + "_open", mood.eyes);
      set("brow" + side + "_y", mood.brow_y);
      set("brow" + side + "_angle", mood.brow_angle);
    }
    set("eye_smile", mood.eye_smile);
    set("iris_size", mood.iris);
    set("mouth_open", mood.mouth_open);
    set("mouth_shape", mood.mouth_shape);
    set("mouth_smile", mood.mouth_smile);
    character.expressions.push_back({.id = mood.name, .values = std::move(values)});
  }
}

}  // namespace pliant
