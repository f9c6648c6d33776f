// Hangs a scene's items on each other, and lets them go. `shown` is of the scene that is edited.
#pragma once

#include <string>
#include <vector>

#include "edit/scene/staged.hpp"

namespace pliant::edit {

// As in a SceneItem. The default is to hang on nothing.
struct Hanging {
  std::string on;
  std::string bone;
  bool skin = false;
};

// It stays where the preview shows it, unless it becomes a skin. Gives a line for each aim that is
// now out of reach and so is dropped, and one for a skin's bones that have no namesake.
std::vector<std::string> hang_item(Scene& scene, const ShownScene& shown, const std::string& id,
                                   const Hanging& hanging);

// What hangs on an item stays where it is, on nothing. Gives a line for each.
std::vector<std::string> clear_item(Scene& scene, const ShownScene& shown, const std::string& id);

// Mirrors it about its anchor, across the screen or else upside down.
void flip_item(SceneItem& item, const ShownScene& shown, bool upright);

void move_item(SceneItem& item, const ShownScene& shown, const Move& move);

}  // namespace pliant::edit
