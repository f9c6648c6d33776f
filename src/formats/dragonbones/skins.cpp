// Skins and their displays.
#include "character/extent.hpp"
#include "character/text.hpp"
#include "formats/dragonbones/animation.hpp"
#include "formats/dragonbones/shapes.hpp"
#include "pixels/rect.hpp"

namespace pliant::dragonbones {
namespace {

struct Skins {
  std::vector<Display> displays;  // those of the default skin first
  // A skin that lists a slot's displays replaces them all, also those that it has none for.
  std::vector<std::pair<std::string, const Slot*>> replaced;
  std::set<std::string> geometry_ids;
  std::set<std::string> prop_ids;
};

void list_displays(JsonReader skin, Skins& skins, Reading& reading) {
  const std::string name = name_or_default(skin);
  std::set<const Slot*> listed;
  for (const JsonReader json : items_of(skin, "slot")) {
    Slot* slot = find_by_id(reading.slots, text_or(json, "name"));
    const std::vector<JsonReader> displays = items_of(json, "display");
    if (displays.empty()) {
      continue;
    }
    if (slot == nullptr || !listed.insert(slot).second) {
      reading.lose("the displays of a slot that is unknown, or listed twice, are left out",
                   text_or(json, "name"));
      continue;
    }
    skins.replaced.emplace_back(name, slot);
    for (std::size_t i = 0; i < displays.size(); ++i) {
      if (displays[i].json() != Json()) {
        skins.displays.push_back({displays[i], name, slot, static_cast<int>(i)});
      }
    }
  }
}

// The default skin is the one of that name, or else the first.
Skins list_skins(Reading& reading) {
  std::vector<JsonReader> sources = items_of(reading.json, "skin");
  std::ranges::stable_partition(sources,
                                [](JsonReader skin) { return name_or_default(skin) == "default"; });
  Skins skins;
  std::set<std::string> names;
  for (const JsonReader skin : sources) {
    const std::string name = name_or_default(skin);
    if (!names.insert(name).second) {
      reading.lose("a second skin of one name is left out", name);
      continue;
    }
    if (names.size() == 1) {
      reading.default_skin = name;
    } else {
      reading.character.outfits.push_back({name, "skin"});
    }
    list_displays(skin, skins, reading);
  }
  return skins;
}

// A variant is named after the first display that has its index.
const std::string& variant_for(const Display& display) {
  std::map<int, std::string>& variants = display.slot->variants;
  if (!variants.contains(display.index)) {
    std::set<std::string> taken;
    for (const auto& [index, name] : variants) {
      taken.insert(name);
    }
    variants[display.index] = take_name(name_or_default(display.json), taken);
  }
  return variants[display.index];
}

// The mesh whose vertices a display has: itself, or the one that it shares, best in its own slot.
JsonReader shape_of(const Display& display, const Skins& skins, const Reading& reading) {
  const std::string name = text_or(display.json, "share");
  if (name.empty()) {
    return display.json;
  }
  const std::string skin = reading.skin_named_by(display.json);
  const Display* best = nullptr;
  for (const Display& other : skins.displays) {
    const bool fits = other.skin == skin && other.name() == name && other.kind() == "mesh" &&
                      text_or(other.json, "share").empty();
    best = fits && (best == nullptr || other.slot == display.slot) ? &other : best;
  }
  if (best == nullptr) {
    throw display.json.at("share").error("names no mesh of the skin " + in_quotes(skin),
                                         export_again);
  }
  return best->json;
}

std::optional<Picture> picture_of(const Display& display, const Reading& reading) {
  try {
    return reading.project.pictures.find(display.path());
  } catch (const Error& error) {
    throw error.about("slot " + in_quotes(display.slot->name));
  }
}

void add_mesh(const Display& display, Mesh mesh, Geometry geometry, Skins& skins,
              Reading& reading) {
  mesh.part = display.slot->name;
  mesh.variant = variant_for(display);
  mesh.outfit = display.skin == reading.default_skin ? "" : display.skin;
  const std::string prefix = mesh.outfit.empty() ? "" : mesh.outfit + "/";
  geometry.id = take_name(prefix + mesh.part + "/" + mesh.variant, skins.geometry_ids);
  mesh.geometry = geometry.id;
  reading.character.geometries.push_back(std::move(geometry));
  reading.character.meshes.push_back(std::move(mesh));
}

void read_drawn(const Display& display, Skins& skins, Reading& reading) {
  Character& character = reading.character;
  std::optional<Picture> picture = picture_of(display, reading);
  if (!picture) {
    reading.lose("a picture that the atlas lacks is left out", display.path());
    return;
  }
  Mesh mesh = {.art = display.path()};
  Geometry geometry;
  if (display.kind() == "image") {
    geometry = image_geometry(display, *picture, mesh);
  } else {
    const JsonReader shape = shape_of(display, skins, reading);
    const bool inherits =
        loose_flag(display.json, "inheritDeform", loose_flag(display.json, "inheritFFD", true));
    Deformable deformable = {display.skin, display.name(), character.geometries.size(),
                             inherits ? &shape.json() : &display.json.json()};
    geometry = mesh_geometry(display, shape, *picture, character, mesh, deformable);
    if (geometry.triangles.empty()) {
      reading.lose("a mesh without triangles is left out", display.name());
      return;
    }
    display.slot->meshes.push_back(std::move(deformable));
  }
  if (find_by_id(character.art, mesh.art) == nullptr) {
    reading.project.copied_pixels.add(whole(picture->image));
    character.art.push_back({mesh.art, std::move(picture->image)});
  }
  add_mesh(display, std::move(mesh), std::move(geometry), skins, reading);
}

void read_bounding_box(const Display& display, Skins& skins, Reading& reading) {
  Geometry geometry = bounding_box_geometry(display);
  if (geometry.weights.size() < 3) {
    reading.lose("a bounding box of under three points is left out", display.name());
  } else {
    add_mesh(display, {}, std::move(geometry), skins, reading);
  }
}

// Old files have the actions of the display that shows at rest on its slot.
std::string first_clip(const Display& display, const Character& rig, const Reading& reading) {
  const bool is_on_slot =
      !given(display.json, "actions") && display.index == display.slot->rest_display;
  const JsonReader owner = is_on_slot ? display.slot->json : display.json;
  const Clip* clip = clip_started_by(owner, "actions", rig, reading);
  if (clip == nullptr) {
    return rig.clips.empty() ? "" : rig.clips[0].name;
  }
  return clip->name;
}

void read_nested(const Display& display, Skins& skins, Reading& reading) {
  Character& character = reading.character;
  Slot& slot = *display.slot;
  const Character& rig = reading.project.nested(display.json, display.path());
  if (find_by_id(character.rigs, rig.id) == nullptr) {
    reading.project.copied_pixels.add(extent_of(rig).pixels);
    character.rigs.push_back(rig);
    require_within_limits(extent_of(character));
  }
  const bool is_default = display.skin == reading.default_skin;
  if (is_default) {
    slot.props[display.index] = character.props.size();
  } else {
    reading.lose("a skin's nested armature is a prop that its outfit does not attach", slot.name);
  }
  if (find_by_id(character.parts, slot.name)->blend != BlendMode::normal) {
    reading.lose("a slot's blend mode is not passed on to its nested armature", slot.name);
  }
  character.props.push_back(
      {.id = take_name(is_default ? slot.name : display.skin + "/" + slot.name, skins.prop_ids),
       .rig = rig.id,
       .bone = slot.bone,
       .offset = transform_of(display.json),
       .group = slot.name,
       .attached = is_default && display.index == slot.rest_display,
       .over = slot.name,
       .clip = first_clip(display, rig, reading)});
}

// A mesh without art takes the place of one that the skin has nothing for.
void hide_replaced(const std::string& skin, const Slot& slot, Reading& reading) {
  std::vector<Mesh>& meshes = reading.character.meshes;
  for (const auto& numbered : slot.variants) {
    const auto is_there = [&](const std::string& outfit) {
      return std::ranges::any_of(meshes, [&](const Mesh& mesh) {
        return mesh.part == slot.name && mesh.variant == numbered.second && mesh.outfit == outfit;
      });
    };
    if (is_there("") && !is_there(skin)) {
      meshes.push_back({.part = slot.name, .variant = numbered.second, .outfit = skin});
    }
  }
  if (!slot.props.empty()) {
    reading.lose("a nested armature stays attached in a skin that replaces it", slot.name);
  }
}

}  // namespace

void read_skins(Reading& reading) {
  Skins skins = list_skins(reading);
  for (const Display& display : skins.displays) {
    const std::string kind = display.kind();
    if (kind == "image" || kind == "mesh") {
      read_drawn(display, skins, reading);
    } else if (kind == "boundingbox") {
      read_bounding_box(display, skins, reading);
    } else if (kind == "armature") {
      read_nested(display, skins, reading);
    } else {
      reading.lose("a display of the type " + in_quotes(kind) + " is left out", display.name());
    }
  }
  for (const auto& [skin, slot] : skins.replaced) {
    if (skin != reading.default_skin) {
      hide_replaced(skin, *slot, reading);
    }
  }
  for (std::size_t i = 0; i < reading.slots.size(); ++i) {
    reading.character.parts[i].variant = reading.slots[i].variant(reading.slots[i].rest_display);
  }
}

}  // namespace pliant::dragonbones
