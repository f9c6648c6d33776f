#include "character/file_namer.hpp"

#include <algorithm>

#include "character/text.hpp"

namespace pliant {
namespace {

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

std::string portable_name(std::string_view name) {
  std::string plain(name.empty() ? "_" : name);
  const auto is_refused = [](unsigned char letter) {
    return letter < ' ' || std::string_view(R"(<>:"|?*\/)").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(plain, is_refused, '_');
  if (plain.front() == '.') {
    plain.front() = '_';
  }
  if (plain.back() == '.' || plain.back() == ' ') {
    plain.back() = '_';
  }
  std::string stem = lower_case(plain.substr(0, plain.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  return is_device_name(stem) ? plain.insert(stem.size(), "_") : plain;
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
