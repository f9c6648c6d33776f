#include "formats/estella/estella.hpp"

#include <algorithm>
#include <set>

#include "character/limits.hpp"
#include "character/text.hpp"
#include "formats/canvas.hpp"
#include "formats/estella/units.hpp"
#include "formats/json_values.hpp"
#include "formats/losses.hpp"
#include "formats/repeated_bones.hpp"
#include "formats/unique_names.hpp"

namespace pliant {
namespace {

constexpr const char* save_again = "save the rig again from Estella";

std::string fresh_id(const std::string& name, std::set<std::string>& taken) {
  return take_name(name.empty() ? "unnamed" : name, taken);
}

// The root comes first. Its scale turns the rig's units into pixels, so that bones and timelines
// keep their own numbers.
std::vector<Bone> read_rig_bones(JsonReader root, float pixels_per_unit) {
  std::vector<Bone> bones = {{.id = std::string(estella_root),
                              .rest = {.scale_x = pixels_per_unit, .scale_y = pixels_per_unit}}};
  std::set<std::string> taken = {bones[0].id};
  for (const JsonReader json : items_of(root, "bones")) {
    const std::optional<JsonReader> parent = given(json, "parent");
    const int index = parent ? parent->integer(-1, static_cast<int>(bones.size()) - 2) : -1;
    const std::string name = json.at("name").text();
    const std::string id = fresh_id(name, taken);
    bones.push_back({.id = id,
                     .name = id == name ? "" : name,
                     .parent = bones[index + 1].id,
                     .rest = {number_or(json, "x"), 0 - number_or(json, "y"),
                              estella::to_degrees(number_or(json, "rotation"))},
                     .length = number_or(json, "length")});
  }
  return bones;
}

// The numbers of a flat list, which must come in groups of `size`.
std::vector<JsonReader> grouped(JsonReader list, std::size_t size) {
  std::vector<JsonReader> items = list.items();
  if (items.size() % size != 0) {
    throw list.error(
        "has " + std::to_string(items.size()) + " numbers, not groups of " + std::to_string(size),
        save_again);
  }
  return items;
}

// A vertex without weights stays with the root.
std::vector<Influence> read_influences(std::span<const JsonReader> pairs,
                                       std::span<const Bone> bones) {
  std::vector<Influence> influences;
  float sum = 0;
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    const Bone& bone = bones[1 + pairs[i].integer(0, static_cast<int>(bones.size()) - 2)];
    const float weight = pairs[i + 1].number();
    if (weight <= 0) {
      continue;
    }
    sum += weight;
    influences.push_back({bone.id, weight});
  }
  for (Influence& influence : influences) {
    influence.weight /= sum;
  }
  if (influences.empty()) {
    influences.push_back({bones[0].id});
  }
  return influences;
}

void read_rig_part(JsonReader json, const std::string& id, Vec2 texture_scale,
                   Character& character) {
  const Vec2 corner =
      Vec2{number_or(json, "x"), -number_or(json, "y")} * character.bones[0].rest.scale_x;
  const Vec2 in_texture = {number_or(json.at("rect"), "x"), number_or(json.at("rect"), "y")};
  Geometry geometry = {id};
  Mesh mesh = {.part = id, .geometry = id, .art = character.art[0].id};
  const std::vector<JsonReader> numbers = grouped(json.at("vertices"), 2);
  const std::vector<JsonReader> weights = items_of(json, "weights");
  if (!weights.empty() && weights.size() != numbers.size() / 2) {
    throw json.at("weights").error("has not one list for each vertex", save_again);
  }
  for (std::size_t i = 0; i < numbers.size() / 2; ++i) {
    const Vec2 point = {numbers[2 * i].number(), numbers[2 * i + 1].number()};
    const Vec2 uv = in_texture + point;
    geometry.vertices.push_back(corner + point);
    mesh.uvs.push_back({uv.x * texture_scale.x, uv.y * texture_scale.y});
    geometry.weights.push_back(read_influences(
        weights.empty() ? std::vector<JsonReader>() : grouped(weights[i], 2), character.bones));
  }
  const std::vector<JsonReader> corners = grouped(json.at("triangles"), 3);
  geometry.triangles.resize(corners.size() / 3);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    geometry.triangles[i / 3][i % 3] = corners[i].integer(0, static_cast<int>(mesh.uvs.size()) - 1);
  }
  character.parts.push_back({id});
  if (!corners.empty()) {
    character.geometries.push_back(std::move(geometry));
    character.meshes.push_back(std::move(mesh));
  }
}

// Each stands in the first geometry too, which keeps them in the order that timelines count on.
std::vector<std::string> read_rig_deforms(JsonReader root, Character& character, Losses& losses) {
  std::vector<std::string> ids;
  std::set<std::string> taken;
  Tally all_offsets(limits::offsets);
  for (const JsonReader json : items_of(root, "deforms")) {
    const std::string& id = ids.emplace_back(fresh_id(text_or(json, "name"), taken));
    const auto offsets_in = [&](Geometry& geometry) -> std::vector<Vec2>& {
      if (geometry.deforms.empty() || geometry.deforms.back().id != id) {
        all_offsets.add(geometry.vertices.size());
        geometry.deforms.push_back({id, std::vector<Vec2>(geometry.vertices.size())});
      }
      return geometry.deforms.back().offsets;
    };
    offsets_in(character.geometries[0]);
    for (const auto& [part, list] : members_of(json, "offsets")) {
      const auto geometry = std::ranges::find(character.geometries, part, &Geometry::id);
      if (geometry == character.geometries.end()) {
        losses.add("a deform's offsets for a part that is not there are left out", id);
        continue;
      }
      std::vector<Vec2>& offsets = offsets_in(*geometry);
      const std::vector<JsonReader> numbers = grouped(list, 3);
      for (std::size_t i = 0; i < numbers.size(); i += 3) {
        offsets[numbers[i].integer(0, static_cast<int>(offsets.size()) - 1)] +=
            Vec2{numbers[i + 1].number(), -numbers[i + 2].number()} *
            character.bones[0].rest.scale_x;
      }
    }
  }
  return ids;
}

// A project names its assets from its own root, which lies somewhere above, or by a UUID.
Image find_texture(JsonReader json, std::string_view stem, const ImportFolder& folder) {
  constexpr int most_levels = 6;
  std::string path = json.text();
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string> places;
  if (path.starts_with("@uuid:")) {
    for (const std::string& name : folder.names_in(".")) {
      if (name.ends_with(".meta") && folder.text(name).find(path.substr(6)) != std::string::npos) {
        places.push_back(name.substr(0, name.rfind('.')));
      }
    }
    places.push_back(std::string(stem) + ".png");
  } else if (!path.empty()) {
    for (std::string up; std::ssize(places) < most_levels; up += "../") {
      places.push_back(up + path);
    }
    places.push_back(path.substr(path.rfind('/') + 1));
  }
  for (const std::string& place : places) {
    if (std::optional<Image> picture = folder.picture(place)) {
      return std::move(*picture);
    }
  }
  throw json.error("the picture " + in_quotes(path) + " is missing", "put it beside the rig");
}

std::vector<std::string> timelines_near(const ImportFolder& folder) {
  std::vector<std::string> paths;
  for (const std::string place :
       {".", "timelines", "animations", "clips", "../timelines", "../animations", "../clips"}) {
    for (const std::string& name : folder.names_in(place)) {
      if (lower_case(name).ends_with(".estimeline")) {
        paths.push_back(place == "." ? name : (place + "/").append(name));
      }
    }
  }
  return paths;
}

void add_timelines(const ImportFolder& folder, std::span<const std::string> deforms,
                   Imported& imported, Losses& losses) {
  std::set<std::string> taken;
  std::set<std::pair<std::string, std::string>> seen;  // two of the places may be one folder
  for (const std::string& path : timelines_near(folder)) {
    const std::string file = path.substr(path.rfind('/') + 1);
    const std::string text = folder.text(path);
    if (!seen.emplace(file, text).second) {
      continue;
    }
    EstellaTimeline timeline;
    try {
      timeline = read_estella_timeline(text, imported.character.bones, deforms);
    } catch (const Error& error) {
      losses.add(std::string("a timeline is left out: ") + error.about(path).what());
      continue;
    }
    // Any entity's timeline could move the rig as a whole, so only one beside it may do just that.
    const bool moves_only_the_root = std::ranges::all_of(
        timeline.clip.tracks,
        [](const Track& track) { return track.channel.target == estella_root; });
    if (!timeline.fits || (moves_only_the_root && file != path)) {
      losses.add("a timeline that mostly moves something else is left out", path);
      continue;
    }
    timeline.clip.name = fresh_id(file.substr(0, file.rfind('.')), taken);
    imported.character.clips.push_back(std::move(timeline.clip));
    for (const std::string& note : timeline.notes) {
      imported.notes.push_back((path + ": ").append(note));
    }
  }
}

void remove_root_if_idle(Character& character) {
  const auto is_keyed = [](const Clip& clip) {
    return std::ranges::any_of(
        clip.tracks, [](const Track& track) { return track.channel.target == estella_root; });
  };
  const auto is_weighted = [](const Geometry& geometry) {
    return std::ranges::any_of(geometry.weights,
                               [](const auto& vertex) { return vertex[0].bone == estella_root; });
  };
  if (character.bones[0].rest.scale_x != 1 || std::ranges::any_of(character.clips, is_keyed) ||
      std::ranges::any_of(character.geometries, is_weighted)) {
    return;
  }
  character.bones.erase(character.bones.begin());
  for (Bone& bone : character.bones) {
    bone.parent = bone.parent == estella_root ? "" : bone.parent;
  }
}

}  // namespace

bool is_estella_rig(std::string_view text) {
  if (text.find("\"textureWidth\"") == std::string_view::npos) {
    return false;
  }
  const Json document = parse_json(text);
  return JsonReader(document).find("textureWidth").has_value();
}

Imported read_estella(std::string_view text, std::string_view stem, const ImportFolder& folder) {
  const Json document = parse_json(text);
  const JsonReader root(document);
  if (const float version = root.at("version").number(); version != 1) {
    throw root.at("version").error("is " + number_text(version), "only version 1 can be read");
  }
  const auto positive = [](JsonReader json) {
    if (json.number() <= 0) {
      throw json.error("is not over zero", save_again);
    }
    return json.number();
  };
  Imported imported;
  Character& character = imported.character;
  const std::optional<JsonReader> units = given(root, "unitsPerPixel");
  character.bones = read_rig_bones(root, units ? 1 / positive(*units) : 1);
  const Image& texture =
      character.art.emplace_back("texture", find_texture(root.at("texture"), stem, folder)).image;
  const Vec2 texture_scale = {
      static_cast<float>(texture.width) / positive(root.at("textureWidth")),
      static_cast<float>(texture.height) / positive(root.at("textureHeight"))};
  std::set<std::string> taken;
  for (const JsonReader part : items_of(root, "parts")) {
    read_rig_part(part, fresh_id(text_or(part, "name"), taken), texture_scale, character);
  }
  if (character.geometries.empty()) {
    throw Error("has no part with a mesh", "cover a part in Estella's Mesh mode, and save it");
  }
  Losses losses;
  add_timelines(folder, read_rig_deforms(root, character, losses), imported, losses);
  std::ranges::move(losses.notes(), std::back_inserter(imported.notes));
  merge_repeated_bones(character);
  remove_root_if_idle(character);
  character.canvas = canvas_around(bounds_at_rest(character));
  return imported;
}

}  // namespace pliant
