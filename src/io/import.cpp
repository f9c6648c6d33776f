#include "io/import.hpp"

#include <algorithm>
#include <array>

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
           format_of(read_text(file)) != nullptr;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

ImportFolder folder_beside(const fs::path& file, std::vector<fs::path>& used) {
  const fs::path folder = folder_of(file);
  const auto locate = [folder](std::string relative) {
    std::ranges::replace(relative, '\\', '/');
    return folder / spelling_in(folder, relative);
  };
  const auto use = [locate, &used](const std::string& path) {
    return used.emplace_back(locate(path));
  };
  const auto has = [locate, use](const std::string& path) {
    std::error_code ignored;
    const fs::path place = locate(path);
    const bool is_found = !is_out_of_bounds(place) && fs::exists(place, ignored);
    if (is_found && path.ends_with("project.godot")) {
      use(path);  // never read, but paths count from its folder
    }
    return is_found;
  };
  const auto sound = [locate, use](const std::string& path) {
    Bytes bytes = read_file(locate(path));
    if (!sound_extension(bytes).empty()) {
      use(path);
    }
    return bytes;
  };
  return {.has = has,
          .names_in = [locate](const std::string& path) { return names_in(locate(path)); },
          .text = [use](const std::string& path) { return read_text(use(path)); },
          .bytes = sound,
          .picture =
              [use, has](const std::string& path) {
                return has(path) ? std::optional(read_picture(use(path))) : std::nullopt;
              }};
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
    return format->read(text, path_text(file.stem()), folder_beside(file, used));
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
