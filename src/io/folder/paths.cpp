#include "io/folder/paths.hpp"

#include <algorithm>
#include <system_error>

#include "character/text.hpp"
#include "io/confinement.hpp"
#include "io/files.hpp"

namespace pliant {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& document) {
  return document.has_parent_path() ? document.parent_path() : ".";
}

std::vector<std::string> names_in(const fs::path& folder) {
  if (is_out_of_bounds(folder)) {
    return {};
  }
  std::vector<std::string> names;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code); entry != end(entry); entry.increment(code)) {
    names.push_back(path_text(entry->path().filename()));
  }
  std::ranges::sort(names);
  return names;
}

fs::path spelling_in(const fs::path& folder, std::string_view relative) {
  fs::path written = path_from_text(relative).lexically_normal();
  // Not even a look at another drive or machine.
  if (written.has_root_name() || is_out_of_bounds(folder / written)) {
    return written;
  }
  fs::path spelling;
  for (const fs::path& step : written) {
    std::error_code code;
    if (fs::exists(fs::symlink_status(folder / spelling / step, code))) {
      spelling /= step;
      continue;
    }
    const std::vector<std::string> names = names_in(folder / spelling);
    const auto twin = std::ranges::find(names, lower_case(path_text(step)), lower_case);
    spelling /= twin == names.end() ? step : path_from_text(*twin);
  }
  return spelling;
}

fs::path path_from(const fs::path& folder, std::string written) {
  std::ranges::replace(written, '\\', '/');
  return folder / spelling_in(folder, written);
}

bool is_way_down(const fs::path& relative) {
  return relative.has_filename() && !relative.has_root_path() &&
         std::ranges::count(relative.native(), 0) == 0 &&
         std::ranges::none_of(relative, [](const fs::path& step) { return step == ".."; });
}

fs::path without_end_slash(const fs::path& folder) {
  return folder.has_filename() ? folder : folder.parent_path();
}

}  // namespace pliant
