// Writes a clip that is made of pose steps as it was authored.
#pragma once

#include <optional>

#include "formats/cutout/write/sampling.hpp"

namespace pliant::cutout {

// The named poses are among those of `sampling` already, and it gets any others that are needed.
// None, with none added, if such frames would not play as the take did.
std::optional<Json> animation_of_steps(const Clip& clip, const Take& take, Sampling& sampling);

}  // namespace pliant::cutout
