#include "io/confinement.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "io/files.hpp"
#include "system/project.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

std::optional<Confinement> process_confinement;

// "../x/here" ends inside, but asks whether x exists on the way.
bool never_leaves(const fs::path& folder, const fs::path& path) {
  const auto [unmatched, rest] = std::ranges::mismatch(folder, path);
  int depth = 0;
  for (auto step = rest; step != path.end() && depth >= 0; ++step) {
    if (*step == "..") {
      --depth;
    } else if (!step->empty() && *step != ".") {
      ++depth;
    }
  }
  return unmatched == folder.end() && depth >= 0;
}

}  // namespace

bool stays_within(const fs::path& folder, const fs::path& path) {
  return project::contains(project::real_place(folder), project::real_place(path));
}

bool is_in_project(const fs::path& folder, const fs::path& path) {
  return process_confinement ? !is_out_of_bounds(path) : project::may_refer_to(folder, path);
}

Error out_of_project(const fs::path& path) {
  return Error("leads out of the project",
               std::string("copy the file in, or put an empty file named ") + project::own_mark +
                   " in a folder that holds both")
      .about(path_text(path));
}

void require_within(const fs::path& folder, const fs::path& path) {
  require_within_bounds(path);
  if (!stays_within(folder, path)) {
    throw Error("is a link that leads out of the character's folder",
                "put a copy of the file in its place")
        .about(path_text(path));
  }
}

void require_in_project(const fs::path& folder, const fs::path& path) {
  require_within_bounds(path);
  if (!is_in_project(folder, path)) {
    throw out_of_project(path);
  }
}

void require_free_of_links(const fs::path& folder) {
  const auto require_no_link = [](const fs::path& path) {
    if (std::error_code ignored; fs::is_symlink(path, ignored)) {
      throw Error("is a link, where Pliant keeps files of its own", "remove it")
          .about(path_text(path));
    }
  };
  require_no_link(folder);
  std::error_code code;
  for (fs::recursive_directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code)) {
    require_no_link(entry->path());
  }
}

void confine(Confinement confinement) { process_confinement = std::move(confinement); }

bool is_out_of_bounds(const fs::path& path) {
  return process_confinement &&
         std::ranges::none_of(process_confinement->folders, [&](const fs::path& folder) {
           return never_leaves(folder, fs::current_path() / path);
         });
}

void require_within_bounds(const fs::path& path) {
  if (is_out_of_bounds(path)) {
    throw Error("lies outside the upload",
                "put the file in the ZIP file, and refer to it by a relative path")
        .about(path_text(path));
  }
}

void require_allowed_pixels(std::int64_t width, std::int64_t height) {
  if (process_confinement && width * height > process_confinement->most_pixels) {
    throw Error("the picture is " + std::to_string(width) + " x " + std::to_string(height) +
                    " px, which is over the limit of " +
                    std::to_string(process_confinement->most_pixels) + " pixels",
                "scale it down or crop it");
  }
}

}  // namespace pliant
