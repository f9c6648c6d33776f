// From part channels to variants, depths and colours.
#include <cmath>
#include <utility>

#include "runtime/actor_state.hpp"

namespace pliant {
namespace {

constexpr float max_part_depth = 1 << 20;

PartLook look_of(const ActorState& state, std::uint32_t part) {
  const RigData& rig = state.data();
  const float depth = state.channels[rig.layout.channel(Property::depth, part)];
  return {
      shown_variant(rig, state.channels, part),
      static_cast<std::int32_t>(std::floor(confine(depth, -max_part_depth, max_part_depth) + 0.5F)),
      premultiplied_bytes(color_of(state, part))};
}

}  // namespace

Color color_of(const ActorState& state, std::uint32_t part) {
  const auto values = read_channels<PartValues>(state.channels, state.data().layout.part(part));
  const Color& tint = state.appearance.tint;
  return {confine(values.red, 0, 1) * tint.red, confine(values.green, 0, 1) * tint.green,
          confine(values.blue, 0, 1) * tint.blue, confine(values.opacity, 0, 1) * tint.opacity};
}

float outline_width(const ActorState& state) {
  const float size = std::sqrt(std::abs(cross(state.to_world.x_axis, state.to_world.y_axis)));
  return state.outline.width > 0 && state.outline.color.a > 0 ? state.outline.width * size : 0;
}

void update_appearance(ActorState& state, const Color& tint, bool redressed) {
  Appearance& appearance = state.appearance;
  appearance.tint = tint;
  // Groups don't nest. Within one, an actor's opacity goes to its parts, and it has no outline.
  const ActorState* group = state.host != nullptr ? state.host->appearance.group : nullptr;
  if (group != nullptr) {
    appearance.tint.opacity *= state.opacity;
  } else if (state.opacity < 1 || outline_width(state) > 0) {
    group = &state;
  }
  appearance.rearranged |= std::exchange(appearance.group, group) != group || redressed;

  for (std::uint32_t part = 0; part < appearance.looks.size(); ++part) {
    const PartLook look = look_of(state, part);
    const PartLook before = std::exchange(appearance.looks[part], look);
    appearance.rearranged |= look.variant != before.variant || look.depth != before.depth ||
                             (look.color.a == 0) != (before.color.a == 0);
    appearance.recolored |= look.color != before.color;
  }
}

}  // namespace pliant
