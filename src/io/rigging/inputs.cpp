#include "io/rigging/inputs.hpp"

#include <algorithm>

#include "character/text.hpp"
#include "io/confinement.hpp"
#include "io/folder/asset_plan.hpp"
#include "io/folder/paths.hpp"
#include "io/rigging/file_names.hpp"
#include "io/rigging/layout.hpp"

namespace pliant::rigging {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pictures_beside(const fs::path& original) {
  static constexpr auto extensions =
      std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".webp"});
  std::vector<fs::path> found;
  for (const std::string& name : names_in(folder_of(original))) {
    const fs::path path = original.parent_path() / path_from_text(name);
    if (is_named_after(path, original) &&
        std::ranges::count(extensions, lower_case(path_text(path.extension()))) > 0) {
      found.push_back(path);
    }
  }
  return found;
}

void add_input(Input input, Inputs& inputs, RigOutcome& outcome) {
  const auto twin = std::ranges::find(inputs.others, input.name, &Input::name);
  std::string fault;
  if (!is_utf8(input.name)) {
    fault = "its name is not UTF-8";
  } else if (input.is_discovered && !is_in_project(folder_of(input.path), input.path)) {
    fault = "it is a link that leads out of the project";
  } else if (twin == inputs.others.end()) {
    inputs.others.push_back(std::move(input));
    return;
  } else if (is_same_file(twin->path, input.path)) {
    return;
  } else {
    fault = path_text(twin->path) + " is " + in_quotes(input.name) + " already";
  }
  if (!input.is_discovered) {
    throw Error(fault, "rename it, or leave it out").about(path_text(input.path));
  }
  outcome.warnings.push_back(path_text(input.path) + " is skipped: " + fault);
}

}  // namespace

void require_usable_folder(const RigRequest& request) {
  require_writable_folder(request.folder, request.overwrite);
  for (const std::string_view name : all_files) {
    require_within(request.folder, request.folder / name);
  }
  require_free_of_links(request.folder / cache_folder);
}

void require_apart(const fs::path& picture, const fs::path& folder) {
  std::error_code ignored;
  const fs::path home = fs::weakly_canonical(picture, ignored).parent_path();
  const auto is_picture_file = [&](std::string_view name) {
    return is_same_file(picture, folder / spelling_in(folder, name));
  };
  if (fs::is_directory(picture, ignored) && stays_within(picture, folder)) {
    throw Error("would have the character's own files among its layers",
                "choose a folder outside it with -o")
        .about(path_text(picture));
  }
  if (std::ranges::any_of(all_files, is_picture_file) ||
      is_same_file(home, folder / spelling_in(folder, asset_folders[0]))) {
    throw Error("lies where the character's own files are written",
                "move or rename it, or choose another folder with -o")
        .about(path_text(picture));
  }
}

Inputs gather_inputs(const RigRequest& request, RigOutcome& outcome) {
  Inputs inputs = {original_among(request.pictures)};
  for (const auto& [name, path] : request.references) {
    add_input({name, path}, inputs, outcome);
  }
  const bool discovers = request.pictures.size() == 1 && !request.is_alone;
  std::string discovered;
  for (const fs::path& path : discovers ? pictures_beside(inputs.original) : request.pictures) {
    // A glob may match a file that is also the original, or is given by a flag.
    const auto is_flagged = [&](const auto& entry) { return is_same_file(entry.second, path); };
    if (path != inputs.original && std::ranges::none_of(request.references, is_flagged)) {
      add_input({sibling_name(path, inputs.original), path, discovers}, inputs, outcome);
      discovered += (discovered.empty() ? "" : ", ") + path_text(path.filename());
    }
  }
  if (discovers && !discovered.empty()) {
    outcome.notes.push_back("found beside the picture (--alone ignores them): " + discovered);
  }
  std::ranges::sort(inputs.others, {}, &Input::name);

  require_apart(inputs.original, request.folder);
  for (const Input& input : inputs.others) {
    require_apart(input.path, request.folder);
  }
  return inputs;
}

}  // namespace pliant::rigging
