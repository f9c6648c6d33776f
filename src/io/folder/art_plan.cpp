#include "io/folder/art_plan.hpp"

#include <map>
#include <set>
#include <system_error>

#include <pliant/error.hpp>

#include "character/json/document.hpp"
#include "character/text.hpp"
#include "io/character_folder.hpp"
#include "io/folder/paths.hpp"
#include "io/parallel.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

// The old character's files by the art's id. One that can't be read has none, so that nothing is
// removed on a guess.
std::map<std::string, fs::path> old_files_in(const fs::path& folder) {
  std::map<std::string, fs::path> files;
  try {
    const std::string text = read_text(folder / spelling_in(folder, character_file_name));
    character_from_json(text, [&](const ArtFile& file) {
      files.emplace(file.id, spelling_in(folder, file.path));
      return Image();
    });
  } catch (const Error&) {
    return {};
  }
  return files;
}

bool holds_image(const fs::path& folder, const fs::path& relative, const Image& image) {
  try {
    return stays_within(folder, folder / relative) && read_picture(folder / relative) == image;
  } catch (const Error&) {
    return false;
  }
}

// Names that differ in letter case, and links, can lead to one file.
fs::path identity_of(const fs::path& path) {
  std::error_code code;
  return path_from_text(lower_case(path_text(fs::weakly_canonical(path, code))));
}

// A character may also use a picture that lies elsewhere in its folder, such as the source. Only
// the PNGs in art/ are its own to replace or remove.
bool is_own(const fs::path& folder, const fs::path& art_folder, const fs::path& relative) {
  std::error_code code;
  return lower_case(path_text(relative.parent_path())) == lower_case(path_text(art_folder)) &&
         lower_case(path_text(relative.extension())) == ".png" &&
         stays_within(folder, folder / relative) &&
         fs::is_regular_file(fs::symlink_status(folder / relative, code));
}

}  // namespace

fs::path art_folder_in(const fs::path& folder) { return spelling_in(folder, "art"); }

ArtPlan plan_art(const std::vector<Art>& art, const fs::path& folder) {
  const std::map<std::string, fs::path> old_files = old_files_in(folder);
  ArtPlan plan = {art_folder_in(folder), std::vector<ArtPlace>(art.size())};

  for_each_in_parallel(art.size(), [&](std::size_t i) {
    const auto old = old_files.find(art[i].id);
    if (old != old_files.end() && holds_image(folder, old->second, art[i].image)) {
      plan.places[i] = {.is_new = false, .path = old->second, .first_path = old->second};
    }
  });
  std::set<fs::path> claimed;
  for (const ArtPlace& place : plan.places) {
    if (!place.is_new) {
      claimed.insert(identity_of(folder / place.path));
    }
  }
  const auto claim = [&](const fs::path& old) {
    return is_own(folder, plan.art_folder, old) && claimed.insert(identity_of(folder / old)).second;
  };

  FileNamer namer(names_in(folder / plan.art_folder));
  for (std::size_t i = 0; i < art.size(); ++i) {
    ArtPlace& place = plan.places[i];
    if (place.is_new) {
      const auto old = old_files.find(art[i].id);
      place.first_path = plan.art_folder / namer.png_name(art[i].id);
      place.path = old != old_files.end() && claim(old->second) ? old->second : place.first_path;
    }
  }
  for (const auto& [id, old] : old_files) {
    if (claim(old)) {
      plan.leftover.push_back(old);
    }
  }
  return plan;
}

}  // namespace pliant
