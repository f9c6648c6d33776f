#include <iostream>

#include <pliant/build.hpp>
#include <pliant/error.hpp>

int main() try {
  using namespace pliant;

  Character arm = {.canvas = {0, 0, 160, 24}};
  add_bone(arm, "upper", "", {0, 12}, {80, 12});
  add_bone(arm, "lower", "upper", {80, 12}, {160, 12});
  cover_part(arm, "skin", Image(160, 24, {242, 132, 47, 255}), {0, 0}, {.cell_size = 12});
  weight_part(arm, "skin", {"upper", "lower"});
  const Track bend = {.channel = {.target = "lower", .property = Property::rotation},
                      .keys = {{.time = 0, .value = 0}, {.time = 1, .value = 90}}};
  arm.clips.push_back({.name = "bend", .duration = 1, .loop = LoopMode::once, .tracks = {bend}});

  const Baked baked = bake(arm, {.max_page_size = 4096});
  Actor actor(baked.rig);
  actor.play(0);
  actor.update(1);
  const Vec2 tip = actor.bone_world(1) * baked.rig.bone(1).tip;
  std::cout << "built " << tip.x << ' ' << tip.y << ' ' << actor.hit_test({80, 80}).has_value()
            << ' ' << baked.pages.size() << '\n';

  overwrite_rest(arm, actor);
  add_bone(arm, "lower", "", {}, {});
} catch (const pliant::Error& /*taken*/) {
  std::cout << "refused\n";
}
