// Reads scene.json, and the rigs that it names.
#include <algorithm>
#include <cmath>
#include <set>

#include "character/scene.hpp"
#include "character/still.hpp"
#include "character/text.hpp"
#include "formats/cutout/in_place.hpp"
#include "formats/cutout/read/reading.hpp"
#include "pixels/rect.hpp"

namespace pliant::cutout {
namespace {

// A rig as a scene needs it.
struct Cast {
  Character character;
  Vec2 root;
  std::string idle_pose;
  std::string path;  // from the scene's folder
};

struct SceneReading {
  const ImportFolder& folder;
  Losses& losses;
  Scene scene;
  std::map<std::string, Cast> sources;
};

// Gives its key in the sources.
std::string load_still(JsonReader path, SceneReading& reading) {
  const std::string key = "picture " + normal_path(path.text());
  if (!reading.sources.contains(key)) {
    Character still = still_character(require_picture(reading.folder, path.text(), path));
    still.art[0].id = still.meshes[0].art = art_id(path.text());
    reading.sources[key] = {.character = std::move(still), .path = normal_path(path.text())};
  }
  return key;
}

std::string load_cast(JsonReader entry, const std::string& kind, SceneReading& reading) {
  const std::string path = kind + "/" + entry.at("source").text();
  const Role role = {.once =
                         flag_or(entry, "animation_loop", true) ? "" : text_or(entry, "animation")};
  const std::string key = path + "\n" + role.once;
  if (!reading.sources.contains(key)) {
    const std::string prefix = find_rig(reading.folder, path, entry.at("source"));
    const ImportFolder folder = subfolder(reading.folder, prefix);
    const std::string text = folder.text("rig.json");
    reading.sources[key] = within(prefix, [&] {
      Reading rig = read_rig(text, folder, role, reading.losses);
      remember(rig.character, home_key, kept_inside(path) + "/");
      const Vec2 root = root_position(rig);
      return Cast{std::move(rig.character), root,
                  text_or(JsonReader(rig.rig), "idle_pose", "neutral"),
                  prefix.substr(0, prefix.size() - 1)};
    });
  }
  return key;
}

void note_tiling(JsonReader json, const std::string& owner, Losses& losses) {
  if (number_or(json, "repeat", 1) > 1 || flag_or(json, "wrap") || given(json, "drift") ||
      given(json, "fill")) {
    losses.add("a picture that is tiled or drifts is drawn once, and still", owner);
  }
}

void read_background(JsonReader json, SceneReading& reading) {
  Background& background = reading.scene.background;
  // In an older form, `path` is a picture or a colour, as `type` says.
  if (const std::optional<JsonReader> type = given(json, "type")) {
    if (type->text() == "image") {
      background.source = load_still(json.at("path"), reading);
    } else {
      background.color = color_or_black(json, given(json, "color") ? "color" : "path");
    }
    return;
  }
  background.color = color_or_black(json, "color");
  if (!text_or(json, "image").empty()) {
    background.source = load_still(json.at("image"), reading);
  }
  background.origin = point_or(json, "image_offset");
  background.scale = number_or(json, "image_scale", 1);
  note_tiling(json, "background", reading.losses);
}

SceneItem start_item(JsonReader entry, std::string_view usual_layer, SceneReading& reading) {
  const std::string name = entry.at("name").text();
  SceneItem item = {.id = name,
                    .layer = text_or(entry, "layer", usual_layer),
                    .z = std::trunc(number_or(entry, "z_offset"))};
  for (int copy = 2; item.id.empty() || find_by_id(reading.scene.items, item.id) != nullptr;
       ++copy) {
    item.id = name + " " + std::to_string(copy);
  }
  if (find_by_id(reading.scene.layers, item.layer) == nullptr) {
    item.layer.clear();
  }
  if (given(entry, "visible_when") || given(entry, "present_when") || given(entry, "anchor")) {
    reading.losses.add("conditions and anchors are left out; it is shown, at its pos", item.id);
  }
  return item;
}

SceneItem read_picture_item(JsonReader entry, SceneReading& reading) {
  SceneItem item = start_item(entry, "background", reading);
  item.source = load_still(entry.at("image"), reading);
  const Vec2 scale = scale_or_one(entry) * number_or(entry, "image_scale", 1);
  const float rotation = number_or(entry, "rotation");
  const Vec2 size = size_of(reading.sources.at(item.source).character.canvas);
  const Vec2 box = item_box(size, {0, 0, rotation, scale.x, scale.y});
  const Vec2 middle = point_or(entry, "pos") + point_or(entry, "image_offset") + box / 2;
  item.place = {middle.x, middle.y, rotation, scale.x, scale.y};
  note_tiling(entry, item.id, reading.losses);
  return item;
}

// Its clip or else its pose, and its dress.
void read_start(JsonReader entry, const Cast& cast, SceneItem& item, Losses& losses) {
  const auto keep_if = [&](bool exists, const std::string& name) {
    if (!exists && !name.empty() && name != "neutral") {
      losses.add("a scene names something that its rig lacks", item.id + "/" + name);
    }
    return exists;
  };
  const Character& rig = cast.character;
  const std::string clip = text_or(entry, "animation");
  std::string pose = text_or(entry, "pose", "neutral");
  pose = pose == "neutral" ? cast.idle_pose : pose;
  if (keep_if(std::ranges::count(rig.clips, clip, &Clip::name) > 0, clip)) {
    item.clip = clip;
  } else if (keep_if(find_by_id(rig.poses, pose) != nullptr, pose)) {
    item.pose = pose;
  }
  for (const JsonReader name : items_of(entry, "overlays")) {
    if (keep_if(find_by_id(rig.outfits, name.text()) != nullptr, name.text())) {
      item.outfits.push_back(name.text());
    }
  }
  for (const JsonReader name : items_of(entry, "rig_attachments")) {
    if (keep_if(find_by_id(rig.props, name.text()) != nullptr, name.text())) {
      item.props.push_back(name.text());
    }
  }
}

SceneItem read_rig_item(JsonReader entry, const std::string& kind, SceneReading& reading) {
  SceneItem item = start_item(entry, "foreground", reading);
  item.source = load_cast(entry, kind, reading);
  const Cast& cast = reading.sources.at(item.source);
  const Vec2 size = size_of(cast.character.canvas);
  const Vec2 at = point_or(entry, "pos");
  const Vec2 scale = scale_or_one(entry);
  item.place = {at.x, at.y, 0, scale.x, scale.y};
  item.anchor = {cast.root.x / size.x, cast.root.y / size.y};
  if (number_or(entry, "rotation") != 0) {
    reading.losses.add("a rig's rotation in a scene is ignored, as renpy-rigging 0.4 does",
                       item.id);
  }
  read_start(entry, cast, item, reading.losses);
  return item;
}

SceneReading read_arrangement(std::string_view text, const ImportFolder& folder, Losses& losses) {
  const Json document = parse_json(text);
  const JsonReader root(document);
  SceneReading reading = {folder, losses};
  Scene& scene = reading.scene;
  scene.canvas = canvas_or(root, {1920, 1080});
  scene.background.color = {0, 0, 0, 255};
  if (const std::optional<JsonReader> background = given(root, "background")) {
    read_background(*background, reading);
  }
  for (const auto& [name, layer] : members_of(root, "layers")) {
    scene.layers.push_back({std::string(name), number_or(layer, "z")});
  }
  for (const JsonReader entry : items_of(root, "items")) {
    scene.items.push_back(read_picture_item(entry, reading));
  }
  for (const std::string kind : {"characters", "attachments"}) {
    for (const JsonReader entry : items_of(root, kind)) {
      scene.items.push_back(read_rig_item(entry, kind, reading));
    }
  }
  const std::string sound = load_sound(folder, text_or(root, "sound"), scene.sounds, losses);
  if (!sound.empty()) {
    scene.ambient.push_back({.sound = sound, .loop = flag_or(root, "sound_loop", true)});
  }
  for (const char* key : {"actions", "camera", "locations", "layout_containers"}) {
    if (given(root, key)) {
      losses.add("this key of a scene has no effect, and files that it names are left out", key);
    }
  }
  return reading;
}

}  // namespace

Character read_scene(std::string_view text, const ImportFolder& folder, Losses& losses) {
  SceneReading reading = read_arrangement(text, folder, losses);
  Character staged = stage(reading.scene, [&](const std::string& source) {
    return std::move(reading.sources.at(source).character);
  });
  remember(staged, "scene.json", text);
  return staged;
}

OpenScene read_open_scene(std::string_view text, const ImportFolder& folder) {
  Losses losses;
  SceneReading reading = read_arrangement(text, folder, losses);
  OpenScene open = {.scene = std::move(reading.scene), .notes = losses.notes()};
  const auto respell = [&](std::string& source) {
    if (!source.empty()) {
      Cast& cast = reading.sources.at(source);
      source = cast.path;
      open.sources.try_emplace(source, std::move(cast.character));
    }
  };
  respell(open.scene.background.source);
  for (SceneItem& item : open.scene.items) {
    respell(item.source);
  }
  return open;
}

}  // namespace pliant::cutout
