#include <algorithm>

#include <pliant/error.hpp>

#include "character/json/document.hpp"
#include "character/json/value.hpp"
#include "character/names.hpp"
#include "character/text.hpp"

namespace pliant {
namespace {

// Members on each line. The rows come to about 100 columns.
constexpr int one_line = 0;
constexpr int line_each = 1;
constexpr int points_per_line = 4;
constexpr int triangles_per_line = 5;

// An object being written, which leaves out defaults and empty lists.
class Fields {
 public:
  void put(const char* key, Json value) { members_.push_back({key, std::move(value)}); }

  template <typename Value>
  void put_unless(const Value& usual, const char* key, const Value& value) {
    if (value != usual) {
      put(key, value);
    }
  }

  template <typename Item, typename WriteItem>
  void put_list(const char* key, const std::vector<Item>& items, WriteItem write_item,
                int per_line = line_each) {
    JsonArray array;
    array.reserve(items.size());
    for (const Item& item : items) {
      array.push_back(write_item(item));
    }
    put_list(key, std::move(array), per_line);
  }

  void put_list(const char* key, JsonArray array, int per_line = line_each) {
    if (!array.empty()) {
      put(key, {std::move(array), per_line});
    }
  }

  Json done(int per_line = one_line) { return {std::move(members_), per_line}; }

 private:
  JsonObject members_;
};

Json write_number(float number) { return number; }
Json write_point(Vec2 point) { return point; }
Json write_triangle(const Triangle& corners) { return JsonArray(corners.begin(), corners.end()); }

Json write_canvas(Rect canvas) {
  Fields json;
  json.put_unless(0, "x", canvas.x);
  json.put_unless(0, "y", canvas.y);
  json.put("width", canvas.width);
  json.put("height", canvas.height);
  return json.done();
}

Json write_bone(const Bone& bone) {
  const Bone usual;
  Fields json;
  json.put("id", bone.id);
  json.put_unless(usual.name, "name", bone.name);
  json.put_unless(usual.parent, "parent", bone.parent);
  json.put_unless(usual.rest.x, "x", bone.rest.x);
  json.put_unless(usual.rest.y, "y", bone.rest.y);
  json.put_unless(usual.rest.rotation, "rotation", bone.rest.rotation);
  json.put_unless(usual.rest.scale_x, "scale_x", bone.rest.scale_x);
  json.put_unless(usual.rest.scale_y, "scale_y", bone.rest.scale_y);
  json.put_unless(usual.rest.shear_x, "shear_x", bone.rest.shear_x);
  json.put_unless(usual.rest.shear_y, "shear_y", bone.rest.shear_y);
  json.put_unless(usual.length, "length", bone.length);
  return json.done();
}

Json write_part(const Part& part) {
  const Part usual;
  Fields json;
  json.put("id", part.id);
  json.put_unless(usual.name, "name", part.name);
  json.put_unless(usual.color.red, "red", part.color.red);
  json.put_unless(usual.color.green, "green", part.color.green);
  json.put_unless(usual.color.blue, "blue", part.color.blue);
  json.put_unless(usual.color.opacity, "opacity", part.color.opacity);
  json.put_unless(usual.variant, "variant", part.variant);
  return json.done();
}

Json write_mesh(const Mesh& mesh) {
  Fields json;
  json.put("part", mesh.part);
  json.put_unless(Mesh().variant, "variant", mesh.variant);
  json.put("geometry", mesh.geometry);
  json.put("art", mesh.art);
  json.put_list("uvs", mesh.uvs, write_point, points_per_line);
  return json.done();
}

JsonArray write_art(const std::vector<Art>& art, std::span<const std::string> paths) {
  if (paths.size() != art.size()) {
    throw Error("the art and its paths differ in number", "give one path for each art");
  }
  JsonArray list;
  for (std::size_t i = 0; i < art.size(); ++i) {
    Fields json;
    json.put("id", art[i].id);
    json.put("file", paths[i]);
    json.put_unless(Vec2{}, "origin", art[i].origin);
    list.push_back(json.done());
  }
  return list;
}

// A key can't repeat, so a bone that is listed twice gets the sum, which skins the same.
JsonObject write_weights(const std::vector<Influence>& influences) {
  JsonObject weights;
  for (const Influence& influence : influences) {
    const auto earlier = std::ranges::find(weights, influence.bone, &JsonMember::key);
    if (earlier == weights.end()) {
      weights.push_back({influence.bone, influence.weight});
    } else {
      std::get<float>(earlier->value.data) += influence.weight;
    }
  }
  return weights;
}

JsonArray write_vertices(const Geometry& geometry) {
  if (geometry.weights.size() != geometry.vertices.size()) {
    throw Error("its weights and vertices differ in number", "give one set for each vertex")
        .about("geometry " + in_quotes(geometry.id));
  }
  JsonArray list;
  for (std::size_t i = 0; i < geometry.vertices.size(); ++i) {
    Fields json;
    json.put("x", geometry.vertices[i].x);
    json.put("y", geometry.vertices[i].y);
    json.put("weights", write_weights(geometry.weights[i]));
    list.push_back(json.done());
  }
  return list;
}

Json write_deform(const Deform& deform) {
  Fields json;
  json.put("id", deform.id);
  json.put_list("offsets", deform.offsets, write_point, points_per_line);
  return json.done();
}

Json write_geometry(const Geometry& geometry) {
  Fields json;
  json.put("id", geometry.id);
  json.put_list("vertices", write_vertices(geometry));
  json.put_list("triangles", geometry.triangles, write_triangle, triangles_per_line);
  json.put_list("deforms", geometry.deforms, write_deform);
  return json.done(line_each);
}

Fields channel_fields(const Channel& channel) {
  Fields json;
  json.put("target", channel.target);
  json.put("property", name_of(channel.property));
  return json;
}

Json write_key(const Key& key, Property property) {
  const Key usual;
  Fields json;
  json.put("time", key.time);
  if (property == Property::variant) {
    json.put("variant", key.variant);
  } else {
    json.put("value", key.value);
  }
  json.put_unless(name_of(usual.ease), "ease", name_of(key.ease));
  json.put_unless(usual.leave, "leave", key.leave);
  json.put_unless(usual.arrive, "arrive", key.arrive);
  return json.done();
}

Json write_track(const Track& track) {
  Fields json = channel_fields(track.channel);
  json.put_list("keys", track.keys,
                [&](const Key& key) { return write_key(key, track.channel.property); });
  return json.done();
}

Json write_clip(const Clip& clip) {
  Fields json;
  json.put("name", clip.name);
  json.put("duration", clip.duration);
  json.put_unless(name_of(Clip().loop), "loop", name_of(clip.loop));
  json.put_list("tracks", clip.tracks, write_track);
  return json.done(line_each);
}

Json write_control(const Control& control) {
  const Control usual;
  Fields json;
  json.put("id", control.id);
  json.put_unless(usual.min, "min", control.min);
  json.put_unless(usual.max, "max", control.max);
  json.put_unless(usual.rest, "rest", control.rest);
  return json.done();
}

Json write_axis(const GridAxis& axis) {
  Fields json;
  json.put("control", axis.control);
  json.put_list("stops", axis.stops, write_number, one_line);
  return json.done();
}

Json write_pose(const Pose& pose) {
  JsonArray deltas;
  for (const Delta& delta : pose) {
    Fields json = channel_fields(delta.channel);
    json.put("value", delta.value);
    deltas.push_back(json.done());
  }
  return {std::move(deltas), line_each};
}

Json write_grid(const Grid& grid) {
  Fields json;
  json.put("id", grid.id);
  json.put_list("axes", grid.axes, write_axis);
  json.put_list("poses", grid.poses, write_pose);
  return json.done(line_each);
}

}  // namespace

std::string character_to_json(const Character& character, std::span<const std::string> art_paths) {
  Fields json;
  json.put("format", character_format);
  json.put("version", character_version);
  json.put("canvas", write_canvas(character.canvas));
  json.put_list("bones", character.bones, write_bone);
  json.put_list("parts", character.parts, write_part);
  json.put_list("meshes", character.meshes, write_mesh);
  json.put_list("art", write_art(character.art, art_paths));
  json.put_list("controls", character.controls, write_control);
  json.put_list("grids", character.grids, write_grid);
  json.put_list("clips", character.clips, write_clip);
  // Last, because it is the longest and the least often read.
  json.put_list("geometries", character.geometries, write_geometry);
  return print_json(json.done(line_each));
}

}  // namespace pliant
