// Pieces of a document as JSON, for an editor. Keys and errors are those of the file format.
#pragma once

#include <string_view>

#include <pliant/character.hpp>

#include "character/json/reader.hpp"
#include "character/scene.hpp"

namespace pliant {

// The value of one key of the top level, such as "bones". Not for those that hold files.
Json section_to_json(const Character& character, std::string_view key);
Json section_to_json(const Scene& scene, std::string_view key);
void section_from_json(Character& character, std::string_view key, JsonReader json);
void section_from_json(Scene& scene, std::string_view key, JsonReader json);

// The document with every default written out, and without its bulk. Art has a `width` and a
// `height`; a geometry has its `vertex_count`, the `bones` that move it and the ids of its deforms.
Json summary_json(const Character& character);
Json summary_json(const Scene& scene);

JsonArray pose_to_json(const Pose& pose);
Pose pose_from_json(JsonReader json);

}  // namespace pliant
