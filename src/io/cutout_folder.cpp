#include "io/cutout_folder.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "character/check.hpp"
#include "io/export.hpp"
#include "io/folder/paths.hpp"
#include "io/import.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

bool holds_exported(const fs::path& path, const std::string& text) {
  return read_text(path) == text;
}
bool holds_exported(const fs::path& path, const Image& image) {
  return read_picture(path) == image;
}
bool holds_exported(const fs::path& path, const Bytes& bytes) { return read_file(path) == bytes; }

bool is_on_disk(const ExportedFile& file, const fs::path& folder) {
  const fs::path path = folder / spelling_in(folder, file.path);
  try {
    return std::visit([&](const auto& content) { return holds_exported(path, content); },
                      file.content);
  } catch (const Error&) {
    return false;
  }
}

// A file that nothing in the character draws or plays is still somebody's. An attachment's files
// count from the game's folder.
bool is_vacant(const ExportedFile& file, const fs::path& folder) {
  const std::array places = {folder, folder / "..", folder / ".." / ".."};
  return std::ranges::all_of(places, [&](const fs::path& place) {
    std::error_code ignored;
    return !fs::exists(place / spelling_in(place, file.path), ignored) || is_on_disk(file, place);
  });
}

bool is_same_export(const Exported& one, const Exported& other) {
  return std::ranges::equal(one.files, other.files, [](const auto& first, const auto& second) {
    return first.path == second.path && first.content == second.content;
  });
}

// The folders of the rigs within, from the game's, each with a slash at the end.
std::vector<std::string> rig_homes(const Exported& exported) {
  std::vector<std::string> homes;
  for (const ExportedFile& file : exported.files) {
    if (file.path.ends_with("/rig.json")) {
      homes.push_back(file.path.substr(0, file.path.rfind('/') + 1));
    }
  }
  return homes;
}

// Where a reader finds it: from this folder, or the one above, or the one above that.
std::optional<fs::path> game_holding(const fs::path& folder, const std::string& home) {
  for (const fs::path& game : {folder, folder / "..", folder / ".." / ".."}) {
    if (std::error_code ignored; fs::exists(game / spelling_in(game, home + "rig.json"), ignored)) {
      return game.lexically_normal();
    }
  }
  return std::nullopt;
}

// The game's folder for each home. A new rig joins those that are there already.
std::map<std::string, fs::path> games_of(const Exported& now, const Exported& before,
                                         const fs::path& folder) {
  const std::vector<std::string> known = rig_homes(before);
  const fs::path usual = known.empty() ? folder : game_holding(folder, known[0]).value_or(folder);
  std::map<std::string, fs::path> games;
  for (const std::string& home : rig_homes(now)) {
    const std::optional<fs::path> game = game_holding(folder, home);
    if (std::ranges::count(known, home) > 0) {
      games[home] = game.value_or(folder);
    } else {
      // One of that name that the game has already is another's, and must stay as it is.
      games[home] = game ? folder : usual;
    }
  }
  return games;
}

// Such as overlays.json, once the last outfit has gone. Pictures stay, since a game may use them.
void remove_stale_documents(const Exported& now, const Exported& before, const fs::path& folder) {
  for (const ExportedFile& file : before.files) {
    if (std::holds_alternative<std::string>(file.content) &&
        file.path.find('/') == std::string::npos &&
        std::ranges::count(now.files, file.path, &ExportedFile::path) == 0) {
      fs::remove(folder / spelling_in(folder, file.path));
    }
  }
}

}  // namespace

std::vector<std::string> save_cutout_folder(const Character& character, const fs::path& document) {
  require_sound(character);
  const fs::path folder = folder_of(document);
  const std::optional<Imported> old = import_document(document, read_text(document));
  if (!old) {
    throw Error("is no longer a cut-out rig or scene", "save as a character of Pliant's")
        .about(path_text(document));
  }
  const Exported before = cutout::write_for_game(old->character);
  Exported now = cutout::write_for_game(
      character, [&](const ExportedFile& file) { return is_vacant(file, folder); });
  if (is_same_export(now, before)) {
    // What remains to tell is of edits that no file holds, such as a loop mode.
    std::erase_if(now.notes, [&](const std::string& note) {
      return std::ranges::count(before.notes, note) > 0;
    });
    return now.notes;
  }

  const std::map<std::string, fs::path> games = games_of(now, before, folder);
  std::map<fs::path, Exported> changes;
  for (const ExportedFile& file : now.files) {
    const auto home = std::ranges::find_if(
        games, [&](const auto& entry) { return file.path.starts_with(entry.first); });
    const fs::path& place = home == games.end() ? folder : home->second;
    if (!is_on_disk(file, place)) {
      changes[place].files.push_back(file);
    }
  }
  for (const auto& [place, changed] : changes) {
    save_exported(changed, place, Overwrite::yes);
  }
  remove_stale_documents(now, before, folder);
  return now.notes;
}

cutout::OpenScene load_cutout_scene(const fs::path& document) {
  const std::string text = read_text(document);
  ImportTrail trail;
  return about_file(document,
                    [&] { return cutout::read_open_scene(text, folder_beside(document, trail)); });
}

std::vector<std::string> save_cutout_scene(const cutout::OpenScene& scene,
                                           const fs::path& document) {
  const std::string text = read_text(document);
  ImportTrail trail;
  Exported changed = about_file(document, [&] {
    return cutout::write_scene_edits(scene, text, folder_beside(document, trail));
  });
  for (ExportedFile& file : changed.files) {
    file.path = file.path == "scene.json" ? path_text(document.filename()) : file.path;
  }
  save_exported(changed, folder_of(document), Overwrite::yes);
  return changed.notes;
}

}  // namespace pliant
