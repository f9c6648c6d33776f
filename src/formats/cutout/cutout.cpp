#include "formats/cutout/cutout.hpp"

#include <algorithm>

#include "formats/cutout/in_place.hpp"
#include "formats/cutout/read/reading.hpp"
#include "formats/cutout/write/writing.hpp"

namespace pliant {
namespace {

template <typename Type>
bool member_is(JsonReader root, std::string_view key) {
  const std::optional<JsonReader> found = root.find(key);
  return found && std::holds_alternative<Type>(found->json().data);
}

bool is_cutout_rig(JsonReader root) {
  return member_is<JsonObject>(root, "joints") || member_is<JsonObject>(root, "parts") ||
         (member_is<JsonArray>(root, "canvas") && root.find("joints"));
}

// Every key of a scene is optional, and a scene of Pliant's has several of the same.
bool is_cutout_scene(JsonReader root) {
  if (root.find("format") && root.at("format").json() == Json("pliant-scene")) {
    return false;
  }
  if (root.find("canvas")) {
    return member_is<JsonArray>(root, "canvas");
  }
  return !root.find("format") &&
         (member_is<JsonObject>(root, "background") || member_is<JsonArray>(root, "characters") ||
          member_is<JsonArray>(root, "items"));
}

cutout::Files cutout_files(const Character& character, Losses& losses,
                           const cutout::IsVacant& is_vacant = {}) {
  note_dark_colours(character, losses);
  cutout::Files files;
  if (cutout::is_staged(character)) {
    cutout::write_scene(character, files, losses);
  } else {
    cutout::write_character(character, "", files, losses, is_vacant);
  }
  return files;
}

}  // namespace

bool is_cutout_json(std::string_view text) {
  const auto mentions = [text](std::string_view word) {
    return text.find(word) != std::string_view::npos;
  };
  static constexpr std::array keys = {"\"joints\"", "\"canvas\"", "\"background\"", "\"items\"",
                                      "\"characters\""};
  if (mentions("\"pliant-character\"") || std::ranges::none_of(keys, mentions)) {
    return false;  // spares other large documents from being parsed twice
  }
  const Json document = parse_json(text);
  const JsonReader root(document);
  return std::holds_alternative<JsonObject>(document.data) &&
         (is_cutout_rig(root) || is_cutout_scene(root));
}

Imported read_cutout(std::string_view text, std::string_view /*stem*/, const ImportFolder& folder) {
  const Json document = parse_json(text);
  Losses losses;
  Character character = is_cutout_rig(JsonReader(document))
                            ? cutout::read_rig(text, folder, {}, losses).character
                            : cutout::read_scene(text, folder, losses);
  return {std::move(character), losses.notes()};
}

Exported write_cutout(const Character& character, std::string_view /*name*/) {
  Losses losses;
  cutout::Files files = cutout_files(character, losses);
  const auto is_inner_rig = [](const auto& file) { return file.first.ends_with("/rig.json"); };
  if (std::ranges::any_of(files, is_inner_rig)) {
    losses.add(files.contains("scene.json")
                   ? "the scene's rigs are inside this folder; give it to renpy-rigging as "
                     "game_directory, or move their folders to the game's"
                   : "the attachments are inside this folder; give it to renpy-rigging as "
                     "base_path, or move their folder to the game's");
  }
  return cutout::exported_from(std::move(files), losses);
}

namespace cutout {

bool is_scene_document(std::string_view text) {
  const Json document = parse_json(text);
  return is_cutout_json(text) && !is_cutout_rig(JsonReader(document));
}

Exported write_for_game(const Character& character, const IsVacant& is_vacant) {
  Losses losses;
  return exported_from(cutout_files(character, losses, is_vacant), losses);
}

Exported exported_from(Files files, const Losses& losses) {
  Exported exported = {.notes = losses.notes()};
  for (auto& [path, content] : files) {
    exported.files.push_back({path, std::move(content)});
  }
  return exported;
}

}  // namespace cutout
}  // namespace pliant
