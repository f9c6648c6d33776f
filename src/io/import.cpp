#include "io/import.hpp"

#include <algorithm>

#include "character/text.hpp"
#include "formats/spine/spine.hpp"
#include "io/folder/paths.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

ImportFolder folder_beside(const fs::path& file) {
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const auto locate = [folder](std::string relative) {
    std::ranges::replace(relative, '\\', '/');
    return folder / spelling_in(folder, relative);
  };
  return {.file_names = [folder] { return names_in(folder); },
          .text = [locate](const std::string& path) { return read_text(locate(path)); },
          .picture =
              [locate](const std::string& path) {
                std::error_code ignored;
                return fs::exists(locate(path), ignored) ? std::optional(read_picture(locate(path)))
                                                         : std::nullopt;
              }};
}

}  // namespace

std::optional<Imported> import_document(const fs::path& file, std::string_view text) {
  return about_file(file, [&]() -> std::optional<Imported> {
    if (is_spine_json(text)) {
      return read_spine(text, path_text(file.stem()), folder_beside(file));
    }
    return std::nullopt;
  });
}

void refuse_unreadable(const fs::path& file) {
  const std::string name = lower_case(path_text(file.filename()));
  if (name.ends_with(".skel") || name.ends_with(".skel.bytes") || name.ends_with(".spine")) {
    throw Error("is a binary Spine file", "export the skeleton from Spine as JSON, with its atlas")
        .about(path_text(file));
  }
}

}  // namespace pliant
