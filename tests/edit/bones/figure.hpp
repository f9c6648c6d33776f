// A figure that is bound in every way that the format has, and ways to see where it is drawn.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include <pliant/build.hpp>

#include "character/lookup.hpp"
#include "support/characters.hpp"

namespace pliant::edit {

// hips > spine > arm_left > hand_left, and hips > leg. The clip "bulge" shows all deforms.
inline Character bound_figure() {
  Character figure = {.canvas = {0, 0, 200, 200}};
  add_bone(figure, "hips", "", {100, 140}, {100, 120});
  add_bone(figure, "spine", "hips", {100, 120}, {104, 60});
  add_bone(figure, "arm_left", "spine", {90, 70}, {50, 80});
  add_bone(figure, "hand_left", "arm_left", {50, 80}, {30, 100});
  add_bone(figure, "leg", "hips", {95, 145}, {90, 195});
  add_square(figure, "body", "spine", {80, 60, 40, 80}, {200, 0, 0, 255});
  add_square(figure, "arm", "arm_left", {30, 65, 60, 20}, {0, 200, 0, 255});
  add_square(figure, "leg", "leg", {85, 145, 14, 50}, {0, 0, 200, 255});

  Geometry& body = figure.geometries[0];
  body.weights[2] = body.weights[3] = {{"spine", 0.25F}, {"hips", 0.75F}};
  body.deforms = {{"breath", {{-3, 0}, {3, 1}, {0, 0}, {0, 2}}}};
  Geometry& arm = figure.geometries[1];
  arm.weights = {{{"hand_left", 0.5F, Vec2{4, 24}}, {"arm_left", 0.5F, Vec2{57, 20}}},
                 {{"arm_left", 0.75F, Vec2{0, 5}}, {"spine", 0.25F}},
                 {{"arm_left"}},
                 {{"hand_left", 1, Vec2{17, 10}}}};
  arm.deforms = {{"flex", {{1, 2}, {3, -1}, {0, 4}, {2, 2}, {-2, 1}, {5, 0}}, true}};

  Character sword = {.canvas = {0, 0, 4, 30}, .bones = {{"grip"}}, .id = "sword"};
  add_square(sword, "blade", "grip", {0, 0, 4, 30}, {200, 200, 200, 255});
  Character sleeve = {.canvas = figure.canvas, .bones = figure.bones, .id = "sleeve"};
  add_square(sleeve, "cloth", "arm_left", {55, 66, 30, 18}, {90, 90, 0, 255});
  figure.rigs = {sword, sleeve};
  figure.props = {
      {.id = "sword", .rig = "sword", .bone = "hand_left", .offset = {20, 2, 40}, .attached = true},
      {.id = "sleeve", .rig = "sleeve", .skin = true, .attached = true}};
  figure.clips = {{.name = "bulge",
                   .duration = 1,
                   .tracks = {{{"breath", Property::weight}, {{0, 1}}},
                              {{"flex", Property::weight}, {{0, 1}}}}}};
  return figure;
}

// The vertices of each visible part, those of props too, by its name.
using Drawn = std::map<std::string, std::vector<Vec2>>;

inline Drawn drawn_at(const Character& character, std::string_view clip = "", float time = 0) {
  Actor actor(bake(character).rig);
  if (!clip.empty()) {
    actor.play(actor.rig().find(Kind::clip, clip), {.loop = LoopMode::once});
  }
  actor.update(time);
  Drawn drawn;
  for (int i = 0; i < actor.visible_part_count(); ++i) {
    const PartView view = actor.visible_part(i);
    drawn[std::string(view.name)] = {view.vertices.begin(), view.vertices.end()};
  }
  return drawn;
}

inline testing::AssertionResult is_drawn_alike(const Drawn& actual, const Drawn& expected,
                                               float slack = 0.05F) {
  for (const auto& [name, vertices] : expected) {
    if (!actual.contains(name) || actual.at(name).size() != vertices.size()) {
      return testing::AssertionFailure() << name << " is gone, or has other vertices";
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (const float away = distance(actual.at(name)[i], vertices[i]); !(away <= slack)) {
        return testing::AssertionFailure()
               << "vertex " << i << " of " << name << " is " << away << " px away";
      }
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace pliant::edit
