// The frames that play a sequence of steps as the runtime does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/cutout/settings.hpp"

namespace pliant::cutout {

// A frame, whose pose has no name yet.
struct Stop {
  Settings settings;
  std::string pose;  // that its step names
  double start = 0;  // in seconds
  double length = 0;
  Ease arrival = Ease::linear;
};

// There is one for each step, and for a ping-pong clip one more on the way back. The format
// switches its choices halfway to the next frame, so where those change, or where a step holds, a
// stop of no length comes between. None if the format lacks an ease, or the clip ends within a
// step.
std::optional<std::vector<Stop>> stops_of(const Sequence& sequence, const Clip& clip,
                                          const Character& character);

}  // namespace pliant::cutout
