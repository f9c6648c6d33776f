#include "io/import.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "character/assets.hpp"
#include "character/text.hpp"
#include "formats/cutout/cutout.hpp"
#include "formats/dragonbones/dragonbones.hpp"
#include "formats/estella/estella.hpp"
#include "formats/godot/godot.hpp"
#include "formats/spine/spine.hpp"
#include "io/confinement.hpp"
#include "io/folder/paths.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

struct ImportFormat {
  bool (*recognises)(std::string_view text);
  Imported (*read)(std::string_view text, std::string_view stem, const ImportFolder& folder);
};

constexpr auto import_formats = std::to_array<ImportFormat>({
    {is_godot_scene, read_godot},  // first, since the others take the text for JSON
    {is_spine_json, read_spine},
    {is_dragonbones_json, read_dragonbones},
    {is_estella_rig, read_estella},
    {is_cutout_json, read_cutout},
});

const ImportFormat* format_of(std::string_view text) {
  const auto* found = std::ranges::find_if(
      import_formats, [text](const ImportFormat& format) { return format.recognises(text); });
  return found == import_formats.end() ? nullptr : found;
}

// A file that can't be parsed counts, so that its own error is the one that the user sees.
bool may_be_importable(const fs::path& file) {
  const std::string extension = lower_case(path_text(file.extension()));
  try {
    return (extension == ".json" || extension == ".tscn" || extension == ".esrig") &&
           is_in_project(folder_of(file), file) && format_of(read_text(file)) != nullptr;
  } catch (const Error&) {
    return true;
  }
}

// Answers a reader's questions about the files around its own.
struct Surroundings {
  fs::path folder;
  ImportTrail* trail = nullptr;

  fs::path locate(const std::string& path) const {
    fs::path place = path_from(folder, path);
    require_in_project(folder, place);
    return place;
  }

  bool has(const std::string& path) const {
    std::error_code ignored;
    const fs::path place = path_from(folder, path);
    const bool is_root_of_paths = path.ends_with("project.godot");
    if (is_in_project(folder, place)) {
      const bool is_found = fs::exists(place, ignored);
      if (is_found && is_root_of_paths) {
        trail->used.push_back(place);  // never read, but paths count from its folder
      }
      return is_found;
    }
    // The user is told of a file that is there. A stranger who has uploaded one is told nothing.
    if (!is_root_of_paths && !is_out_of_bounds(place) && place.root_name() == folder.root_name() &&
        fs::exists(place, ignored)) {
      trail->withheld.insert(place);
    }
    return false;
  }

  std::vector<std::string> names(const std::string& path) const {
    const fs::path place = path_from(folder, path);
    return is_in_project(folder, place) ? names_in(place) : std::vector<std::string>();
  }

  std::string text(const std::string& path) const {
    return read_text(trail->used.emplace_back(locate(path)));
  }

  Bytes sound(const std::string& path) const {
    const fs::path place = locate(path);
    Bytes bytes = read_file(place);
    if (!sound_extension(bytes).empty()) {
      trail->used.push_back(place);
    }
    return bytes;
  }

  std::optional<Image> picture(const std::string& path) const {
    if (!has(path)) {
      return std::nullopt;
    }
    const fs::path& file = trail->used.emplace_back(locate(path));
    if (trail->pictures.insert(path).second) {
      trail->pixels.add(area_claimed_by(file));
    }
    return read_picture(file);
  }
};

// A reader takes a withheld file for a missing one, so the user is told the real cause as well.
Imported read_format(const ImportFormat& format, const fs::path& file, std::string_view text,
                     ImportTrail& trail) {
  try {
    Imported imported = format.read(text, path_text(file.stem()), folder_beside(file, trail));
    for (const fs::path& path : trail.withheld) {
      imported.notes.emplace_back(out_of_project(path).what());
    }
    return imported;
  } catch (const Error& error) {
    if (trail.withheld.empty()) {
      throw;
    }
    throw Error(std::string(error.what()) + ". " + out_of_project(*trail.withheld.begin()).what());
  }
}

}  // namespace

ImportFolder folder_beside(const fs::path& file, ImportTrail& trail) {
  const Surroundings around = {folder_of(file), &trail};
  return {.has = std::bind_front(&Surroundings::has, around),
          .names_in = std::bind_front(&Surroundings::names, around),
          .text = std::bind_front(&Surroundings::text, around),
          .bytes = std::bind_front(&Surroundings::sound, around),
          .picture = std::bind_front(&Surroundings::picture, around)};
}

std::optional<fs::path> importable_in(const fs::path& folder) {
  std::vector<std::string> names = names_in(folder);
  const auto rig = std::ranges::find(names, "rig.json", lower_case);
  if (rig != names.end()) {
    return folder / path_from_text(*rig);
  }
  std::erase_if(names, [&](const std::string& name) {
    return !may_be_importable(folder / path_from_text(name));
  });
  if (names.size() > 1) {
    throw Error("holds several characters", "name one of its files, such as " +
                                                in_quotes(names[0]) + " or " + in_quotes(names[1]))
        .about(path_text(folder));
  }
  return names.empty() ? std::nullopt : std::optional(folder / path_from_text(names[0]));
}

std::optional<Imported> import_document(const fs::path& file, std::string_view text) {
  std::vector<fs::path> used;
  return import_document(file, text, used);
}

std::optional<Imported> import_document(const fs::path& file, std::string_view text,
                                        std::vector<fs::path>& used) {
  return about_file(file, [&]() -> std::optional<Imported> {
    const ImportFormat* format = format_of(text);
    if (format == nullptr) {
      return std::nullopt;
    }
    ImportTrail trail;
    Imported imported = read_format(*format, file, text, trail);
    used.insert(used.end(), trail.used.begin(), trail.used.end());
    return imported;
  });
}

void refuse_unreadable(const fs::path& file) {
  struct Refusal {
    std::string_view ending;
    const char* cause;
    const char* remedy;
  };
  constexpr const char* spine_remedy = "export the skeleton from Spine as JSON, with its atlas";
  constexpr const char* dragonbones_remedy = "export it from DragonBones as JSON";
  static constexpr auto refusals = std::to_array<Refusal>({
      {".skel", "is a binary Spine file", spine_remedy},
      {".skel.bytes", "is a binary Spine file", spine_remedy},
      {".spine", "is a binary Spine file", spine_remedy},
      {".dbbin", "is a binary DragonBones file", dragonbones_remedy},
      {".dbproj", "is a DragonBones project", dragonbones_remedy},
      {".scn", "is a binary Godot scene", "save it from Godot as .tscn"},
      {".esmesh", "is a baked Estella mesh", "name the .esrig beside it"},
      {".estimeline", "is a clip", "name the .esrig that it moves"},
      {".bvh", "is a motion", "name a character, and give this to --motion"},
      {".chibimotion.json", "is a motion", "name a character, and give this to --motion"},
  });
  const std::string name = lower_case(path_text(file.filename()));
  for (const Refusal& refusal : refusals) {
    if (name.ends_with(refusal.ending)) {
      throw Error(refusal.cause, refusal.remedy).about(path_text(file));
    }
  }
}

}  // namespace pliant
