#include "app/folders.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <nlohmann/json.hpp>
#include <set>

#include "server/editor/commit.hpp"
#include "server/live/keepsakes.hpp"
#include "system/project.hpp"

namespace pliant::server {
namespace {

constexpr std::array document_names = {"character.json", "scene.json", "rig.json"};
constexpr std::array picture_endings = {".png", ".jpg", ".jpeg", ".webp", ".psd", ".psb", ".ora"};
// Large, and read by nothing.
constexpr std::array keepsake_names = {"copies", "model-review", "plan.png", "review.png"};

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool is_picture_file(const fs::path& path) {
  std::string ending = slashed_text(path.extension());
  std::ranges::transform(ending, ending.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return is_file(path) && std::ranges::count(picture_endings, ending) > 0;
}

bool has_document(const fs::path& folder) {
  return std::ranges::any_of(document_names, [&](auto name) { return is_file(folder / name); });
}

void add_files_in(const fs::path& folder, std::vector<fs::path>& files) {
  std::error_code code;
  for (fs::recursive_directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code)) {
    const fs::path& path = entry->path();
    const bool is_keepsake =
        entry.depth() == 0 &&
        (std::ranges::count(keepsake_names, slashed_text(path.filename())) > 0 ||
         path.extension() == ".pliant");
    if (is_keepsake || !belongs_to(folder, path)) {
      entry.disable_recursion_pending();
    } else if (is_file(path)) {
      files.push_back(path);
    }
  }
}

// A damaged scene has none. The page says what is wrong with it.
std::set<std::string> sources_in(const fs::path& scene) {
  const auto document = nlohmann::json::parse(read_if_possible(scene), nullptr, false);
  std::set<std::string> sources;
  const auto add_source_of = [&](const nlohmann::json& owner) {
    if (const auto source = owner.find("source"); source != owner.end() && source->is_string()) {
      sources.insert(source->get<std::string>());
    }
  };
  if (document.is_object()) {
    add_source_of(document.value("background", nlohmann::json()));
    std::ranges::for_each(document.value("items", nlohmann::json()), add_source_of);
  }
  sources.erase("");
  return sources;
}

void add_placed_sources(Source& scene) {
  for (std::string spelling : sources_in(scene.home / "scene.json")) {
    std::ranges::replace(spelling, '\\', '/');
    const fs::path path =
        (scene.home / path_from_text(spelling) / "").lexically_normal().parent_path();
    const fs::path folder = path.extension() == ".json" ? path.parent_path() : path;
    const bool is_in_reach = project::may_refer_to(scene.home, path);
    if (is_in_reach && is_picture_file(path)) {
      scene.files.push_back(scene.characters.emplace_back(path));
    } else if (is_in_reach && project::may_refer_to(scene.home, folder) && has_document(folder)) {
      add_files_in(scene.characters.emplace_back(folder), scene.files);
    } else {
      scene.lacks_a_source = true;
    }
  }
}

// Each is a file, or a folder of layers. Of "hero" and "hero happy", the shortest name leads.
std::vector<fs::path> originals_of(const Source& source) {
  std::vector<fs::path> pictures;
  std::error_code code;
  for (const fs::directory_entry& entry : fs::directory_iterator(source.home / "original", code)) {
    if (belongs_to(source.home, entry) && (entry.is_directory(code) || is_picture_file(entry))) {
      pictures.push_back(entry);
    }
  }
  std::ranges::sort(pictures);
  std::ranges::stable_sort(pictures, {},
                           [](const auto& file) { return slashed_text(file.stem()).size(); });
  return pictures;
}

}  // namespace

Source describe_by_names(const fs::path& path) {
  if (is_picture_file(path)) {
    return {.path = path, .name = slashed_text(path.stem()), .files = {path}, .pictures = {path}};
  }
  if (!has_document(path)) {
    throw Error("holds no character or scene", "open another from the start page")
        .about(slashed_text(path));
  }
  Source source = {.path = path, .name = slashed_text(path.filename()), .home = path};
  add_files_in(path, source.files);
  source.is_scene = !is_file(path / "character.json") && is_file(path / "scene.json");
  if (source.is_scene) {
    add_placed_sources(source);
  }
  std::ranges::sort(source.files);
  source.files.erase(std::ranges::unique(source.files).begin(), source.files.end());
  source.pictures = originals_of(source);
  return source;
}

}  // namespace pliant::server
