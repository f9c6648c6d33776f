// No system can swap several files at once, and swapping the whole folder would take .git and the
// user's notes with it. So new art is first moved in under names that nothing uses, and the one
// rename of character.json then switches from the old character to the new.
#include <algorithm>
#include <system_error>

#include <pliant/error.hpp>

#include "character/assets.hpp"
#include "character/json/document.hpp"
#include "character/text.hpp"
#include "io/character_folder.hpp"
#include "io/folder/asset_plan.hpp"
#include "io/folder/paths.hpp"
#include "io/folder/staging_folder.hpp"
#include "io/parallel.hpp"
#include "io/picture.hpp"
#include "system/files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

void remove_if_possible(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

fs::path without_end_slash(const fs::path& folder) {
  return folder.has_filename() ? folder : folder.parent_path();
}

fs::path parent_of(const fs::path& folder) {
  return folder.has_parent_path() ? folder.parent_path() : ".";
}

// What a killed save left behind doesn't count.
bool is_free(const fs::path& folder) {
  return std::ranges::all_of(names_in(folder), [](const std::string& name) {
    return name.starts_with(staging_prefix) && name.ends_with(".tmp");
  });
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
    const std::u8string path = (place.*which).generic_u8string();
    paths[place.asset.index()].emplace_back(path.begin(), path.end());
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
    if (fs::exists(folder)) {
      require_writable(folder / name, Overwrite::yes);
    }
    texts.push_back(extra);
  }
  std::erase_if(texts, [&](const ExtraFile& file) {
    return holds_text(folder / path_from_text(file.name), file.text);
  });
  return texts;
}

// Lays out all that is new just as it will lie in the folder.
void lay_out(const fs::path& staging, const AssetPlan& plan, const std::vector<ExtraFile>& texts) {
  for (const AssetPlace& place : plan.places) {
    if (place.is_new) {
      fs::create_directory(staging / place.first_path.parent_path());
    }
  }
  for_each_in_parallel(plan.places.size(), [&](std::size_t i) {
    const AssetPlace& place = plan.places[i];
    if (place.is_new) {
      const Bytes file = std::visit([](auto* asset) { return file_of(asset); }, place.asset);
      write_file(staging / place.first_path, file, Overwrite::no);
    }
  });
  for (const ExtraFile& file : texts) {
    write_file(staging / path_from_text(file.name), file.text, Overwrite::no);
  }
}

void replace_file(const fs::path& from, const fs::path& to) {
  std::error_code code;
  if (const fs::file_status old = fs::status(to, code); fs::exists(old)) {
    fs::permissions(from, old.permissions(), code);
  }
  fs::rename(from, to);
}

// Until character.json has moved, a failure takes back all that was added.
void move_in(const fs::path& staging, const fs::path& folder, const AssetPlan& plan,
             const std::vector<ExtraFile>& texts) {
  std::vector<fs::path> added;
  try {
    for (const AssetPlace& place : plan.places) {
      if (!place.is_new) {
        continue;
      }
      if (const fs::path home = folder / place.first_path.parent_path();
          fs::create_directory(home)) {
        added.push_back(home);
      }
      fs::rename(staging / place.first_path, folder / place.first_path);
      added.push_back(folder / place.first_path);
    }
    for (const ExtraFile& file : texts) {
      const fs::path name = path_from_text(file.name);
      replace_file(staging / name, folder / name);
      added.clear();
    }
  } catch (const fs::filesystem_error&) {
    std::for_each(added.rbegin(), added.rend(), remove_if_possible);
    throw;
  }
}

// Gives changed art its old file name back, now that the old character no longer needs it. The
// character is whole at each step, so a failure here only leaves it with other names.
void restore_names(const fs::path& folder, const Character& character, const AssetPlan& plan) {
  std::vector<AssetPlace> detours = plan.places;
  std::erase_if(detours, [](const AssetPlace& place) { return place.path == place.first_path; });
  if (detours.empty()) {
    return;
  }
  fs::path AssetPlace::* unused = &AssetPlace::first_path;
  try {
    for (const AssetPlace& place : detours) {
      write_file(folder / place.path, read_file(folder / place.first_path), Overwrite::yes);
    }
    write_file(folder / spelling_in(folder, character_file_name),
               document_text(character, plan, &AssetPlace::path), Overwrite::yes);
  } catch (const Error&) {
    unused = &AssetPlace::path;
  }
  for (const AssetPlace& place : detours) {
    remove_if_possible(folder / place.*unused);
  }
}

void save(const Character& character, const fs::path& folder,
          const std::vector<ExtraFile>& extras) {
  const AssetPlan plan = plan_assets(character, folder);
  std::string document = document_text(character, plan, &AssetPlace::first_path);
  require_loadable(character, document);
  const std::vector<ExtraFile> texts = changed_texts(folder, std::move(document), extras);

  const bool exists = fs::exists(folder);
  const StagingFolder staging(exists ? folder : parent_of(folder));
  lay_out(staging.path(), plan, texts);
  if (!exists) {
    fs::rename(staging.path(), folder);
    return;
  }
  move_in(staging.path(), folder, plan, texts);
  for (const fs::path& path : plan.leftover) {
    remove_if_possible(folder / path);
  }
  restore_names(folder, character, plan);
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
  if (overwrite == Overwrite::no && !is_free(bare)) {
    throw Error("already exists", "choose another name, or add --force to replace its character")
        .about(path_text(folder));
  }
  require_writable(bare / spelling_in(bare, character_file_name), Overwrite::yes);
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
                           const std::vector<ExtraFile>& extras) {
  require_writable_folder(folder, overwrite);
  try {
    save(character, without_end_slash(folder), extras);
  } catch (const fs::filesystem_error& error) {
    throw Error("can't be written (" + error.code().message() + ")",
                "check the disk's space and the folder's permissions")
        .about(path_text(folder));
  } catch (const Error& error) {
    throw error.about(path_text(folder) + " was not saved");
  }
}

}  // namespace pliant
