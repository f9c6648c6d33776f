#include <algorithm>
#include <limits>

#include "character/json/document.hpp"
#include "character/json/reader.hpp"
#include "character/names.hpp"
#include "character/text.hpp"

namespace pliant {
namespace {

constexpr int most_int = std::numeric_limits<int>::max();

// Comes before all else: another format or version explains any other fault.
void require_known_format(JsonReader root) {
  const std::optional<JsonReader> format = root.find("format");
  if (!format || format->text() != character_format) {
    throw Error("this is not a Pliant character",
                "choose a file that has \"format\": " + in_quotes(character_format));
  }
  const int version = root.at("version").integer(1, most_int);
  if (version > character_version) {
    throw Error("this character is of version " + std::to_string(version) +
                    ", and this Pliant reads up to version " + std::to_string(character_version),
                "update Pliant");
  }
}

float read_number(JsonReader json) { return json.number(); }
Vec2 read_point(JsonReader json) { return json.point(); }

template <typename Enum>
void read_choice(JsonReader json, std::string_view key, std::span<const std::string_view> names,
                 Enum& value) {
  if (const auto found = json.find(key)) {
    value = static_cast<Enum>(found->choice(names));
  }
}

Rect read_canvas(JsonReader json) {
  json.allow_keys({"x", "y", "width", "height"});
  const auto position = [&](std::string_view key) {
    const std::optional<JsonReader> found = json.find(key);
    return found ? found->integer(-most_int, most_int) : 0;
  };
  return {position("x"), position("y"), json.at("width").integer(0, most_int),
          json.at("height").integer(0, most_int)};
}

Bone read_bone(JsonReader json) {
  json.allow_keys({"id", "name", "parent", "x", "y", "rotation", "scale_x", "scale_y", "shear_x",
                   "shear_y", "length"});
  Bone bone = {.id = json.at("id").text()};
  json.read("name", bone.name);
  json.read("parent", bone.parent);
  json.read("x", bone.rest.x);
  json.read("y", bone.rest.y);
  json.read("rotation", bone.rest.rotation);
  json.read("scale_x", bone.rest.scale_x);
  json.read("scale_y", bone.rest.scale_y);
  json.read("shear_x", bone.rest.shear_x);
  json.read("shear_y", bone.rest.shear_y);
  json.read("length", bone.length);
  return bone;
}

Part read_part(JsonReader json) {
  json.allow_keys({"id", "name", "red", "green", "blue", "opacity", "variant"});
  Part part = {.id = json.at("id").text()};
  json.read("name", part.name);
  json.read("red", part.color.red);
  json.read("green", part.color.green);
  json.read("blue", part.color.blue);
  json.read("opacity", part.color.opacity);
  json.read("variant", part.variant);
  return part;
}

Mesh read_mesh(JsonReader json) {
  json.allow_keys({"part", "variant", "geometry", "art", "uvs"});
  Mesh mesh = {.part = json.at("part").text(),
               .geometry = json.at("geometry").text(),
               .art = json.at("art").text(),
               .uvs = json.list("uvs", read_point)};
  json.read("variant", mesh.variant);
  return mesh;
}

Art read_art(JsonReader json) {
  json.allow_keys({"id", "file", "origin"});
  Art art = {.id = json.at("id").text()};
  json.read("origin", art.origin);
  return art;
}

ArtFile read_art_file(JsonReader json) {
  const JsonReader file = json.at("file");
  std::string path = file.text();
  std::ranges::replace(path, '\\', '/');
  // A colon starts a drive or a stream on Windows.
  const bool is_plain = std::ranges::none_of(
      path, [](char letter) { return letter == ':' || static_cast<unsigned char>(letter) < ' '; });
  const bool climbs = ("/" + path + "/").find("/../") != std::string::npos;
  if (path.empty() || path.starts_with('/') || !is_plain || climbs) {
    throw file.error(in_quotes(file.text()) + " is not a path within the character's folder",
                     "put the picture there, and give a path such as art/head.png");
  }
  return {json.at("id").text(), path};
}

Vec2 read_position(JsonReader vertex) {
  vertex.allow_keys({"x", "y", "weights"});
  return {vertex.at("x").number(), vertex.at("y").number()};
}

std::vector<Influence> read_weights(JsonReader vertex) {
  std::vector<Influence> influences;
  for (const auto& [bone, weight] : vertex.at("weights").members()) {
    influences.push_back({std::string(bone), weight.number()});
  }
  return influences;
}

Triangle read_triangle(JsonReader json) {
  Triangle triangle{};
  std::ranges::transform(json.items(triangle.size()), triangle.begin(),
                         [](JsonReader corner) { return corner.integer(0, most_int); });
  return triangle;
}

Deform read_deform(JsonReader json) {
  json.allow_keys({"id", "offsets"});
  return {json.at("id").text(), json.list("offsets", read_point)};
}

Geometry read_geometry(JsonReader json) {
  json.allow_keys({"id", "vertices", "triangles", "deforms"});
  return {.id = json.at("id").text(),
          .vertices = json.list("vertices", read_position),
          .triangles = json.list("triangles", read_triangle),
          .weights = json.list("vertices", read_weights),
          .deforms = json.list("deforms", read_deform)};
}

Channel read_channel(JsonReader json) {
  return {json.at("target").text(),
          static_cast<Property>(json.at("property").choice(property_names))};
}

Key read_key(JsonReader json, Property property) {
  const bool is_variant = property == Property::variant;
  json.allow_keys({"time", is_variant ? "variant" : "value", "ease", "leave", "arrive"});
  Key key = {.time = json.at("time").number()};
  if (is_variant) {
    key.variant = json.at("variant").text();
  } else {
    key.value = json.at("value").number();
  }
  read_choice(json, "ease", ease_names, key.ease);
  json.read("leave", key.leave);
  json.read("arrive", key.arrive);
  return key;
}

Track read_track(JsonReader json) {
  json.allow_keys({"target", "property", "keys"});
  const Channel channel = read_channel(json);
  return {channel,
          json.list("keys", [&](JsonReader key) { return read_key(key, channel.property); })};
}

Clip read_clip(JsonReader json) {
  json.allow_keys({"name", "duration", "loop", "tracks"});
  Clip clip = {.name = json.at("name").text(),
               .duration = json.at("duration").number(),
               .tracks = json.list("tracks", read_track)};
  read_choice(json, "loop", loop_names, clip.loop);
  return clip;
}

Control read_control(JsonReader json) {
  json.allow_keys({"id", "min", "max", "rest"});
  Control control = {.id = json.at("id").text()};
  json.read("min", control.min);
  json.read("max", control.max);
  json.read("rest", control.rest);
  return control;
}

GridAxis read_axis(JsonReader json) {
  json.allow_keys({"control", "stops"});
  return {json.at("control").text(), json.list("stops", read_number)};
}

Pose read_pose(JsonReader json) {
  Pose pose;
  for (const JsonReader delta : json.items()) {
    delta.allow_keys({"target", "property", "value"});
    pose.push_back({read_channel(delta), delta.at("value").number()});
  }
  return pose;
}

Grid read_grid(JsonReader json) {
  json.allow_keys({"id", "axes", "poses"});
  return {json.at("id").text(), json.list("axes", read_axis), json.list("poses", read_pose)};
}

}  // namespace

Character character_from_json(std::string_view text, const LoadArt& load_art) {
  const Json document = parse_json(text);
  const JsonReader root(document);
  require_known_format(root);
  root.allow_keys({"format", "version", "canvas", "bones", "parts", "meshes", "art", "controls",
                   "grids", "clips", "geometries"});
  Character character = {.canvas = read_canvas(root.at("canvas")),
                         .bones = root.list("bones", read_bone),
                         .parts = root.list("parts", read_part),
                         .meshes = root.list("meshes", read_mesh),
                         .art = root.list("art", read_art),
                         .geometries = root.list("geometries", read_geometry),
                         .controls = root.list("controls", read_control),
                         .grids = root.list("grids", read_grid),
                         .clips = root.list("clips", read_clip)};
  const std::vector<ArtFile> files = root.list("art", read_art_file);
  for (std::size_t i = 0; i < files.size(); ++i) {
    character.art[i].image = load_art(files[i]);
  }
  return character;
}

}  // namespace pliant
