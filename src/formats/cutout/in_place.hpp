// For an editor, which changes a cut-out folder where it lies.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "character/scene.hpp"
#include "formats/export.hpp"
#include "formats/import.hpp"

namespace pliant::cutout {

// Whether a new picture or sound can go to its path without replacing some other file.
using IsVacant = std::function<bool(const ExportedFile&)>;

// As write_cutout(), for a caller that moves the rigs within to the game's folder itself.
Exported write_for_game(const Character& character, const IsVacant& is_vacant = {});

// Whether it is a scene.json of theirs. Throws Error if it is not JSON.
bool is_scene_document(std::string_view text);

// Each source is the path of a picture or of a rig's folder, from the scene's folder.
struct OpenScene {
  Scene scene;
  std::map<std::string, Character> sources;
  std::vector<std::string> notes;
};

OpenScene read_open_scene(std::string_view text, const ImportFolder& folder);

// The files that change when the scene.json `text` takes the edits that `now` has had: none, or
// that document with only their keys changed, and perhaps a sound.
Exported write_scene_edits(const OpenScene& now, std::string_view text, const ImportFolder& folder);

}  // namespace pliant::cutout
