// The items and layers of a scene. `staged` is that scene as stage() made it.
#pragma once

#include <string>
#include <vector>

#include "character/scene.hpp"

namespace pliant::edit {

// In the middle of the canvas, and in front of all that is on its layer. Gives its id.
std::string add_item(Scene& scene, const std::string& name, const std::string& source,
                     const std::string& layer);
// Shrinks it to fit well within the canvas, and starts it in its character's "idle" clip.
void settle_item(const Scene& scene, SceneItem& item, const Character& rig);
// The background's picture covers the canvas, and their middles meet.
void cover_canvas(Scene& scene, const Character& staged);

std::string duplicate_item(Scene& scene, const std::string& id);
void rename_item(Scene& scene, const std::string& id, const std::string& new_id);
// Nothing may hang on it.
void remove_item(Scene& scene, const std::string& id);

// The picture stays where it is.
void anchor_item(SceneItem& item, const Character& rig, Vec2 anchor);

// Back to front, by z. One that hangs on another is drawn with that, on the side that this gives.
std::vector<const SceneItem*> items_in_order(const Scene& scene);
// It joins the other's layer, and is drawn just behind that, or just in front if it was behind.
void restack_item(Scene& scene, const std::string& id, const std::string& onto);

void rename_scene_layer(Scene& scene, const std::string& id, const std::string& new_id);
// Its items stay as far in front.
void remove_scene_layer(Scene& scene, const std::string& id);

// Drops what items name and their characters, or the scene, no longer have. Gives a line for each.
std::vector<std::string> mend_scene(Scene& scene, const Character& staged);

}  // namespace pliant::edit
