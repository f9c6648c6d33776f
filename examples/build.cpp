// Builds a character in code: an arm of two bones that bends to reach a point.
//
//     build/examples/build
#include <cstdio>

#include <pliant/build.hpp>
#include <pliant/error.hpp>

namespace {

pliant::Character make_arm() {
  pliant::Character arm = {.canvas = {0, -12, 160, 24}};
  pliant::add_bone(arm, "upper", "", {0, 0}, {80, 0});
  pliant::add_bone(arm, "lower", "upper", {80, 0}, {160, 0});

  const pliant::Image orange_bar(160, 24, {242, 132, 47, 255});
  pliant::cover_part(arm, "skin", orange_bar, {0, -12}, {.cell_size = 12});
  pliant::weight_part(arm, "skin");

  arm.constraints.push_back({.id = "reach", .rule = pliant::Ik{}, .bones = {"upper", "lower"}});
  return arm;
}

}  // namespace

int main() try {
  using pliant::Kind;

  const pliant::Baked baked = pliant::bake(make_arm());
  const pliant::Rig& rig = baked.rig;

  pliant::Actor actor(rig);
  actor.set_target(rig.find(Kind::constraint, "reach"), {100, 60});
  actor.update(0);

  for (const char* bone : {"upper", "lower"}) {
    const float degrees = actor.bone_local(rig.find(Kind::bone, bone)).rotation;
    std::printf("%s turns %.2f degrees\n", bone, degrees);
  }
  if (actor.hit_test({98, 56})) {
    std::puts("the skin has bent with the bones");
  }
} catch (const pliant::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
