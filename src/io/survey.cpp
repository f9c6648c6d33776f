#include "io/survey.hpp"

#include <algorithm>
#include <set>

#include "character/json/document.hpp"
#include "character/text.hpp"
#include "formats/cutout/cutout.hpp"
#include "io/codecs/containers.hpp"
#include "io/confinement.hpp"
#include "io/folder/journal.hpp"
#include "io/folder/paths.hpp"
#include "io/import.hpp"
#include "io/painting.hpp"
#include "io/rigging/file_names.hpp"
#include "io/rigging/layout.hpp"
#include "io/rigging/manifest.hpp"
#include "io/scene_file.hpp"
#include "io/source.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

// Where the editor keeps the pictures that were dropped on it.
constexpr std::string_view originals_folder = "original";

bool is_artwork(const fs::path& path) {
  std::error_code ignored;
  return (fs::is_regular_file(path, ignored) && is_picture(read_head(path, picture_head_size))) ||
         is_layered(path);
}

// A link that leads out of the folder is left out.
void add_own_file(const fs::path& folder, const fs::path& relative, Survey& survey) {
  const fs::path file = (folder / spelling_in(folder, path_text(relative))).lexically_normal();
  if (std::error_code ignored; fs::is_regular_file(file, ignored) && stays_within(folder, file)) {
    survey.files.push_back(file);
  }
}

void add_artwork(const fs::path& path, Survey& survey) {
  if (!fs::is_directory(path)) {
    survey.files.push_back(path);
    return;
  }
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (lower_case(path_text(entry.path().extension())) == ".png") {
      add_own_file(path, entry.path().lexically_relative(path), survey);
    }
  }
}

// An input may share its name with a picture that rigging wrote, such as parts.png.
bool is_output(const fs::path& picture, const rigging::Manifest& manifest) {
  const auto lists_it = [&](const rigging::Checksums& checksums) {
    const auto found = checksums.find(path_text(picture.filename()));
    return found != checksums.end() && found->second == rigging::file_checksum(picture);
  };
  return lists_it(manifest.generated) || lists_it(manifest.stored);
}

// A manifest has only the names of the pictures, which mostly lie beside the folder. Outside the
// project, one must have its checksum or the folder's name, or any picture could be had by a guess.
fs::path find_input(const fs::path& folder, const rigging::Manifest& manifest,
                    const rigging::ManifestInput& input) {
  const fs::path name = path_from_text(input.file);
  if (name.empty() || name != name.filename() || input.file.starts_with('.')) {
    return {};
  }
  const fs::path beside = folder.parent_path() / name;
  const fs::path here = fs::current_path() / name;
  std::vector<fs::path> found = {folder / originals_folder / name, folder / name, beside, here};
  std::erase_if(found, [&](const fs::path& path) {
    const bool is_own = path != beside && path != here;
    return !is_in_project(is_own ? folder : path.parent_path(), path) || !is_artwork(path);
  });
  const auto same = std::ranges::find(found, input.checksum, rigging::file_checksum);
  if (same != found.end()) {
    return *same;
  }
  std::erase_if(found, [&](const fs::path& path) { return is_output(path, manifest); });
  const fs::path namesake = fs::path(folder) += ".png";
  const bool is_namesake = rigging::stem_of(name) == rigging::stem_of(namesake) ||
                           rigging::is_named_after(name, namesake);
  const auto repainted = std::ranges::find_if(found, [&](const fs::path& path) {
    return path == beside ? is_namesake || is_in_project(folder, path) : stays_within(folder, path);
  });
  return repainted == found.end() ? fs::path() : *repainted;
}

void add_rigged_pictures(Survey& survey) {
  rigging::Manifest manifest;
  try {
    manifest = rigging::read_manifest(survey.home);
  } catch (const Error&) {
    return;  // the character opens without it
  }
  for (const rigging::ManifestInput& input : manifest.inputs) {
    const fs::path picture = find_input(survey.home, manifest, input);
    if (picture.empty() && survey.pictures.empty()) {
      return;  // siblings are nothing without their original
    }
    if (!picture.empty()) {
      add_artwork(picture, survey);
    }
    if (!picture.empty() && input.role != "reference") {
      survey.pictures.push_back(picture);
    }
  }
}

// All that the editor keeps in the folder. They are the pictures if the manifest names none.
void add_kept_originals(Survey& survey) {
  std::vector<fs::path> kept;
  for (const std::string& name : names_in(survey.home / originals_folder)) {
    const fs::path path = survey.home / originals_folder / path_from_text(name);
    if (stays_within(survey.home, path) && is_artwork(path)) {
      add_artwork(kept.emplace_back(path), survey);
    }
  }
  if (survey.pictures.empty() && !kept.empty()) {
    std::ranges::iter_swap(kept.begin(), std::ranges::find(kept, rigging::original_among(kept)));
    survey.pictures = std::move(kept);
  }
}

void add_siblings(const fs::path& original, Survey& survey) {
  for (const std::string& name : names_in(original.parent_path())) {
    const fs::path path = original.parent_path() / path_from_text(name);
    if (rigging::is_named_after(path, original) && is_in_project(original.parent_path(), path) &&
        fs::is_regular_file(path) && is_artwork(path)) {
      add_artwork(survey.pictures.emplace_back(path), survey);
    }
  }
}

void add_workings(Survey& survey) {
  const fs::path& folder = survey.home;
  for (const std::string_view name : rigging::all_files) {
    if (name != rigging::review_file && name != rigging::overlay_file) {
      add_own_file(folder, name, survey);
    }
  }
  // A save must know which names are taken.
  for (const char* inner : {"art", "sounds", ".cache"}) {
    const fs::path spelling = spelling_in(folder, inner);
    for (const std::string& name : names_in(folder / spelling)) {
      const bool is_png = lower_case(name).ends_with(".png");
      if (is_png || std::string_view(inner) != "art") {
        add_own_file(folder, spelling / path_from_text(name), survey);
      }
    }
  }
  add_rigged_pictures(survey);
  add_kept_originals(survey);
}

template <typename Content>
auto adding_to(Survey& survey, const fs::path& folder) {
  return [&survey, folder](const AssetFile& file) {
    add_own_file(folder, path_from_text(file.path), survey);
    return Content();
  };
}

Survey survey_any(const fs::path& named, bool is_in_scene);

void add_scene(const fs::path& document, const std::string& text, Survey& survey) {
  const fs::path folder = document.parent_path();
  const Scene scene =
      about_file(document, [&] { return scene_from_json(text, adding_to<Bytes>(survey, folder)); });
  std::set<std::string> sources = {scene.background.source};
  for (const SceneItem& item : scene.items) {
    sources.insert(item.source);
  }
  sources.erase("");
  for (const std::string& source : sources) {
    try {
      const Survey placed = survey_any(source_path(document, source), true);
      survey.files.insert(survey.files.end(), placed.files.begin(), placed.files.end());
      survey.characters.push_back(placed.path);
    } catch (const Error&) {
      survey.lacks_a_source = true;  // the editor is where that is mended
    }
  }
}

void survey_document(const fs::path& document, bool is_in_scene, Survey& survey) {
  const fs::path folder = document.parent_path();
  const std::string text = read_text(document);
  const std::string name = lower_case(path_text(document.filename()));
  survey.files.push_back(document);
  bool is_folders_own = false;
  if (import_document(document, text, survey.files)) {
    is_folders_own = (name == "rig.json" || name == scene_file_name) && is_cutout_json(text);
  } else if (!about_file(document, [&] { return is_scene_json(text); })) {
    about_file(document, [&] {
      character_from_json(text, adding_to<Image>(survey, folder), adding_to<Bytes>(survey, folder));
    });
    is_folders_own = name == character_file_name;
  } else if (!is_in_scene) {  // where it is refused on opening
    add_scene(document, text, survey);
    survey.is_scene = true;
    survey.home = folder;
    is_folders_own = name == scene_file_name;
  }
  if (is_folders_own && document_at(folder) == document) {
    survey.path = folder;
    survey.home = folder;
  }
  if (name == character_file_name && !survey.home.empty() && !is_in_scene) {
    add_workings(survey);
  }
}

bool starts_like_document(const fs::path& file) {
  const std::string text = read_text(file);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  return start != std::string::npos && (text[start] == '{' || text[start] == '[');
}

Survey survey_any(const fs::path& named, bool is_in_scene) {
  const fs::path normal = named.lexically_normal();
  Survey survey = {.path = normal.has_filename() ? normal : normal.parent_path()};
  const fs::path path = survey.path;
  std::error_code ignored;
  finish_saves(fs::is_directory(path, ignored) ? path : path.parent_path());
  if (is_artwork(path)) {
    add_artwork(survey.pictures.emplace_back(path), survey);
    if (!is_in_scene) {
      add_siblings(path, survey);
    }
    return survey;
  }
  const fs::path document = document_at(path);
  if (!starts_like_document(document)) {
    LoadReport report;
    load_character(path, report);  // throws, and knows best why
  }
  survey_document(document, is_in_scene, survey);
  return survey;
}

}  // namespace

Survey survey_source(const fs::path& path) {
  Survey survey = survey_any(path, false);
  for (fs::path& file : survey.files) {
    file = file.lexically_normal();
  }
  std::ranges::sort(survey.files);
  survey.files.erase(std::ranges::unique(survey.files).begin(), survey.files.end());
  return survey;
}

std::vector<std::string> changed_inputs(const fs::path& source) {
  const fs::path whole = (fs::absolute(source) / "").lexically_normal().parent_path();
  const fs::path folder = whole.filename() == character_file_name ? whole.parent_path() : whole;
  std::vector<std::string> lines;
  if (!rigging::is_there(folder / character_file_name)) {
    return lines;  // a manifest there is another tool's
  }
  try {
    const rigging::Manifest manifest = rigging::read_manifest(folder);
    for (const rigging::ManifestInput& input : manifest.inputs) {
      const fs::path picture = find_input(folder, manifest, input);
      if (!picture.empty() && rigging::file_checksum(picture) != input.checksum) {
        lines.push_back(path_text(picture) + " has changed since the character was rigged from " +
                        "it; `pliant rig --force` takes that in, and keeps your edits");
      }
    }
  } catch (const Error& error) {
    lines.emplace_back(error.what());  // the character plays without them
  }
  return lines;
}

}  // namespace pliant
