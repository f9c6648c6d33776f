#include <algorithm>
#include <set>

#include <pliant/error.hpp>

#include "character/assets.hpp"
#include "character/color_text.hpp"
#include "character/json/census.hpp"
#include "character/json/document.hpp"
#include "character/json/fields/documents.hpp"
#include "character/json/sections.hpp"
#include "character/json/value.hpp"
#include "character/text.hpp"

namespace pliant {
namespace {

// Members on each line. The rows come to about 100 columns.
constexpr int one_line = 0;
constexpr int line_each = 1;

template <typename Item>
constexpr int items_per_line() {
  if (std::is_same_v<Item, float> || std::is_same_v<Item, std::string>) {
    return one_line;
  }
  if (std::is_same_v<Item, Vec2>) {
    return 4;
  }
  return std::is_same_v<Item, Triangle> ? 5 : line_each;
}

// What the writers of one document share.
struct Writing {
  // The paths that are yet to be written.
  std::span<const std::string> art;
  std::span<const std::string> sounds;
  bool is_summary = false;
};

bool is_bulky(std::string_view key) {
  return key == "triangles" || key == "offsets" || key == "uvs" || key == "foreign";
}

JsonArray weighted_bones(const Geometry& geometry) {
  std::set<std::string_view> bones;
  for (const std::vector<Influence>& influences : geometry.weights) {
    for (const Influence& influence : influences) {
      bones.insert(influence.bone);
    }
  }
  return {bones.begin(), bones.end()};
}

// A key can't repeat, so a bone that is listed twice gets the sum, which skins the same.
JsonObject write_weights(const std::vector<Influence>& influences) {
  JsonObject weights;
  for (const Influence& influence : influences) {
    const auto earlier = std::ranges::find(weights, influence.bone, &JsonMember::key);
    if (earlier == weights.end()) {
      const Vec2 local = influence.local.value_or(Vec2{});
      weights.push_back({influence.bone, influence.local
                                             ? Json(JsonArray{influence.weight, local.x, local.y})
                                             : Json(influence.weight)});
    } else if (auto* sum = std::get_if<float>(&earlier->value.data);
               sum != nullptr && !influence.local) {
      *sum += influence.weight;
    } else {
      throw Error("a vertex has two points in bone " + in_quotes(influence.bone), "merge them");
    }
  }
  return weights;
}

// Writes one object, as its describe() says.
class ObjectWriter {
 public:
  // Optional members that are the same in `usual` are left out.
  explicit ObjectWriter(Writing& writing, JsonObject usual = {})
      : writing_(writing), usual_(std::move(usual)) {}

  template <typename Value>
  static Json object(const Value& value, Writing& writing, auto... context) {
    Writing no_paths;
    ObjectWriter usual(no_paths);
    if (!writing.is_summary) {
      const Value usual_value = {};
      fields::describe(usual, usual_value, context...);
    }

    ObjectWriter writer(writing, std::move(usual.members_));
    fields::describe(writer, value, context...);
    return {std::move(writer.members_), writer.per_line_};
  }

  void optional(const char* key, const auto& value, auto... context) {
    if (!writing_.is_summary || !is_bulky(key)) {
      put_unless_usual(key, write(value, context...));
    }
  }

  void required(const char* key, const auto& value) { members_.push_back({key, write(value)}); }

  // With its own defaults, since those of a rule depend on its type.
  void inlined(const auto& value) {
    Json inner = object(value, writing_);
    std::ranges::move(std::get<JsonObject>(inner.data), std::back_inserter(members_));
  }

  void spread() { per_line_ = line_each; }

  void flag(const char* key, float value) {
    members_.push_back({key, value < 0 ? Json() : Json(value != 0)});
  }

  void file(const char* key, const Art& art) {
    put_path(key, writing_.art);
    if (writing_.is_summary) {
      members_.insert(members_.end(), {{"width", art.image.width}, {"height", art.image.height}});
    }
  }

  void file(const char* key, const Sound& /*sound*/) { put_path(key, writing_.sounds); }

  void vertices(const char* key, const Geometry& geometry) {
    if (writing_.is_summary) {
      members_.push_back({"vertex_count", geometry.vertices.size()});
      members_.push_back({"bones", weighted_bones(geometry)});
      return;
    }
    if (geometry.weights.size() != geometry.vertices.size()) {
      throw Error("its weights and vertices differ in number", "give one set for each vertex")
          .about("geometry " + in_quotes(geometry.id));
    }
    JsonArray list;
    for (std::size_t i = 0; i < geometry.vertices.size(); ++i) {
      list.emplace_back(JsonObject{{"x", geometry.vertices[i].x},
                                   {"y", geometry.vertices[i].y},
                                   {"weights", write_weights(geometry.weights[i])}});
    }
    put_unless_usual(key, {std::move(list), line_each});
  }

  JsonObject& members() { return members_; }

 private:
  void put_unless_usual(const char* key, Json value) {
    const auto usual = std::ranges::find(usual_, key, &JsonMember::key);
    if (usual == usual_.end() || usual->value != value) {
      members_.push_back({key, std::move(value)});
    }
  }

  void put_path(const char* key, std::span<const std::string>& paths) {
    if (!paths.empty()) {
      members_.push_back({key, paths.front()});
      paths = paths.subspan(1);
    }
  }

  static Json write(const std::optional<float>& value) { return value ? *value : Json(); }
  static Json write(const Rgba& color) { return color_text(color); }
  static Json write(const Rule& rule) { return rule_names.at(rule.index()); }
  static Json write(const Triangle& corners) { return JsonArray(corners.begin(), corners.end()); }

  template <typename Item>
  Json write(const std::vector<Item>& items, auto... context) {
    JsonArray array;
    array.reserve(items.size());
    for (const Item& item : items) {
      array.push_back(write(item, context...));
    }
    return {std::move(array), items_per_line<Item>()};
  }

  template <typename Value>
  Json write(const Value& value, auto... context) {
    if constexpr (std::is_enum_v<Value>) {
      return name_of(value);
    } else if constexpr (std::is_convertible_v<Value, Json>) {
      return value;
    } else {
      return object(value, writing_, context...);
    }
  }

  Writing& writing_;
  JsonObject usual_;
  JsonObject members_;
  int per_line_ = one_line;
};

std::string document_text(const auto& document, Writing writing, std::string_view format,
                          int version) {
  Json json = ObjectWriter::object(document, writing);
  auto& members = std::get<JsonObject>(json.data);
  members.insert(members.begin(), {{"format", format}, {"version", version}});
  std::string text = print_json(json);
  require_json_within_limits(text);  // or it could not be opened again
  return text;
}

Json write_section(const auto& document, std::string_view key) {
  Writing writing;
  ObjectWriter writer(writing);
  fields::with_section(document, key, [&](const auto& value) { writer.required("", value); });
  return std::move(writer.members().front().value);
}

Json write_summary(const auto& document) {
  Writing writing = {.is_summary = true};
  return ObjectWriter::object(document, writing);
}

void require_paths(bool are_as_many) {
  if (!are_as_many) {
    throw Error("the files and their paths differ in number",
                "give one path for each art and sound");
  }
}

}  // namespace

std::string character_to_json(const Character& character, std::span<const std::string> art_paths,
                              std::span<const std::string> sound_paths) {
  require_paths(art_paths.size() == all_art(character).size() &&
                sound_paths.size() == all_sounds(character).size());
  return document_text(character, {art_paths, sound_paths}, character_format, character_version);
}

std::string scene_to_json(const Scene& scene, std::span<const std::string> sound_paths) {
  require_paths(sound_paths.size() == scene.sounds.size());
  return document_text(scene, {{}, sound_paths}, scene_format, scene_version);
}

Json section_to_json(const Character& character, std::string_view key) {
  return write_section(character, key);
}
Json section_to_json(const Scene& scene, std::string_view key) { return write_section(scene, key); }

Json summary_json(const Character& character) { return write_summary(character); }
Json summary_json(const Scene& scene) { return write_summary(scene); }

JsonArray pose_to_json(const Pose& pose) {
  Writing writing = {.is_summary = true};
  JsonArray deltas;
  for (const Delta& delta : pose) {
    deltas.push_back(ObjectWriter::object(delta, writing));
  }
  return deltas;
}

}  // namespace pliant
