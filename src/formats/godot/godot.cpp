#include "formats/godot/godot.hpp"

#include <pliant/bake.hpp>

#include "character/file_namer.hpp"
#include "formats/canvas.hpp"
#include "formats/godot/read/reading.hpp"
#include "formats/godot/write/scene_text.hpp"
#include "formats/repeated_bones.hpp"

namespace pliant {

bool is_godot_scene(std::string_view text) {
  const std::string_view start = godot::from_first_section(text);
  return start.starts_with("[gd_scene");
}

Imported read_godot(std::string_view text, std::string_view /*stem*/, const ImportFolder& folder) {
  godot::Reading reading = {godot::Project(folder)};
  reading.tree = read_tree(reading.project.add_scene(text), reading.project, reading.losses);
  const std::vector<godot::Animation> animations = read_animations(reading);
  read_bones(animations, reading);
  read_constraints(reading);
  read_drawing(animations, reading);
  merge_repeated_bones(reading.character);
  reading.character.canvas = canvas_around(bounds_at_rest(reading.character));
  return {std::move(reading.character), reading.losses.notes()};
}

Exported write_godot(const Character& character, std::string_view name, GodotVersion version) {
  Baked baked = bake(character);
  Losses losses;
  godot::note_what_stays_behind(character, losses);
  note_dark_colours(character, losses);
  const godot::Recording recording = godot::record(baked.rig, losses);

  FileNamer namer({});
  const std::string scene_file = namer.name(name, ".tscn");
  Exported exported;
  std::vector<std::string> page_files;
  for (Image& page : baked.pages) {
    page_files.push_back(namer.name(name, ".png"));
    exported.files.push_back({page_files.back(), std::move(page)});
  }
  const godot::Scene scene = make_scene(recording, name, version, losses);
  exported.files.push_back({scene_file, scene_text(scene, page_files, version)});
  exported.notes = losses.notes();
  exported.notes.insert(exported.notes.end(), baked.notices.begin(), baked.notices.end());
  return exported;
}

}  // namespace pliant
