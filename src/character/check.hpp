// Finds what is wrong with a character.
#pragma once

#include <string>
#include <vector>

#include <pliant/character.hpp>

#include "character/limits.hpp"

namespace pliant {

// No coordinate, angle, scale or time is larger: beyond it, a float can't hold a sixteenth of a
// pixel.
inline constexpr float max_magnitude = 1e6F;

// A character with errors can't be baked. One with warnings plays, but likely not as was meant.
enum class Severity { error, warning };

struct Finding {
  Severity severity = Severity::error;
  std::string code;     // stable, for programs: missing-reference
  std::string subject;  // bone "head"
  std::string cause;
  std::string remedy;
};

// Errors come first. Vertices, triangles or keys of one thing that share a fault make one finding.
// Takes time in proportion to the character's size.
std::vector<Finding> check(const Character& character);

// Throws Error for the first error. Otherwise every reference resolves, every index is in range,
// every number is finite, no drawn geometry or track is empty, and weighted bones can be inverted.
void require_sound(const Character& character);

}  // namespace pliant
