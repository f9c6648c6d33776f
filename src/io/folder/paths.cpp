#include "io/folder/paths.hpp"

#include <algorithm>
#include <system_error>

#include "character/text.hpp"
#include "io/files.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

// Leaves most of the 260 characters of a Windows path to the folder.
constexpr std::size_t longest_stem = 48;

// Windows opens a device for these names, whatever their extension.
bool is_device_name(std::string_view stem) {
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       stem.back() >= '0' && stem.back() <= '9';
  return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

// ASCII only, because disks disagree about which other letters are the same.
std::string safe_stem(std::string_view id) {
  std::string stem;
  for (const char letter : lower_case(id)) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      stem += letter;
    } else if (!stem.empty() && stem.back() != '_' && stem.back() != '-') {
      stem += letter == '-' ? '-' : '_';
    }
  }
  stem = stem.substr(0, longest_stem);
  stem.erase(stem.find_last_not_of("_-") + 1);
  if (stem.empty()) {
    return "art";
  }
  return is_device_name(stem) ? stem + "_art" : stem;
}

}  // namespace

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code); entry != end(entry); entry.increment(code)) {
    names.push_back(path_text(entry->path().filename()));
  }
  std::ranges::sort(names);
  return names;
}

fs::path spelling_in(const fs::path& folder, std::string_view relative) {
  fs::path spelling;
  for (const fs::path& step : path_from_text(relative).lexically_normal()) {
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

bool stays_within(const fs::path& folder, const fs::path& path) {
  std::error_code code;
  const fs::path relative = fs::relative(path, folder, code);  // follows links
  // A path that fails here fails to open too, with a better message.
  return code || (!relative.empty() && *relative.begin() != "..");
}

FileNamer::FileNamer(const std::vector<std::string>& taken) {
  for (const std::string& name : taken) {
    taken_.insert(lower_case(name));
  }
}

std::string FileNamer::name(std::string_view id, std::string_view extension) {
  const std::string stem = safe_stem(id);
  std::string name = stem + std::string(extension);
  for (int number = 2; !taken_.insert(name).second; ++number) {
    name = stem + "-" + std::to_string(number) + std::string(extension);
  }
  return name;
}

}  // namespace pliant
