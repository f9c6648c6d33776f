#include "runtime/draw/appearance.hpp"

#include <cmath>
#include <utility>

#include "runtime/actor_state.hpp"
#include "runtime/draw/depth.hpp"

namespace pliant {
namespace {

Color tinted(const Color& own, const Color& tint) {
  return {confine(own.red, 0, 1) * tint.red, confine(own.green, 0, 1) * tint.green,
          confine(own.blue, 0, 1) * tint.blue, confine(own.opacity, 0, 1) * tint.opacity};
}

PartLook look_of(const ActorState& state, std::uint32_t part) {
  const RigData& rig = state.data();
  const Color& tint = state.appearance.tint;
  const auto values = read_channels<PartValues>(state.channels, rig.layout.part(part));
  PartLook look = {
      chosen(values.variant, rig.parts[part].variants.count), whole_depth(values.depth),
      premultiplied_bytes(tinted({values.red, values.green, values.blue, values.opacity}, tint))};
  if (values.dark_red > 0 || values.dark_green > 0 || values.dark_blue > 0) {
    look.dark = premultiplied_bytes(
        tinted({values.dark_red, values.dark_green, values.dark_blue, values.opacity}, tint));
    look.dark.a = 0;
  }
  return look;
}

void update_look(ActorState& state, std::uint32_t part) {
  Appearance& appearance = state.appearance;
  const PartLook look = look_of(state, part);
  const PartLook before = std::exchange(appearance.looks[part], look);
  appearance.rearranged |= look.variant != before.variant || look.depth != before.depth ||
                           look.dark != before.dark || (look.color.a == 0) != (before.color.a == 0);
  if (look.color != before.color) {
    appearance.recolored |= part_bit(part);
  }
}

}  // namespace

Color color_of(const ActorState& state, std::uint32_t part) {
  const RigData& rig = state.data();
  const auto value = [&](std::uint32_t offset) {
    return kept_value(rig, state.kept, rig.layout.part(part) + offset);
  };
  return tinted({value(0), value(1), value(2), value(3)}, state.appearance.tint);
}

float outline_width(const ActorState& state) {
  const bool is_seen = state.outline.width > 0 && state.outline.color.a > 0;
  return is_seen ? state.outline.width * size_of(state.to_world) : 0;
}

void update_appearance(ActorState& state, const Color& tint, std::span<const std::uint32_t> changed,
                       bool redressed) {
  Appearance& appearance = state.appearance;
  const Color tint_before = std::exchange(appearance.tint, tint);
  // Groups don't nest. Within one, an actor's opacity goes to its parts, and it has no outline.
  const ActorState* group = state.host != nullptr ? state.host->appearance.group : nullptr;
  if (group != nullptr) {
    appearance.tint.opacity *= state.opacity;
  } else if (state.opacity < 1 || outline_width(state) > 0) {
    group = &state;
  }
  appearance.rearranged |= std::exchange(appearance.group, group) != group || redressed;

  const auto parts = static_cast<std::uint32_t>(appearance.looks.size());
  if (!std::exchange(appearance.has_been_read, true) ||
      as_channels(appearance.tint) != as_channels(tint_before)) {
    for (std::uint32_t part = 0; part < parts; ++part) {
      update_look(state, part);
    }
    return;
  }
  std::uint32_t last = parts;
  for (const std::uint32_t channel : changed) {
    const std::uint32_t part = (channel - state.data().layout.part(0)) / channels_in<PartValues>;
    if (part < parts && std::exchange(last, part) != part) {
      update_look(state, part);
    }
  }
}

}  // namespace pliant
