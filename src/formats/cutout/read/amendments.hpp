// Makes a clip's sequences play as renpy-rigging plays the frames that they stand for.
#pragma once

#include <string_view>

#include "formats/cutout/read/playback.hpp"
#include "formats/cutout/read/reading.hpp"

namespace pliant::cutout {

inline constexpr std::string_view switches_name = "(switches)";

// Makes the frames' flips, overlays and attachments changes of their steps, where an editor shows
// them, unless they would play otherwise there. What stays in the animation is for amend().
void move_overrides_to_steps(Clip& clip, Animation& animation, const Reading& reading);

// The clip has a sequence for each reel, whose first steps are the frames. Where a number differs,
// it gets a track with the difference. Where a choice does, it gets one more sequence, of that
// name, with all choices.
void amend(Clip& clip, const Animation& animation, const Reading& reading);

}  // namespace pliant::cutout
