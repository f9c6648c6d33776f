#include "capi/arm_file.h"

#include <pliant/bake.hpp>

#include "character/rig_file.hpp"

namespace pliant {
namespace {

Character arm() {
  const std::vector<Influence> on_arm = {{"arm"}};
  const Channel slide = {"arm", Property::x};
  Character character;
  character.canvas = {0, 0, 40, 20};
  character.bones = {{.id = "arm", .rest = {.x = 10, .y = 10}}};
  character.parts = {{.id = "sleeve"}};
  character.art = {{"sleeve", Image(20, 4, {255, 0, 0, 255}), {10, 8}}};
  character.geometries = {{.id = "sleeve",
                           .vertices = {{10, 8}, {30, 8}, {30, 12}, {10, 12}},
                           .triangles = {{0, 1, 2}, {0, 2, 3}},
                           .weights = {on_arm, on_arm, on_arm, on_arm}}};
  character.meshes = {{.part = "sleeve", .geometry = "sleeve", .art = "sleeve"}};
  character.controls = {{.id = "reach"}};
  character.grids = {{"reach", {{"reach", {0, 1}}}, {Pose{}, Pose{{slide, 5}}}}};
  const Track turn = {{"arm", Property::rotation}, {{.time = 0}, {.time = 2, .value = 90}}};
  character.clips = {{"raise", 2, LoopMode::once, {turn}}};
  return character;
}

}  // namespace
}  // namespace pliant

const void* arm_file(size_t* size) {
  const std::vector<std::byte> page = {std::byte{'p'}, std::byte{'n'}, std::byte{'g'}};
  static const auto file = pliant::rig_file(pliant::bake(pliant::arm()).rig, {&page, 1});
  *size = file.size();
  return file.data();
}
