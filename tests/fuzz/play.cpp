#include "fuzz/play.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>

#include "character/check.hpp"
#include "character/diagnose.hpp"
#include "character/parcel.hpp"
#include "formats/layered/composite.hpp"
#include "formats/layered/flatten.hpp"
#include "raster/rasterizer.hpp"

namespace pliant::fuzz {
namespace {

// Of each kind, so that a large input takes no longer to play than a small one.
constexpr int most_things = 12;

void promise(bool holds, const char* what) {
  if (!holds) {
    throw std::logic_error(what);
  }
}

// What a renderer relies on, with no checks of its own.
void require_drawable(const DrawList& list, const Rig& rig) {
  const std::size_t vertices = list.positions.size();
  promise(list.uvs.size() == vertices && list.colors.size() == vertices, "a vertex is not whole");
  for (const DrawCommand& command : list.commands) {
    promise(std::cmp_less(command.page, rig.page_count()), "a command has no page");
    promise(std::size_t{command.first_index} + command.index_count <= list.indices.size(),
            "a command runs past the indices");
    promise(std::ranges::all_of(list.indices.subspan(command.first_index, command.index_count),
                                [&](std::uint32_t index) { return index < vertices; }),
            "an index runs past the vertices");
  }
  for (const DrawGroup& group : list.groups) {
    promise(std::size_t{group.first_command} + group.command_count <= list.commands.size(),
            "a group runs past the commands");
  }
}

void step(Actor& actor, float seconds) {
  actor.update(seconds);
  require_drawable(actor.draw_list(), actor.rig());
  for (const Event& event : actor.events()) {
    promise(event.sound < actor.rig().count(Kind::sound), "an event has no sound");
  }
}

void for_each(const Rig& rig, Kind kind, const auto& use) {
  for (int index = 0; index < std::min(rig.count(kind), most_things); ++index) {
    promise(rig.find(kind, rig.name(kind, index)) >= 0, "a name is not found");
    use(index);
  }
}

void dress(Actor& actor) {
  const Rig& rig = actor.rig();
  for_each(rig, Kind::outfit, [&](int outfit) {
    actor.set_outfit(outfit, true);
    step(actor, 0);
  });
  for_each(rig, Kind::prop, [&](int prop) { actor.set_prop(prop, true); });
  for_each(rig, Kind::expression, [&](int face) { actor.set_expression(face, true, 0.1F); });
  for_each(rig, Kind::pose, [&](int pose) { actor.set_pose(pose, 0.7F); });
  for_each(rig, Kind::control, [&](int control) { actor.set_control(control, 0.6F); });
  for_each(rig, Kind::parameter, [&](int parameter) { actor.set_parameter(parameter, 1); });
  step(actor, 0.05F);
}

void perform(Actor& actor) {
  const Rig& rig = actor.rig();
  for_each(rig, Kind::state, [&](int state) {
    actor.set_state(state, 0.1F);
    step(actor, 0.3F);
  });
  for_each(rig, Kind::clip, [&](int clip) {
    actor.play(clip, {.fade = 0.1F, .speed = clip % 3 == 2 ? -1.0F : 1.0F});
    for (const float seconds : {1.0F / 60, rig.clip(clip).duration * 0.45F, 100.0F}) {
      step(actor, seconds);
    }
  });
  for_each(rig, Kind::constraint, [&](int constraint) { actor.set_target(constraint, {30, 40}); });
  step(actor, 1.0F / 60);
}

void ask(const Actor& actor) {
  const Bounds bounds = actor.bounds();
  actor.hit_test(mix(bounds.min, bounds.max, 0.5F));
  for_each(actor.rig(), Kind::part, [&](int part) { actor.part_contains(part, {5, 5}); });
  for_each(actor.rig(), Kind::bone, [&](int bone) { actor.bone_local(bone); });
  for (int index = 0; index < actor.visible_part_count(); ++index) {
    actor.visible_part(index);
  }
}

void draw(const Actor& actor) {
  constexpr int side = 8;
  const std::vector<Image> pages(std::min(actor.rig().page_count(), most_things),
                                 Image(side, side, {200, 100, 50, 200}));
  Rasterizer(pages).draw(actor.draw_list(), {side, side, {-8, -8}, {0.25F, 0.25F}});
}

}  // namespace

void play(const Rig& rig) {
  Actor actor(rig);
  actor.set_alive(true);
  step(actor, 1.0F / 60);
  dress(actor);
  perform(actor);
  ask(actor);
  draw(actor);

  Actor skin(rig.with_clips_of(rig));
  skin.bind(actor);
  skin.play(0);
  step(skin, 0.2F);
}

void play(const Character& character) {
  const Baked baked = bake(character);
  diagnose(character, baked.rig);
  play(baked.rig);
  try {
    require_sound(character_from_parcel(parcel_text(character), parcel_assets(character)));
  } catch (const Error& error) {
    throw std::logic_error(std::string("it can't be saved and opened again: ") + error.what());
  }
}

void play(const Painting& painting) {
  composite(painting);
  flatten(painting, [](const auto& path, const PaintLayer& /*group*/) { return path.size() < 3; });
}

}  // namespace pliant::fuzz
