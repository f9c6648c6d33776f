// Puts new documents, sounds and folders among the files.
#include <algorithm>
#include <ranges>

#include "character/file_namer.hpp"
#include "formats/cutout/write/json_edits.hpp"
#include "formats/cutout/write/writing.hpp"

namespace pliant::cutout {
namespace {

// The keys that a character holds the meaning of, so that a new document is right without them.
bool is_known_key(std::string_view key) {
  static constexpr auto known = std::to_array<std::string_view>({"_slot",
                                                                 "active_overlays",
                                                                 "alpha",
                                                                 "animation",
                                                                 "animation_loop",
                                                                 "attachments",
                                                                 "background",
                                                                 "border",
                                                                 "canvas",
                                                                 "characters",
                                                                 "color",
                                                                 "default_joint",
                                                                 "flip_h",
                                                                 "flip_v",
                                                                 "frames",
                                                                 "host_joint",
                                                                 "image",
                                                                 "image_offset",
                                                                 "image_scale",
                                                                 "inherit_rotation",
                                                                 "items",
                                                                 "joints",
                                                                 "layer",
                                                                 "layers",
                                                                 "overlays",
                                                                 "parent",
                                                                 "parent_joint",
                                                                 "parts",
                                                                 "path",
                                                                 "pivot",
                                                                 "pos",
                                                                 "pose",
                                                                 "replace",
                                                                 "rig_attachments",
                                                                 "rot",
                                                                 "rotation",
                                                                 "scale",
                                                                 "slot",
                                                                 "sound",
                                                                 "sound_loop",
                                                                 "sounds",
                                                                 "source",
                                                                 "tracks",
                                                                 "type",
                                                                 "visible",
                                                                 "x_offset",
                                                                 "y_offset",
                                                                 "z",
                                                                 "z_delta",
                                                                 "z_offset"});
  return std::ranges::count(known, key) > 0;
}

// Whose own keys are the names of things.
bool holds_names(std::string_view key) {
  return key == "joints" || key == "parts" || key == "overlays" || key == "attachments" ||
         key == "layers";
}

// `name_levels` is how many levels of objects, from this one on, have names for keys.
void carry_unknown(const Json& old, Json& fresh, int name_levels) {
  if (auto* items = std::get_if<JsonArray>(&fresh.data)) {
    const auto* old_items = std::get_if<JsonArray>(&old.data);
    for (std::size_t i = 0; old_items != nullptr && i < old_items->size(); ++i) {
      const Json* name = member((*old_items)[i], "name");
      const auto namesake = std::ranges::find_if(*items, [name](const Json& item) {
        const Json* own = member(item, "name");
        return name != nullptr && own != nullptr && *own == *name;
      });
      if (namesake != items->end()) {
        carry_unknown((*old_items)[i], *namesake, 0);
      }
    }
    return;
  }
  const auto* members = std::get_if<JsonObject>(&old.data);
  if (members == nullptr || !std::holds_alternative<JsonObject>(fresh.data)) {
    return;
  }
  for (const auto& [key, value] : *members) {
    if (Json* twin = member(fresh, key)) {
      const int below = name_levels == 0 && holds_names(key) ? 1 : std::max(name_levels - 1, 0);
      carry_unknown(value, *twin, below);
    } else if (name_levels == 0 && !is_known_key(key)) {
      slot(fresh, key) = value;
    }
  }
}

int name_levels_of(std::string_view document) {
  if (document == "rig.json" || document == "scene.json") {
    return 0;
  }
  return document == "overlays.json" ? 2 : 1;
}

}  // namespace

void add_document(const std::string& prefix, std::string_view name, Json document,
                  const Character& character, Files& files) {
  if (const std::optional<std::string> text = remembered(character, name)) {
    within("its foreign " + std::string(name),
           [&] { carry_unknown(parse_json(*text), document, name_levels_of(name)); });
  }
  files[prefix + std::string(name)] = document_text(std::move(document));
}

std::string add_sound(const Sound& sound, const std::string& prefix, Files& files) {
  const Files::mapped_type content = sound.file;
  for (FileNamer namer({});;) {
    const std::string path = "sounds/" + sound_file_name(sound, namer);
    if (files.emplace(prefix + path, content).first->second == content) {
      return path;
    }
  }
}

std::string free_folder(const std::string& parent, const std::string& id, const Files& files) {
  for (FileNamer namer({});;) {
    const std::string folder = parent + "/" + namer.name(id, "");
    if (!files.contains(folder + "/rig.json")) {
      return folder;
    }
  }
}

std::string portable_path(std::string_view path) {
  std::string portable;
  for (const auto step : std::views::split(path, '/')) {
    portable +=
        (portable.empty() ? "" : "/") + portable_name(std::string(step.begin(), step.end()));
  }
  return portable;
}

std::string overlay_name(std::string outfit) {
  std::ranges::replace(outfit, '\\', '_');
  const std::string name = portable_path(kept_inside(outfit));
  return name.empty() ? "_" : name;
}

}  // namespace pliant::cutout
