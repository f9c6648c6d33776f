// Pictures and characters, arranged. A scene plays as a character whose props they are.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <pliant/character.hpp>

namespace pliant {

struct Background {
  Rgba color;          // fills the canvas; transparent by default
  std::string source;  // a picture in front of the colour, or empty
  Vec2 origin;         // of its top left corner
  float scale = 1;
};

struct SceneLayer {
  std::string id;
  float z = 0;
};

// A picture, a character or a prop on its own.
struct SceneItem {
  std::string id;
  std::string source;
  std::string layer;
  float z = 0;  // added to its layer's; higher is in front, and then later in the list
  Transform place;
  Vec2 anchor = {0.5F, 0.5F};  // the point of its canvas that stands there, as fractions

  // Another item, which it moves and is drawn with. Its place is then in the space of that one's
  // `bone`, or else of its canvas. A skin has no place: its bones follow their namesakes there.
  std::string on;
  std::string bone;
  bool skin = false;

  // As in a Prop. An aim names another item, and a bone of it or none for where it stands.
  std::string clip;
  std::string pose;
  std::vector<std::string> outfits;
  std::vector<std::string> expressions;
  std::vector<std::string> props;
  std::vector<Aim> aims;
};

struct Scene {
  Rect canvas;
  Background background;
  std::vector<SceneLayer> layers;
  std::vector<SceneItem> items;
  std::vector<Sound> sounds;
  std::vector<Ambience> ambient;
};

// The point of the rig's canvas that stands at the item's place.
Vec2 anchor_of(const SceneItem& item, const Character& rig);

// Each item becomes a prop of its id, on a bone and over a part of that id too; or if it hangs on
// another, a prop of that one. `open` is called for each rig, in the order of their art: once for
// each different source, and perhaps again for an item that carries others or hangs on one. Throws
// Error for a layer that doesn't exist, and as require_sound_hanging() does.
Character stage(const Scene& scene, const std::function<Character(const std::string&)>& open);

}  // namespace pliant
