// The keys of character.json and scene.json, after "format" and "version".
#pragma once

#include <pliant/error.hpp>

#include "character/json/fields/bones.hpp"
#include "character/json/fields/drawing.hpp"
#include "character/json/fields/dress.hpp"
#include "character/json/fields/motion.hpp"
#include "character/scene.hpp"
#include "character/text.hpp"

namespace pliant::fields {

void describe(auto& json, Of<Foreign> auto& foreign) {
  json.required("id", foreign.id);
  json.required("text", foreign.text);
}

void describe(auto& json, Of<Character> auto& character) {
  json.spread();
  json.optional("id", character.id);
  json.required("canvas", character.canvas);
  json.optional("outline", character.outline);
  json.optional("bones", character.bones);
  json.optional("constraints", character.constraints);
  json.optional("strength", character.strength);
  json.optional("parts", character.parts);
  json.optional("meshes", character.meshes);
  json.optional("art", character.art);
  json.optional("outfits", character.outfits);
  json.optional("expressions", character.expressions);
  json.optional("props", character.props);
  json.optional("sounds", character.sounds);
  json.optional("ambient", character.ambient);
  json.optional("life", character.life);
  json.optional("parameters", character.parameters);
  json.optional("blends", character.blends);
  json.optional("layers", character.layers);
  json.optional("controls", character.controls);
  json.optional("grids", character.grids);
  json.optional("poses", character.poses);
  json.optional("clips", character.clips);
  json.optional("foreign", character.foreign);
  // Last, because they are the longest and the least often read.
  json.optional("geometries", character.geometries);
  json.optional("rigs", character.rigs);
}

void describe(auto& json, Of<Background> auto& background) {
  json.optional("color", background.color);
  json.optional("source", background.source);
  json.optional("origin", background.origin);
  json.optional("scale", background.scale);
}

void describe(auto& json, Of<SceneLayer> auto& layer) {
  json.required("id", layer.id);
  json.optional("z", layer.z);
}

void describe(auto& json, Of<SceneItem> auto& item) {
  json.required("id", item.id);
  json.required("source", item.source);
  json.optional("layer", item.layer);
  json.optional("z", item.z);
  json.inlined(item.place);
  json.optional("anchor", item.anchor);
  json.optional("on", item.on);
  json.optional("bone", item.bone);
  json.optional("skin", item.skin);
  describe_start(json, item);
}

void describe(auto& json, Of<Scene> auto& scene) {
  json.spread();
  json.required("canvas", scene.canvas);
  json.optional("background", scene.background);
  json.optional("layers", scene.layers);
  json.optional("items", scene.items);
  json.optional("sounds", scene.sounds);
  json.optional("ambient", scene.ambient);
}

template <typename Use>
struct SectionFinder {
  std::string_view wanted;
  const Use& use;
  bool is_found = false;

  void optional(const char* key, auto& value) {
    if (key == wanted) {
      is_found = true;
      use(value);
    }
  }
  void required(const char* key, auto& value) { optional(key, value); }
  static void spread() {}
};

// Calls use(value) for the member that one key of the top level stands for.
template <typename Use>
void with_section(auto& document, std::string_view key, const Use& use) {
  SectionFinder<Use> finder = {key, use};
  describe(finder, document);
  if (!finder.is_found) {
    throw Error("this document has no " + in_quotes(key), "use a key of its format");
  }
}

}  // namespace pliant::fields
