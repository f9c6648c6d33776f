// Puts a scene's edits into the scene.json that it was read from.
#include <algorithm>
#include <cmath>
#include <utility>

#include "character/assets.hpp"
#include "character/color_text.hpp"
#include "character/file_namer.hpp"
#include "formats/cutout/in_place.hpp"
#include "formats/cutout/write/json_edits.hpp"
#include "formats/cutout/write/writing.hpp"
#include "pixels/rect.hpp"

namespace pliant::cutout {
namespace {

// In the order in which they are read.
constexpr auto scene_lists =
    std::to_array<std::string_view>({"items", "characters", "attachments"});

struct SceneEntry {
  std::string_view list;
  Json json;
};

struct SceneEditing {
  const OpenScene& now;
  const Scene& before;
  const ImportFolder& folder;
  Losses losses;
};

bool is_placed_alike(const SceneItem& one, const SceneItem& other) {
  const auto numbers = [](const SceneItem& item) {
    const auto [x, y, rotation, scale_x, scale_y, shear_x, shear_y] = item.place;
    return std::array{x, y, rotation, scale_x, scale_y, shear_x, shear_y};
  };
  return numbers(one) == numbers(other) && one.anchor == other.anchor;
}

void edit_background(const Background& before, const Background& now, Json& scene) {
  if (now.color == before.color && now.source == before.source && now.origin == before.origin &&
      now.scale == before.scale) {
    return;
  }
  Json& json = slot(scene, "background");
  const bool is_old_form = member(json, "type") != nullptr;
  erase_member(json, "type");
  erase_member(json, "path");
  if (is_old_form || now.color != before.color) {
    slot(json, "color") = color_text(now.color);
  }
  if (is_old_form || now.source != before.source) {
    slot(json, "image") = now.source;
  }
  if (now.origin != before.origin) {
    slot(json, "image_offset") = rounded(now.origin);
  }
  if (now.scale != before.scale) {
    slot(json, "image_scale") = now.scale;
  }
}

void edit_layers(const Scene& before, const Scene& now, Json& scene) {
  for (const SceneLayer& old : before.layers) {
    if (find_by_id(now.layers, old.id) == nullptr) {
      erase_member(slot(scene, "layers"), old.id);
    }
  }
  for (const SceneLayer& layer : now.layers) {
    if (const SceneLayer* old = find_by_id(before.layers, layer.id); !old || old->z != layer.z) {
      slot(slot(slot(scene, "layers"), layer.id), "z") = layer.z;
    }
  }
}

bool is_picture_source(const std::string& source, const SceneEditing& editing) {
  const auto found = editing.now.sources.find(source);
  return found != editing.now.sources.end() && found->second.art.size() == 1 &&
         find_by_id(found->second.parts, "picture") != nullptr && editing.folder.has(source) &&
         editing.folder.names_in(source).empty();
}

// None unless it is a picture, or a rig where the game keeps those.
std::optional<SceneEntry> new_entry(const SceneItem& item, const SceneEditing& editing) {
  if (is_picture_source(item.source, editing)) {
    return SceneEntry{scene_lists[0], JsonObject{{"name", item.id}, {"image", item.source}}};
  }
  const std::string path = normal_path(item.source);
  for (const std::string_view list : std::span(scene_lists).subspan(1)) {
    for (const char* game : {"", "../", "../../"}) {
      const std::string start = game + std::string(list) + "/";
      if (path.starts_with(start) && editing.folder.has(path + "/rig.json")) {
        return SceneEntry{list,
                          JsonObject{{"name", item.id}, {"source", path.substr(start.size())}}};
      }
    }
  }
  return std::nullopt;
}

void edit_place(const SceneItem& item, const Character& rig, SceneEntry& entry, Losses& losses) {
  const Transform& place = item.place;
  const Vec2 size = size_of(rig.canvas);
  const auto in_scene = [&](Vec2 point) {
    return to_affine(place) * (point - Vec2{item.anchor.x * size.x, item.anchor.y * size.y});
  };
  const JsonReader json(entry.json);
  const bool is_picture = entry.list == scene_lists[0];
  Vec2 scale = {place.scale_x, place.scale_y};
  Vec2 at;
  if (is_picture) {
    at = in_scene(size / 2) - item_box(size, place) / 2 - point_or(json, "image_offset");
    const float factor = number_or(json, "image_scale", 1);
    scale = factor == 0 ? scale : scale / factor;
  } else {
    at = in_scene(root_joint(rig));
  }
  if (distance(at, point_or(json, "pos")) > 0.005F) {
    slot(entry.json, "pos") = rounded(at);
  }
  if (distance(scale, scale_or_one(json)) > 1e-5F) {
    slot(entry.json, "scale") = scale;
  }
  if (is_picture && place.rotation != number_or(json, "rotation")) {
    slot(entry.json, "rotation") = place.rotation;
  }
  if (place.shear_x != 0 || place.shear_y != 0 || (!is_picture && place.rotation != 0)) {
    losses.add("in a scene, nothing is sheared and only pictures are turned", item.id);
  }
}

void edit_start(const SceneItem& before, const SceneItem& now, Json& json, Losses& losses) {
  const auto put_name = [&](std::string_view key, const std::string& name) {
    if (name.empty()) {
      erase_member(json, key);
    } else {
      slot(json, key) = name;
    }
  };
  if (now.clip != before.clip) {
    put_name("animation", now.clip);
  }
  if (now.pose != before.pose) {
    put_name("pose", now.pose);
  }
  if (now.outfits != before.outfits) {
    slot(json, "overlays") = JsonArray(now.outfits.begin(), now.outfits.end());
  }
  if (now.props != before.props) {
    slot(json, "rig_attachments") = JsonArray(now.props.begin(), now.props.end());
  }
  if (!now.expressions.empty() || !now.aims.empty() || (!now.clip.empty() && !now.pose.empty())) {
    losses.add("an item starts with one clip or pose, and no expression or aim", now.id);
  }
}

// `old` is null for an entry that is new.
void edit_entry(const SceneItem* old, const SceneItem& item, SceneEntry& entry,
                SceneEditing& editing) {
  const SceneItem before = old != nullptr ? *old : SceneItem();
  const auto rig = editing.now.sources.find(item.source);
  if (!item.on.empty()) {
    editing.losses.add("no item hangs on another, so it stays where it last stood alone", item.id);
  } else if (rig != editing.now.sources.end() &&
             (old == nullptr || !is_placed_alike(item, before))) {
    edit_place(item, rig->second, entry, editing.losses);
  }
  if (item.id != before.id) {
    slot(entry.json, "name") = item.id;
  }
  if (old == nullptr || item.layer != before.layer) {
    slot(entry.json, "layer") = item.layer;
  }
  if (item.z != before.z) {
    slot(entry.json, "z_offset") = std::trunc(item.z);
  }
  edit_start(before, item, entry.json, editing.losses);
}

// The item of its name or, if it was renamed, one of its source that has gone.
const SceneItem* former_self(const SceneItem& item, const SceneEditing& editing) {
  const auto& olds = editing.before.items;
  const auto found = std::ranges::find_if(olds, [&](const SceneItem& old) {
    const bool is_renamed = find_by_id(olds, item.id) == nullptr && is_placed_alike(old, item) &&
                            find_by_id(editing.now.scene.items, old.id) == nullptr;
    return old.source == item.source && (old.id == item.id || is_renamed);
  });
  return found == olds.end() ? nullptr : &*found;
}

void edit_items(SceneEditing& editing, Json& scene) {
  std::vector<SceneEntry> entries;  // for each item before
  for (const std::string_view list : scene_lists) {
    if (given(JsonReader(scene), list)) {
      for (Json& json : std::exchange(as_array(slot(scene, list)), {})) {
        entries.push_back({list, std::move(json)});
      }
    }
  }
  for (const SceneItem& item : editing.now.scene.items) {
    const SceneItem* old = former_self(item, editing);
    std::optional<SceneEntry> entry =
        old != nullptr ? entries[old - editing.before.items.data()] : new_entry(item, editing);
    if (entry) {
      edit_entry(old, item, *entry, editing);
      as_array(slot(scene, entry->list)).push_back(std::move(entry->json));
    } else {
      editing.losses.add("a scene shows only pictures, and cut-out rigs of its own game", item.id);
    }
  }
}

// The path of a file with the sound's content, which is added if there is none.
std::string sound_path(const Sound& sound, const ImportFolder& folder, Files& files) {
  if (folder.has(sound.id) && folder.bytes(sound.id) == sound.file) {
    return sound.id;
  }
  const std::string_view extension = sound_extension(sound.file);
  std::string path = "sounds/" + FileNamer({}).name(sound.id, extension);
  if (folder.has(path) && folder.bytes(path) == sound.file) {
    return path;
  }
  const std::string free = FileNamer(folder.names_in("sounds")).name(sound.id, extension);
  return files.emplace("sounds/" + free, sound.file).first->first;
}

void edit_ambience(SceneEditing& editing, Json& scene, Files& files) {
  const Scene& now = editing.now.scene;
  const Sound* sound = now.ambient.empty() ? nullptr : find_by_id(now.sounds, now.ambient[0].sound);
  if (sound == nullptr) {
    if (!editing.before.ambient.empty()) {
      erase_member(scene, "sound");
    }
  } else {
    const std::string path = sound_path(*sound, editing.folder, files);
    if (path != normal_path(text_or(JsonReader(scene), "sound"))) {
      slot(scene, "sound") = path;
    }
    if (now.ambient[0].loop != flag_or(JsonReader(scene), "sound_loop", true)) {
      slot(scene, "sound_loop") = now.ambient[0].loop;
    }
  }
  if (now.ambient.size() > 1 || now.sounds.size() > (sound == nullptr ? 0U : 1U) ||
      (sound != nullptr && now.ambient[0].volume != 1)) {
    editing.losses.add("a scene keeps only its first ambient sound, at full volume");
  }
}

// Back to front, of those that `other` has too.
std::vector<std::string> depth_order(const Scene& scene, const Scene& other) {
  std::vector<SceneItem> items = scene.items;
  std::erase_if(items, [&](const SceneItem& item) { return !find_by_id(other.items, item.id); });
  std::ranges::stable_sort(items, {}, [&](const SceneItem& item) {
    const SceneLayer* layer = find_by_id(scene.layers, item.layer);
    return item.z + (layer == nullptr ? 0 : layer->z);
  });
  std::vector<std::string> ids(items.size());
  std::ranges::transform(items, ids.begin(), &SceneItem::id);
  return ids;
}

}  // namespace

Exported write_scene_edits(const OpenScene& now, std::string_view text,
                           const ImportFolder& folder) {
  const Scene before = read_open_scene(text, folder).scene;
  const Json old_document = parse_json(text);
  Json document = old_document;
  SceneEditing editing = {now, before, folder};
  Files files;

  const Rect canvas = now.scene.canvas;
  if (canvas.width != before.canvas.width || canvas.height != before.canvas.height) {
    slot(document, "canvas") = JsonArray{canvas.width, canvas.height};
  }
  if (canvas.x != 0 || canvas.y != 0) {
    editing.losses.add("a scene's canvas starts at 0, 0");
  }
  Background background = now.scene.background;
  if (background.source != before.background.source && !background.source.empty() &&
      !is_picture_source(background.source, editing)) {
    editing.losses.add("a scene's background can only be a picture");
    background.source.clear();
  }
  edit_background(before.background, background, document);
  edit_layers(before, now.scene, document);
  edit_items(editing, document);
  edit_ambience(editing, document, files);

  const std::string new_text = document_text(document);
  if (parse_json(new_text) != old_document) {
    files["scene.json"] = new_text;
  }
  const Scene reread = read_open_scene(new_text, folder).scene;
  if (depth_order(reread, now.scene) != depth_order(now.scene, reread)) {
    editing.losses.add("z is a whole number, and at one z pictures lie behind characters");
  }
  return exported_from(std::move(files), editing.losses);
}

}  // namespace pliant::cutout
