#include "support/full_character.hpp"

namespace pliant {
namespace {

Geometry square() {
  return {
      .id = "square",
      .vertices = {{0, 0}, {8, 0}, {8, 8.5F}, {0, 8}},
      .triangles = {{0, 1, 2}, {0, 2, 3}},
      .weights = {{{"root", 1}}, {{"root", 0.25F}, {"arm", 0.75F}}, {{"arm", 1}}, {{"root", 1}}},
      .deforms = {{"bulge", {{0, 0}, {1.5F, -2}, {0.1F, 0}, {0, 0}}}}};
}

Clip wave() {
  const Track swing = {
      {"arm", Property::rotation},
      {{.time = 0, .value = 5, .ease = Ease::bezier, .leave = {0.25F, 4}, .arrive = {0.5F, -3}},
       {.time = 0.5F, .value = 720, .ease = Ease::back_in_out},
       {.time = 1.5F}}};
  const Track grip = {{"hand", Property::variant},
                      {{.time = 0, .name = "default"}, {.time = 1, .name = ""}}};
  return {.name = "wave",
          .duration = 1.5F,
          .loop = LoopMode::ping_pong,
          .tracks = {swing,
                     grip,
                     {{"bulge", Property::weight}, {{.value = 1}}},
                     {{"lean", Property::value}, {{.value = -10}}}}};
}

}  // namespace

Character full_character() {
  Character character;
  character.canvas = {-4, 2, 30, 20};
  character.bones = {{"arm", "Left \"arm\" \\ 腕", "root", {1.5F, -2, 30, 2, 0.5F, 3, -4}, 12},
                     {.id = "root"}};
  character.parts = {{.id = "body"}, {"hand", "Hand", {0.1F, 0.2F, 0.3F, 0.4F}, "fist"}};
  character.meshes = {{.part = "body", .geometry = "square", .art = "skin"},
                      {.part = "hand", .geometry = "square", .art = "glove"},
                      {"hand", "fist", "square", "glove", {{0, 0}, {3, 0}, {3, 2}, {0, 2}}}};
  character.art = {{"skin", Image(8, 9, {200, 150, 100, 255})},
                   {"glove", Image(3, 2, {10, 20, 30, 0}), {2.5F, -1}}};
  character.geometries = {square()};
  character.controls = {{"lean", -30, 45, 5}};
  const Pose leaning = {{{"root", Property::shear_x}, -8}, {{"body", Property::depth}, 1}};
  character.grids = {{"leaning", {{"lean", {-30, 5}}}, {leaning, {}}}};
  character.clips = {wave()};
  return character;
}

}  // namespace pliant
