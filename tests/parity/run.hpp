// Plays tests/parity/script.txt natively.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <pliant/character.hpp>
#include <pliant/rig.hpp>

namespace pliant::parity {

using Script = std::vector<std::string>;

// Its lines, without comments and empty ones.
Script read_script();

// "hero" or "coat".
Character read_character(const std::string& name);

struct Run {
  // For each frame, the CRC-32 of the draw lists and events of both actors.
  std::vector<std::uint32_t> hashes;
  std::int64_t allocations_in_updates = 0;
  std::int64_t allocations_in_setup = 0;
};

// Throws for a call or a name that doesn't exist. Stops soon after it departs from `expected`.
Run run(const Script& script, const Rig& hero, const Rig& coat,
        std::span<const std::uint32_t> expected = {});

}  // namespace pliant::parity
