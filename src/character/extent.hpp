// How much a character has of each thing that is limited.
#pragma once

#include <cstdint>

#include <pliant/character.hpp>

#include "character/limits.hpp"

namespace pliant {

struct Extent {
  // The most of any one rig.
  std::uint64_t bones = 0;
  std::uint64_t parts = 0;

  // Of all rigs together.
  std::uint64_t vertices = 0;
  std::uint64_t offsets = 0;
  std::uint64_t keys = 0;  // with cues, and with the keys that sequences are baked into
  std::uint64_t pixels = 0;

  void include(const Extent& rig);

  // Null if it is within all of them.
  const Limit* passed_limit() const;
};

// The character need not be sound.
Extent extent_of(const Character& character);

// Throws Error.
void require_within_limits(const Extent& extent);

}  // namespace pliant
