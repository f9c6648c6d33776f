// From part channels to variants, depths and colours.
#pragma once

#include <cstdint>
#include <span>

#include <pliant/character/drawing.hpp>

#include "runtime/buffer.hpp"

namespace pliant {

struct ActorState;

// What a part's channels amount to.
struct PartLook {
  std::int32_t variant = -1;  // among the part's own; -1 if it is hidden
  std::int32_t depth = 0;
  Rgba color;  // premultiplied
  Rgba dark;   // likewise, with no alpha of its own
};

// How one actor looks, and what of that has changed since it was last drawn.
struct Appearance {
  Buffer<PartLook> looks;  // for each part
  Color tint;              // of all of it
  // The outermost actor around it, or itself, that is faded or outlined as one picture.
  const ActorState* group = nullptr;
  bool has_been_read = false;
  bool rearranged = true;
  std::uint64_t recolored = 0;  // the part_bit() of each part that has been
};

// Some parts share one, and are only painted more often for it.
constexpr std::uint64_t part_bit(std::uint32_t part) { return std::uint64_t{1} << part % 64; }

// Reads the parts that have `changed` channels. The host's appearance must be up to date.
void update_appearance(ActorState& state, const Color& tint, std::span<const std::uint32_t> changed,
                       bool redressed);

// A part's colour as of the last frame, with its actor's tint.
Color color_of(const ActorState& state, std::uint32_t part);

// In the world.
float outline_width(const ActorState& state);

}  // namespace pliant
