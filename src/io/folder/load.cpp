#include <system_error>

#include <pliant/error.hpp>

#include "character/assets.hpp"
#include "character/json/document.hpp"
#include "character/text.hpp"
#include "io/character_folder.hpp"
#include "io/confinement.hpp"
#include "io/folder/paths.hpp"
#include "io/import.hpp"
#include "io/parallel.hpp"
#include "io/picture.hpp"
#include "io/scene_file.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

fs::path asset_path(const fs::path& folder, const AssetFile& file) {
  fs::path path = folder / spelling_in(folder, file.path);
  require_within(folder, path);
  return path;
}

// Any number of assets may name one vast file, so their sizes are added up first.
struct AssetKind {
  std::string name;
  const Limit* limit = nullptr;
  std::uint64_t (*size_of_file)(const fs::path& file) = nullptr;
};

std::uint64_t pixels_of_file(const fs::path& file) { return pixel_count(area_claimed_by(file)); }

std::uint64_t bytes_of_file(const fs::path& file) {
  std::error_code code;
  const std::uintmax_t size = fs::file_size(file, code);
  return code ? 0 : size;  // reading it says what is wrong
}

const AssetKind art_kind = {"art", &limits::pixels, pixels_of_file};
const AssetKind sound_kind = {"sound", &limits::file_bytes, bytes_of_file};

// Calls load(index, path) for each file, side by side.
void load_assets(const fs::path& folder, const std::vector<AssetFile>& files, const AssetKind& kind,
                 std::vector<Finding>* missing, const auto& load) {
  Tally size(*kind.limit);
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::error_code code;
    if (missing == nullptr || fs::exists(asset_path(folder, files[i]), code)) {
      const std::uint64_t own_size = kind.size_of_file(asset_path(folder, files[i]));
      about_file(folder, [&] { size.add(own_size); });
      wanted.push_back(i);
    } else {
      missing->push_back({Severity::error, "missing-" + kind.name,
                          kind.name + " " + in_quotes(files[i].id),
                          "its file " + in_quotes(files[i].path) + " is not in the folder",
                          "put it there, or correct the path"});
    }
  }
  for_each_in_parallel(
      wanted.size(), [&](std::size_t i) { load(wanted[i], asset_path(folder, files[wanted[i]])); });
}

// The files are only noted while the text is read, so that an error in one names it and not that.
template <typename Content>
auto noting_in(std::vector<AssetFile>& files) {
  return [&files](const AssetFile& file) {
    files.push_back(file);
    return Content();
  };
}

fs::path document_in(const fs::path& folder) {
  for (const std::string_view name : {character_file_name, scene_file_name}) {
    fs::path document = folder / spelling_in(folder, name);
    if (std::error_code code; fs::exists(document, code) || code) {
      return document;
    }
  }
  if (const std::optional<fs::path> imported = importable_in(folder)) {
    return *imported;
  }
  throw Error("has no " + std::string(character_file_name) + " or " + std::string(scene_file_name),
              "name a character's folder, such as `pliant rig` makes")
      .about(path_text(folder));
}

}  // namespace

fs::path document_at(const fs::path& path) {
  if (std::error_code ignored; !fs::is_directory(path, ignored)) {
    return path;
  }
  fs::path document = document_in(path);
  require_in_project(path, document);
  return document;
}

std::vector<fs::path> characters_in_cast(const fs::path& folder) {
  std::vector<fs::path> characters;
  for (const std::string& name : names_in(folder)) {
    const fs::path entry = folder / path_from_text(name);
    if (name.starts_with('.')) {
      continue;
    }
    std::error_code ignored;
    if (!fs::is_directory(entry, ignored)) {
      return {};  // it may be a scene, a rig or a layer
    }
    if (fs::exists(entry / character_file_name, ignored) && is_in_project(folder, entry)) {
      characters.push_back(entry);
    }
  }
  return characters;
}

Character load_character_folder(const fs::path& path, std::vector<Finding>* missing) {
  const fs::path document = document_at(path);
  return character_from_document(document, read_text(document), missing);
}

Character character_from_document(const fs::path& document, std::string_view text,
                                  std::vector<Finding>* missing) {
  std::vector<AssetFile> art_files;
  std::vector<AssetFile> sound_files;
  Character character = about_file(document, [&] {
    return character_from_json(text, noting_in<Image>(art_files), noting_in<Bytes>(sound_files));
  });

  const auto art = all_art(character);
  load_assets(
      folder_of(document), art_files, art_kind, missing,
      [&](std::size_t i, const fs::path& file) { art[i].asset->image = read_picture(file); });
  const auto sounds = all_sounds(character);
  load_assets(
      folder_of(document), sound_files, sound_kind, missing,
      [&](std::size_t i, const fs::path& file) { sounds[i].asset->file = read_file(file); });
  return character;
}

Scene load_scene(const fs::path& document) {
  return scene_from_document(document, read_text(document));
}

Scene scene_from_document(const fs::path& document, std::string_view text) {
  const fs::path folder = folder_of(document);
  std::vector<AssetFile> sound_files;
  Scene scene =
      about_file(document, [&] { return scene_from_json(text, noting_in<Bytes>(sound_files)); });
  load_assets(folder, sound_files, sound_kind, nullptr,
              [&](std::size_t i, const fs::path& file) { scene.sounds[i].file = read_file(file); });
  return scene;
}

fs::path source_path(const fs::path& document, std::string source) {
  fs::path path = path_from(folder_of(document), std::move(source));
  require_in_project(folder_of(document), path);
  return path;
}

}  // namespace pliant
