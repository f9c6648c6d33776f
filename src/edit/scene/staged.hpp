// Finds a scene's items in what stage() made of it, and in the preview of that.
#pragma once

#include <string>

#include "character/scene.hpp"
#include "edit/move.hpp"
#include "edit/preview.hpp"

namespace pliant::edit {

// The character that an item shows, with those that hang on it among its props. Null if the scene
// could not be staged.
const Character* rig_of_item(const Scene& scene, const Character& staged, const std::string& item);

// The preview must be that of `staged`, and each of these throws Error if it is empty.
struct ShownScene {
  const Scene& scene;
  const Character& staged;
  const Preview& preview;
};

// The space that an item's place is in. For one that hangs on nothing, the preview may be empty.
Affine hook_of_item(const ShownScene& shown, const SceneItem& item);

// Its place in the world. A skin's anchor lies where it would on its host's canvas.
Affine world_of_item(const ShownScene& shown, const SceneItem& item);

// Around what it shows now, or else its canvas. The pivot is its anchor.
HandleFrame frame_of_item(const ShownScene& shown, const SceneItem& item);

// The id of the item that a visible part belongs to. Empty for the background.
std::string item_of_visible_part(const ShownScene& shown, int index);

}  // namespace pliant::edit
