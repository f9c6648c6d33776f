#include "workshop/bundles.hpp"

#include "formats/json_values.hpp"
#include "io/browser/host.hpp"
#include "io/export.hpp"
#include "io/renpy/plugin.hpp"
#include "io/source.hpp"
#include "publish/package/package.hpp"

namespace pliant::workshop {
namespace {

constexpr const char* kit_folder = "kit";

Bytes deflate_in_host(std::span<const std::byte> bytes) {
  return std::move(host::ask("deflate", bytes).at(0));
}

// A page can't look at the author's game, so the request says what matters of it.
GameFacts facts_of_game(JsonReader game) {
  return {.screen_width = static_cast<int>(game.at("width").number()),
          .screen_height = static_cast<int>(game.at("height").number()),
          .has_script = flag_or(game, "hasScript"),
          .picture_height = [](std::string_view /*path*/) { return std::optional<int>(); }};
}

}  // namespace

Json write_game(const Character& character, JsonReader fields) {
  RenpyCharacter cast = {fields.at("name").text(), bake(character)};
  renpy::add_slots_of(character, cast);
  report_progress("Recording its movements", 0.2F);
  RenpyExport game = write_renpy(cast, facts_of_game(fields.at("game")), deflate_in_host);
  renpy::add_plugin(kit_folder, "game", game.exported);
  report_progress("Packing the pictures", 0.7F);
  save_exported(game.exported, "game", Overwrite::no);

  std::vector<std::string> notes = {"In your script, write: show " + game.image};
  notes.insert(notes.end(), cast.baked.notices.begin(), cast.baked.notices.end());
  notes.insert(notes.end(), game.exported.notes.begin(), game.exported.notes.end());
  return JsonObject{{"notes", lines_json(notes)}};
}

Json write_package(const Character& character, JsonReader fields) {
  const Baked baked = bake(character);
  report_progress("Packing the studio", 0.4F);
  std::vector<std::string> programs;
  for (const PackageFile& file :
       package_contents(fields.at("name").text(), encode_baked(baked), kit_folder)) {
    const std::filesystem::path path = std::filesystem::absolute(path_from_text(file.path));
    std::filesystem::create_directories(path.parent_path());
    write_file(path, file.bytes, Overwrite::no);
    if (file.is_program) {
      programs.push_back(file.path);
    }
  }
  return JsonObject{{"notes", lines_json(baked.notices)}, {"programs", lines_json(programs)}};
}

}  // namespace pliant::workshop
