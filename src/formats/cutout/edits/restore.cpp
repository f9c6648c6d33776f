// Writes back the folders that a character was read from. Reading them again, from memory, tells
// what the character's edits are, whether they were all put in, and which files are needed.
#include <array>
#include <set>

#include "character/assets.hpp"
#include "character/text.hpp"
#include "formats/cutout/cutout.hpp"
#include "formats/cutout/edits/archive.hpp"
#include "formats/cutout/write/json_edits.hpp"

namespace pliant::cutout {
namespace {

// Prints the text anew only if it changes.
void edit_text(std::string& text, const auto& edit) {
  const Json before = parse_json(text);
  Json after = before;
  edit(after);
  if (after != before) {
    text = document_text(std::move(after));
  }
}

void bring_attachments_inside(Json& bindings) {
  auto* members = std::get_if<JsonObject>(&bindings.data);
  for (std::size_t i = 0; members != nullptr && i < members->size(); ++i) {
    Json& binding = (*members)[i].value;
    const std::string path = text_or(JsonReader(binding), "path");
    if (leads_out(normal_path(path))) {
      slot(binding, "path") = kept_inside(path);
    }
  }
}

void gather(const Character& character, const std::string& prefix, Archive& archive) {
  for (const std::string_view name : document_names) {
    if (std::optional<std::string> text = remembered(character, name)) {
      if (name == "attachments.json" && !character.rigs.empty()) {
        edit_text(*text, bring_attachments_inside);
      }
      archive.documents.emplace(prefix + std::string(name), std::move(*text));
    }
  }
  for (const Art& art : character.art) {
    archive.pictures.emplace(normal_path(prefix + art.id), &art.image);
  }
  for (const Sound& sound : character.sounds) {
    archive.sounds.emplace(normal_path(prefix + sound.id), &sound);
  }
  for (const Character& rig : character.rigs) {
    gather(rig, home_of(rig, prefix), archive);
  }
}

// `used` gets every file that reading asks for. `stand_in` is for any picture that the character no
// longer has.
Character read_back(const Archive& archive, const std::optional<Image>& stand_in, Files& used) {
  ImportFolder folder;
  folder.has = [&](const std::string& path) {
    return archive.documents.contains(normal_path(path)) ||
           archive.sounds.contains(normal_path(path));
  };
  const auto take = [&used](const std::string& path, const auto& all, const auto& content_of) {
    const auto found = all.find(normal_path(path));
    if (found == all.end()) {
      throw Error("is not in the character", "import it again").about(path);
    }
    used[found->first] = content_of(found->second);
    return content_of(found->second);
  };
  folder.text = [&](const std::string& path) {
    return take(path, archive.documents, [](const std::string& text) { return text; });
  };
  folder.bytes = [&](const std::string& path) {
    return take(path, archive.sounds, [](const Sound* sound) { return sound->file; });
  };
  folder.picture = [&](const std::string& path) -> std::optional<Image> {
    const auto found = archive.pictures.find(art_id(path));
    if (found == archive.pictures.end()) {
      return stand_in;
    }
    used[normal_path(path)] = *found->second;
    return *found->second;
  };
  const std::string first = archive.documents.contains("rig.json") ? "rig.json" : "scene.json";
  return read_cutout(folder.text(first), "", folder).character;
}

// What its name must be given, if anything. A game runs a file called x_ren.py, whatever it starts
// with, so a sound must be named as one.
std::string_view lacking_extension(const std::string& path, const Files::mapped_type& content) {
  const auto ends_with = [name = lower_case(path)](const char* end) { return name.ends_with(end); };
  if (const auto* sound = std::get_if<std::vector<std::byte>>(&content)) {
    constexpr std::array usual = {".wav", ".ogg", ".oga", ".opus", ".mp3", ".mp2", ".flac"};
    return std::ranges::any_of(usual, ends_with) ? "" : sound_extension(*sound);
  }
  return std::holds_alternative<Image>(content) && !ends_with(".png") ? ".png" : "";
}

// Finds new places for the files that lie outside the folder, or are not named as what they are.
struct Mover {
  const Files& from;
  Files& to;
  Losses& losses;

  static bool must_move(const std::string& path, const Files::mapped_type& content) {
    return leads_out(path) || !lacking_extension(path, content).empty();
  }

  // Of one path in a document, which counts from `prefix`.
  void move(std::string& path, const std::string& prefix) const {
    const auto file = from.find(normal_path(prefix + path));
    if (file == from.end() || !must_move(file->first, file->second)) {
      return;
    }
    losses.add("a file that was outside the folder, or had another extension, has a new path",
               file->first);
    path = kept_inside(path);
    path += lacking_extension(path, file->second);
    to[normal_path(prefix + path)] = file->second;
  }

  void move_all(Json& json, const std::string& prefix) const {
    if (auto* items = std::get_if<JsonArray>(&json.data)) {
      std::ranges::for_each(*items, [&](Json& item) { move_all(item, prefix); });
    } else if (auto* members = std::get_if<JsonObject>(&json.data)) {
      for (auto& [key, value] : *members) {
        auto* path = std::get_if<std::string>(&value.data);
        if (path != nullptr && (key == "image" || key == "path" || key == "sound")) {
          move(*path, prefix);
        }
        move_all(value, prefix);
      }
    }
  }

  void move_in_document(const std::string& path, Json& document) const {
    const std::string prefix = path.substr(0, path.rfind('/') + 1);
    if (path != prefix + "overlays.json") {
      move_all(document, prefix);
      return;
    }
    for (auto& [name, overlay] : std::get<JsonObject>(document.data)) {
      move_all(overlay, std::string(prefix).append("overlays/").append(name).append("/"));
    }
  }
};

Files brought_inside(const Files& files, Losses& losses) {
  Files inside;
  const Mover mover = {files, inside, losses};
  for (auto [path, content] : files) {
    if (auto* text = std::get_if<std::string>(&content)) {
      const std::string& name = path;
      edit_text(*text, [&](Json& document) { mover.move_in_document(name, document); });
    }
    if (!Mover::must_move(path, content)) {
      inside[path] = std::move(content);
    }
  }
  return inside;
}

// None if the character is no longer what such documents can say.
std::optional<Files> restored_files(const Character& character, const IsVacant& is_vacant,
                                    Losses& losses) {
  try {
    Archive archive = {.is_vacant = is_vacant};
    gather(character, "", archive);
    Files used;
    const Character before = read_back(archive, Image(1, 1, Rgba{0, 0, 0, 255}), used);
    if (is_unedited(before, character)) {
      return used;
    }
    const std::optional<WantedTerms> wanted = edit_archive(before, character, archive, losses);
    used.clear();
    if (wanted && reads_as_wanted(read_back(archive, std::nullopt, used), character, *wanted)) {
      return used;
    }
  } catch (const Error&) {
    return std::nullopt;  // it has lost a rig that its documents name
  }
  return std::nullopt;
}

// Attachments keep their places in the game's folder, wherever their host's files go.
bool is_in_attachment(const std::string& path, const Character& character) {
  return std::ranges::any_of(character.rigs, [&](const Character& rig) {
    const std::optional<std::string> home = remembered(rig, home_key);
    return home && path.starts_with(*home);
  });
}

}  // namespace

bool restore(const Character& character, const std::string& prefix, Files& files, Losses& losses,
             const IsVacant& is_vacant) {
  Losses if_restored = losses;
  const std::optional<Files> restored = restored_files(character, is_vacant, if_restored);
  if (!restored) {
    return false;
  }
  Files placed;
  for (auto& [path, content] : brought_inside(*restored, if_restored)) {
    const std::string place = is_in_attachment(path, character) ? path : prefix + path;
    const auto taken = files.find(place);
    if (portable_path(place) != place || (taken != files.end() && taken->second != content)) {
      return false;
    }
    placed[place] = std::move(content);
  }
  files.merge(placed);
  losses = std::move(if_restored);
  return true;
}

}  // namespace pliant::cutout
