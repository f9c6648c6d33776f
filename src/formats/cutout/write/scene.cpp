// Writes a staged scene as scene.json, with its rigs in folders beside that.
#include <algorithm>
#include <cmath>

#include "character/color_text.hpp"
#include "character/file_namer.hpp"
#include "formats/cutout/write/json_edits.hpp"
#include "formats/cutout/write/writing.hpp"
#include "pixels/rect.hpp"

namespace pliant::cutout {
namespace {

// As stage() calls them.
constexpr std::string_view fill_id = "(fill)";
constexpr std::string_view picture_id = "(background)";

// One of the scene's rigs, as it has been written.
struct Source {
  std::string list;  // the scene's key for its kind
  std::string name;  // a picture's path, or a rig's folder
  Vec2 root;
};

bool is_still(const Character& rig) {
  return rig.art.size() == 1 && rig.meshes.size() == 1 && rig.bones.size() == 1 &&
         rig.parts[0].id == "picture" && rig.clips.empty() && rig.poses.empty() &&
         rig.props.empty() && rig.canvas == whole(rig.art[0].image);
}

Source write_source(const Character& rig, FileNamer& pictures, Files& files, Losses& losses) {
  if (is_still(rig)) {
    const std::string path = "parts/" + pictures.name(rig.id, ".png");
    files[path] = rig.art[0].image;
    return {"items", path};
  }
  const std::string home = remembered(rig, home_key).value_or("");
  const std::string list = home.starts_with("attachments/") ? "attachments" : "characters";
  const std::string document = home + "rig.json";
  const bool keeps_home = home.starts_with(list + "/") && home.ends_with('/') &&
                          portable_path(document) == document && !files.contains(document);
  const std::string folder =
      keeps_home ? home.substr(0, home.size() - 1) : free_folder(list, rig.id, files);
  return {list, folder.substr(list.size() + 1), write_character(rig, folder + "/", files, losses)};
}

void place_picture(const Transform& place, const Affine& to_scene, Rect canvas, Json& entry) {
  const Vec2 size = size_of(canvas);
  const Vec2 middle = to_scene * (size / 2);
  slot(entry, "pos") = rounded(middle - item_box(size, place) / 2);
  if (place.rotation != 0) {
    slot(entry, "rotation") = place.rotation;
  }
}

void add_start(const Prop& prop, const Character& rig, Json& entry, Losses& losses) {
  const auto clip = std::ranges::find(rig.clips, prop.clip, &Clip::name);
  if (clip != rig.clips.end()) {
    slot(entry, "animation") = prop.clip;
    slot(entry, "animation_loop") = clip->loop != LoopMode::once;
  } else if (!prop.pose.empty()) {
    slot(entry, "pose") = prop.pose;
  }
  const auto is_on = [](const auto& things, const auto& thing, bool at_first,
                        const std::vector<std::string>& chosen) {
    const auto is_rival = [&](const std::string& id) {
      return !thing.group.empty() && find_by_id(things, id)->group == thing.group;
    };
    return std::ranges::count(chosen, thing.id) > 0 ||
           (at_first && std::ranges::none_of(chosen, is_rival));
  };
  for (const Outfit& outfit : rig.outfits) {
    if (is_on(rig.outfits, outfit, outfit.worn, prop.outfits)) {
      as_array(slot(entry, "overlays")).emplace_back(overlay_name(outfit.id));
    }
  }
  for (const Prop& held : rig.props) {
    if (is_on(rig.props, held, held.attached, prop.props)) {
      as_array(slot(entry, "rig_attachments")).emplace_back(held.id);
    }
  }
  if (!prop.expressions.empty() || !prop.aims.empty() ||
      (!prop.clip.empty() && (!prop.pose.empty() || clip == rig.clips.end()))) {
    losses.add("an item starts with one clip or pose, and no expression or aim", prop.id);
  }
}

void add_entry(const Prop& prop, const Source& source, const Character& staged, Json& scene,
               Losses& losses) {
  const Character& rig = *find_by_id(staged.rigs, prop.rig);
  const Transform& place = find_by_id(staged.bones, prop.bone)->rest;
  const Affine to_scene =
      Affine{.origin = -top_left(staged.canvas)} * to_affine(place) * to_affine(prop.offset);
  const bool is_picture = source.list == "items";
  if (place.shear_x != 0 || place.shear_y != 0 || (!is_picture && place.rotation != 0)) {
    losses.add("in a scene, nothing is sheared and only pictures are turned", prop.id);
  }
  if (is_picture && prop.id == picture_id) {
    Json& background = slot(scene, "background");
    slot(background, "image") = source.name;
    slot(background, "image_offset") = rounded(to_scene.origin);
    slot(background, "image_scale") = place.scale_x;
    return;
  }
  Json entry = JsonObject{{"name", prop.id},
                          {is_picture ? "image" : "source", source.name},
                          {"layer", "stage"},
                          {"z_offset", find_by_id(staged.parts, prop.over) - staged.parts.data()},
                          {"scale", Vec2{place.scale_x, place.scale_y}}};
  if (is_picture) {
    place_picture(place, to_scene, rig.canvas, entry);
  } else {
    slot(entry, "pos") = rounded(to_scene * source.root);
    add_start(prop, rig, entry, losses);
  }
  as_array(slot(scene, source.list)).push_back(std::move(entry));
}

}  // namespace

bool is_staged(const Character& character) {
  const auto is_item = [&](const Prop& prop) {
    return prop.attached && prop.bone == prop.id && prop.over == prop.id &&
           find_by_id(character.bones, prop.bone)->parent.empty();
  };
  const auto is_fill = [](const Mesh& mesh) { return mesh.part == fill_id && mesh.art == fill_id; };
  const bool has_content =
      !character.props.empty() || !character.meshes.empty() || remembered(character, "scene.json");
  return has_content && character.clips.empty() && std::ranges::all_of(character.props, is_item) &&
         std::ranges::all_of(character.meshes, is_fill);
}

void write_scene(const Character& staged, Files& files, Losses& losses) {
  if (remembered(staged, "scene.json")) {
    if (restore(staged, "", files, losses)) {
      return;
    }
    losses.add("the scene has edits, so scene.json is made anew, with one layer");
  }
  const Art* fill = find_by_id(staged.art, fill_id);
  const Rgba color = fill != nullptr ? fill->image.at(0, 0) : Rgba{};
  Json scene = JsonObject{{"canvas", JsonArray{staged.canvas.width, staged.canvas.height}},
                          {"background", JsonObject{{"color", color_text(color)}}},
                          {"layers", JsonObject{{"stage", JsonObject{{"z", 0}}}}}};
  FileNamer pictures({});
  std::map<std::string, Source> sources;
  for (const Prop& prop : staged.props) {
    if (!sources.contains(prop.rig)) {
      sources[prop.rig] = write_source(*find_by_id(staged.rigs, prop.rig), pictures, files, losses);
    }
    add_entry(prop, sources[prop.rig], staged, scene, losses);
  }
  for (const Ambience& ambience : staged.ambient) {
    if (&ambience != staged.ambient.data() || ambience.volume != 1) {
      losses.add("a scene plays its first ambient sound only, at full volume", ambience.sound);
    }
  }
  if (!staged.ambient.empty()) {
    slot(scene, "sound") =
        add_sound(*find_by_id(staged.sounds, staged.ambient[0].sound), "", files);
    slot(scene, "sound_loop") = staged.ambient[0].loop;
  }
  add_document("", "scene.json", std::move(scene), staged, files);
}

}  // namespace pliant::cutout
