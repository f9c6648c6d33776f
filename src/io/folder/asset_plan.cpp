#include "io/folder/asset_plan.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <system_error>

#include <pliant/error.hpp>

#include "character/assets.hpp"
#include "character/file_namer.hpp"
#include "character/json/document.hpp"
#include "character/text.hpp"
#include "io/character_folder.hpp"
#include "io/confinement.hpp"
#include "io/folder/paths.hpp"
#include "io/parallel.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

// By id.
using OldFiles = std::map<std::string, fs::path>;

// For art, then for sounds. A character that can't be read has none, so that nothing is removed on
// a guess.
std::array<OldFiles, 2> old_files_in(const fs::path& folder) {
  std::array<OldFiles, 2> files;
  const auto noting = [&](OldFiles& noted, const auto& nothing) {
    return [&noted, &folder, nothing](const AssetFile& file) {
      noted.emplace(file.id, spelling_in(folder, file.path));
      return nothing;
    };
  };
  try {
    character_from_json(read_text(folder / spelling_in(folder, character_file_name)),
                        noting(files[0], Image()), noting(files[1], Bytes()));
  } catch (const Error&) {
    return {};
  }
  return files;
}

bool is_content_of(const fs::path& path, const Art& art) { return read_picture(path) == art.image; }
bool is_content_of(const fs::path& path, const Sound& sound) {
  return read_file(path) == sound.file;
}

std::string_view extension_of(const Art& /*art*/) { return ".png"; }
std::string_view extension_of(const Sound& sound) { return sound_extension(sound.file); }

bool holds_asset(const fs::path& folder, const fs::path& relative, const auto& asset) {
  try {
    return stays_within(folder, folder / relative) && is_content_of(folder / relative, asset);
  } catch (const Error&) {
    return false;
  }
}

// Names that differ in letter case, and links, can lead to one file.
fs::path identity_of(const fs::path& path) {
  std::error_code code;
  return path_from_text(lower_case(path_text(fs::weakly_canonical(path, code))));
}

std::string extension_in_lower_case(const fs::path& path) {
  return lower_case(path_text(path.extension()));
}

// A character may also use a file that lies elsewhere in its folder, such as the source picture.
// Only the PNGs in art/ and the files in sounds/ are its own to replace or remove.
bool is_own(const fs::path& folder, const fs::path& relative, std::string_view subfolder) {
  std::error_code code;
  return lower_case(path_text(relative.parent_path())) == subfolder &&
         (subfolder != asset_folders[0] || extension_in_lower_case(relative) == ".png") &&
         stays_within(folder, folder / relative) &&
         fs::is_regular_file(fs::symlink_status(folder / relative, code));
}

template <typename Type>
void plan_kind(const std::vector<Listed<const Type>>& assets, const OldFiles& old_files,
               std::string_view subfolder, const fs::path& folder, AssetPlan& plan) {
  std::vector<AssetPlace> places(assets.size());
  for_each_in_parallel(assets.size(), [&](std::size_t i) {
    places[i].asset = assets[i].asset;
    const auto old = old_files.find(assets[i].id);
    if (old != old_files.end() && holds_asset(folder, old->second, *assets[i].asset)) {
      places[i] = {assets[i].asset, false, old->second, old->second};
    }
  });
  std::set<fs::path> claimed;
  for (const AssetPlace& place : places) {
    if (!place.is_new) {
      claimed.insert(identity_of(folder / place.path));
    }
  }
  const auto claim = [&](const fs::path& old) {
    return is_own(folder, old, subfolder) && claimed.insert(identity_of(folder / old)).second;
  };

  const fs::path home = spelling_in(folder, subfolder);
  FileNamer namer(names_in(folder / home));
  for (std::size_t i = 0; i < assets.size(); ++i) {
    if (places[i].is_new) {
      const std::string_view extension = extension_of(*assets[i].asset);
      const auto old = old_files.find(assets[i].id);
      const bool keeps_name = old != old_files.end() &&
                              extension_in_lower_case(old->second) == extension &&
                              claim(old->second);
      places[i].first_path = home / namer.name(assets[i].id, extension);
      places[i].path = keeps_name ? old->second : places[i].first_path;
    }
  }
  for (const auto& [id, old] : old_files) {
    if (claim(old)) {
      plan.leftover.push_back(old);
    }
  }
  std::ranges::move(places, std::back_inserter(plan.places));
}

}  // namespace

AssetPlan plan_assets(const Character& character, const fs::path& folder) {
  const auto [old_art, old_sounds] = old_files_in(folder);
  AssetPlan plan;
  plan_kind(all_art(character), old_art, asset_folders[0], folder, plan);
  plan_kind(all_sounds(character), old_sounds, asset_folders[1], folder, plan);
  return plan;
}

}  // namespace pliant
