// The character is whole between any two of a save's renames. New art first goes in under names
// that nothing uses, and the rename of character.json switches from the old character to the new.
#include <algorithm>
#include <system_error>

#include <pliant/error.hpp>

#include "character/assets.hpp"
#include "character/json/document.hpp"
#include "character/text.hpp"
#include "io/character_folder.hpp"
#include "io/confinement.hpp"
#include "io/folder/asset_plan.hpp"
#include "io/folder/batch.hpp"
#include "io/folder/paths.hpp"
#include "io/parallel.hpp"
#include "io/picture.hpp"
#include "system/files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

// What a killed save left behind doesn't count.
bool is_free(const fs::path& folder) {
  return std::ranges::all_of(names_in(folder), is_staging_name);
}

bool holds_text(const fs::path& path, const std::string& text) {
  try {
    return std::ranges::equal(read_file(path), std::as_bytes(std::span(text)));
  } catch (const Error&) {
    return false;
  }
}

std::string document_text(const Character& character, const AssetPlan& plan,
                          fs::path AssetPlace::* which) {
  std::array<std::vector<std::string>, asset_folders.size()> paths;
  for (const AssetPlace& place : plan.places) {
    paths[place.asset.index()].push_back(slashed_text(place.*which));
  }
  return character_to_json(character, paths[0], paths[1]);
}

// The old character must never be traded for one that can't be opened again.
void require_loadable(const Character& character, const std::string& text) {
  character_from_json(text, {});
  for (const auto& [id, art] : all_art(character)) {
    if (art->image.empty() || std::max(art->image.width, art->image.height) > max_picture_side) {
      throw Error("is empty or too large",
                  "make each side 1 to " + std::to_string(max_picture_side) + " pixels")
          .about("art " + in_quotes(id));
    }
  }
}

Bytes file_of(const Art* art) { return encode_png(art->image); }
Bytes file_of(const Sound* sound) { return sound->file; }

// character.json comes first. Files that would not change are left out.
std::vector<ExtraFile> changed_texts(const fs::path& folder, std::string document,
                                     const std::vector<ExtraFile>& extras) {
  std::vector<ExtraFile> texts = {
      {path_text(spelling_in(folder, character_file_name)), std::move(document)}};
  for (const ExtraFile& extra : extras) {
    const fs::path name = path_from_text(extra.name);
    if (name != name.filename() || lower_case(extra.name) == character_file_name) {
      throw Error(in_quotes(extra.name) + " can't be an extra file", "give it a name of its own");
    }
    texts.push_back(extra);
  }
  std::erase_if(texts, [&](const ExtraFile& file) {
    return holds_text(folder / path_from_text(file.name), file.text);
  });
  return texts;
}

bool takes_detour(const AssetPlace& place) { return place.path != place.first_path; }

void add_text(const ExtraFile& file, Batch& batch) {
  batch.write(batch.add(path_from_text(file.name)), std::as_bytes(std::span(file.text)));
}

void add_character(const Character& character, const fs::path& folder,
                   const std::vector<ExtraFile>& extras, Batch& batch) {
  const AssetPlan plan = plan_assets(character, folder);
  std::string document = document_text(character, plan, &AssetPlace::first_path);
  require_loadable(character, document);

  std::vector<std::vector<std::size_t>> copies(plan.places.size());  // their numbers in the batch
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (plan.places[i].is_new) {
      copies[i].push_back(batch.add(plan.places[i].first_path));
    }
  }
  for (const ExtraFile& file : changed_texts(folder, std::move(document), extras)) {
    add_text(file, batch);
  }
  // Changed art gets its old file name back, once the old character no longer needs it.
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (takes_detour(plan.places[i])) {
      copies[i].push_back(batch.add(plan.places[i].path));
      batch.remove(plan.places[i].first_path);
    }
  }
  if (std::ranges::any_of(plan.places, takes_detour)) {
    add_text({path_text(spelling_in(folder, character_file_name)),
              document_text(character, plan, &AssetPlace::path)},
             batch);
  }
  for (const fs::path& path : plan.leftover) {
    batch.remove(path);
  }
  for_each_in_parallel(copies.size(), [&](std::size_t i) {
    if (!copies[i].empty()) {
      const Bytes file =
          std::visit([](auto* asset) { return file_of(asset); }, plan.places[i].asset);
      std::ranges::for_each(copies[i], [&](std::size_t number) { batch.write(number, file); });
    }
  });
}

}  // namespace

void require_writable_folder(const fs::path& folder, Overwrite overwrite) {
  if (folder.empty()) {
    throw Error("the output's name is empty", "name a folder to write");
  }
  const fs::path bare = without_end_slash(folder);
  std::error_code code;
  if (!fs::is_directory(bare, code)) {
    if (fs::exists(fs::symlink_status(bare, code))) {
      throw Error("exists and is not a folder", "choose another name").about(path_text(folder));
    }
    require_writable(bare, Overwrite::no);
    return;
  }
  finish_saves(bare);
  if (overwrite == Overwrite::no && !is_free(bare)) {
    throw Error("already exists", "choose another name, or add --force to replace its character")
        .about(path_text(folder));
  }
  const fs::path document = bare / spelling_in(bare, character_file_name);
  require_within(bare, document);
  require_writable(document, Overwrite::yes);
  for (const std::string_view name : asset_folders) {
    const fs::path home = bare / spelling_in(bare, name);
    if (fs::exists(fs::symlink_status(home, code)) &&
        !(fs::is_directory(home, code) && stays_within(bare, home) && may_create_files_in(home))) {
      throw Error("is not a folder within the character's that can be written to",
                  "move it away, or check its permissions")
          .about(path_text(home));
    }
  }
}

void save_character_folder(const Character& character, const fs::path& folder, Overwrite overwrite,
                           const std::vector<ExtraFile>& extras,
                           const std::vector<std::string_view>& stale) {
  require_writable_folder(folder, overwrite);
  try {
    Batch batch(folder, Overwrite::yes);
    add_character(character, without_end_slash(folder), extras, batch);
    for (const std::string_view name : stale) {
      batch.remove(path_from_text(name));
    }
    batch.commit();
  } catch (const Error& error) {
    throw error.about(path_text(folder) + " was not saved");
  }
}

}  // namespace pliant
