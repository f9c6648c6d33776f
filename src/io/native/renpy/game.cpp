#include "io/native/renpy/game.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

#include "character/text.hpp"
#include "io/export.hpp"
#include "io/folder/journal.hpp"
#include "io/folder/paths.hpp"
#include "io/native/renpy/game_files.hpp"
#include "io/renpy/plugin.hpp"
#include "io/rigging/file_names.hpp"
#include "io/rigging/manifest.hpp"
#include "io/source.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

Bytes zlib_stream(std::span<const std::byte> bytes) {
  uLongf size = compressBound(bytes.size());
  Bytes stream(size);
  if (compress(reinterpret_cast<Bytef*>(stream.data()), &size,
               reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  stream.resize(size);
  return stream;
}

fs::path game_folder(const fs::path& project) {
  std::error_code ignored;
  if (fs::exists(project, ignored) && !fs::is_directory(project, ignored)) {
    throw Error("this is a file", "give the folder of a Ren'Py project").about(path_text(project));
  }
  const fs::path whole = (fs::absolute(project) / "").lexically_normal().parent_path();
  const bool has_script = std::ranges::any_of(
      names_in(project), [](const std::string& name) { return name.ends_with(".rpy"); });
  const bool is_game = has_script || whole.filename() == "game";
  return is_game && !fs::is_directory(project / "game", ignored) ? project : project / "game";
}

// A folder that no export made is the author's. `mark` is a file that every export leaves.
void require_ours(const fs::path& folder, const fs::path& mark, Overwrite overwrite) {
  std::error_code ignored;
  if (overwrite == Overwrite::no && !names_in(folder).empty() && !fs::exists(mark, ignored)) {
    throw Error("is in the way, and no export made it", "move it, or use --force to write into it")
        .about(path_text(folder));
  }
}

// Those of an earlier export that had more.
std::vector<std::string> stale_files(const fs::path& game, const std::string& folder,
                                     const Exported& exported) {
  std::vector<std::string> stale;
  for (const std::string& name : names_in(game / path_from_text(folder))) {
    std::string path = std::string(folder).append("/").append(lower_case(name));
    const std::string start = name.substr(0, name.find('.'));
    const std::string kind = start.substr(0, start.find_last_not_of("0123456789") + 1);
    if ((kind == "page-" || kind == "sound-") &&
        std::ranges::count(exported.files, path, &ExportedFile::path) == 0) {
      stale.push_back(std::move(path));
    }
  }
  return stale;
}

// Only an aid to finding sprites, so a damaged manifest stops nothing.
std::vector<rigging::ManifestInput> rigged_inputs(const fs::path& source) {
  try {
    return rigging::read_manifest(source.filename() == "character.json" ? folder_of(source)
                                                                        : source)
        .inputs;
  } catch (const Error&) {
    return {};
  }
}

// Windows can't replace a library that a running game has loaded, and Ren'Py reloads on any write.
bool is_unchanged(const fs::path& game, const ExportedFile& file) {
  const fs::path path = game / path_from_text(file.path);
  const Bytes* bytes = std::get_if<Bytes>(&file.content);
  std::error_code ignored;
  return bytes != nullptr && fs::is_regular_file(path, ignored) && read_file(path) == *bytes;
}

std::vector<SourcePicture> source_pictures(const fs::path& source) {
  std::vector<SourcePicture> pictures;
  fs::path original;
  for (const rigging::ManifestInput& input : rigged_inputs(source)) {
    const fs::path file = path_from_text(input.file);
    if (input.role == "original") {
      original = file;
      pictures.push_back({rigging::stem_of(file), ""});
    } else if (input.role == "sibling") {
      pictures.push_back({rigging::stem_of(file), rigging::sibling_name(file, original)});
    }
  }
  for (SourcePicture& picture : pictures) {
    picture.stem = picture.stem.substr(0, picture.stem.find('@'));
  }
  return pictures;
}

}  // namespace

RenpyCharacter renpy_character(const fs::path& source, Baked baked) {
  RenpyCharacter character = {source_name(source), std::move(baked), source_pictures(source)};
  const Rig& rig = character.baked.rig;
  if (rig.count(Kind::outfit) + rig.count(Kind::prop) == 0) {
    return character;
  }
  LoadReport report;
  const Source loaded = load_source(source, report);
  if (const auto* document = std::get_if<Character>(&loaded)) {
    renpy::add_slots_of(*document, character);
  }
  return character;
}

GameOutcome export_to_game(const RenpyCharacter& character, const GameRequest& request) {
  const fs::path game = game_folder(request.project);
  finish_saves(game);
  const fs::path plugin = game / "python-packages" / "pliant";
  require_ours(plugin, plugin / "renpy", request.overwrite);

  const std::vector<std::string> files = renpy::files_under(game);
  const GameFacts facts = renpy::survey_game(game, files);
  auto [image, width, height, exported] = write_renpy(character, facts, zlib_stream);
  const std::string folder = std::string(renpy_folder) + "/" + image;
  const fs::path own = game / path_from_text(folder);
  require_ours(own, own / renpy_catalog_name, request.overwrite);

  Exported shared;
  renpy::add_plugin(request.share, game, shared);
  std::erase_if(shared.files, [&](const ExportedFile& file) { return is_unchanged(game, file); });
  renpy::add_mouth_tracks(game, files, facts, shared);
  std::ranges::move(shared.files, std::back_inserter(exported.files));
  std::ranges::move(shared.notes, std::back_inserter(exported.notes));

  save_exported(exported, game, Overwrite::yes, stale_files(game, folder, exported));
  return {path_text(own) + ": " + std::to_string(width) + " x " + std::to_string(height) +
              " px; in the script, write `show " + image + "`",
          std::move(exported.notes)};
}

}  // namespace pliant
