// The files of a cut-out folder, and how a character remembers them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <pliant/error.hpp>

#include "character/file_namer.hpp"
#include "character/lookup.hpp"
#include "formats/import.hpp"
#include "formats/json_values.hpp"
#include "formats/losses.hpp"

namespace pliant::cutout {

inline constexpr auto document_names =
    std::to_array<std::string_view>({"rig.json", "poses.json", "animations.json", "overlays.json",
                                     "attachments.json", "scene.json"});

// A character keeps the text of each document under the document's name. A rig within another
// also keeps this: where its folder lies in the game's, with a slash at the end.
inline constexpr std::string_view home_key = "folder";

void remember(Character& character, std::string_view key, std::string_view text);
std::optional<std::string> remembered(const Character& character, std::string_view key);

// With forward slashes, no "." and no ".." other than at its start.
std::string normal_path(std::string_view path);

// Whether a normal path leads out of the folder that it starts from.
bool leads_out(std::string_view path);

// The path with such steps renamed, so that it doesn't.
std::string kept_inside(std::string_view path);

// Art and sounds are called after their paths.
std::string art_id(std::string_view path);

// `prefix` is empty or ends in a slash. The result refers to `folder`.
ImportFolder subfolder(const ImportFolder& folder, const std::string& prefix);

// The prefix that leads to a rig, from its path in the game's folder: which is this folder, or the
// one above, or the one above that. Throws an Error about `place` if there is none.
std::string find_rig(const ImportFolder& folder, const std::string& path, JsonReader place);

// Throws an Error about `place` if it is not there.
Image require_picture(const ImportFolder& folder, const std::string& path, JsonReader place);

// Adds the sound unless it is there already, and gives its id: empty if it can't be played.
std::string load_sound(const ImportFolder& folder, const std::string& path,
                       std::vector<Sound>& sounds, Losses& losses);

// Names the file in any Error that `read` throws.
auto within(const std::string& file, const auto& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw error.about(file);
  }
}

// Where the first root joint is at rest, by which attachments and scenes place a rig.
Vec2 root_joint(const Character& rig);

// A file's name for the sound, another at each call with the same namer.
std::string sound_file_name(const Sound& sound, FileNamer& namer);

// A point may have further numbers, and a scale may be one number.
Vec2 point_or(JsonReader json, std::string_view key, Vec2 usual = {});
Vec2 scale_or_one(JsonReader json);

// A scene gives the corner of this box for a picture. Ren'Py pads that of a turned one to a square
// that holds it at any angle.
Vec2 item_box(Vec2 size, const Transform& place);

Rect canvas_or(JsonReader json, Vec2 usual);
Rgba color_or_black(JsonReader json, std::string_view key);

}  // namespace pliant::cutout
