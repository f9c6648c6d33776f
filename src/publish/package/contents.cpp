#include <algorithm>
#include <array>
#include <format>
#include <nlohmann/json.hpp>

#include "io/folder/paths.hpp"
#include "publish/package/package.hpp"
#include "publish/page.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

constexpr std::array relay_programs = {"linux-x64/pliant-relay", "macos-arm64/pliant-relay",
                                       "macos-x64/pliant-relay", "windows-x64/pliant-relay.exe"};

Bytes bytes_of_text(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

Bytes shipped_file(const fs::path& file) {
  if (std::error_code ignored; !fs::exists(file, ignored)) {
    throw Error("this part of Pliant is missing", "run `./dev build`, or install Pliant again")
        .about(path_text(file));
  }
  return read_file(file);
}

void add_shipped_folder(const fs::path& folder, const std::string& path,
                        std::vector<PackageFile>& files) {
  for (const std::string& name : names_in(folder)) {
    const fs::path entry = folder / path_from_text(name);
    const std::string inner = std::format("{}/{}", path, name);
    if (fs::is_directory(entry)) {
      add_shipped_folder(entry, inner, files);
    } else {
      files.push_back({inner, read_file(entry)});
    }
  }
}

Bytes all_licences(const fs::path& share) {
  std::vector notices = {share / "platforms" / "player-licences.txt",
                         share / "platforms" / "relay-licences.txt"};
  const fs::path of_site = share / "studio" / "licences";
  for (const std::string& name : names_in(of_site)) {
    notices.push_back(of_site / path_from_text(name));
  }
  Bytes text;
  for (const fs::path& notice : notices) {
    std::ranges::copy(shipped_file(notice), std::back_inserter(text));
    text.insert(text.end(), 2, std::byte{'\n'});
  }
  return text;
}

std::string label_text(std::string_view name) {
  using nlohmann::json;
  return json{{"name", name}}.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace

std::vector<PackageFile> package_contents(std::string_view name,
                                          std::span<const std::byte> rig_file,
                                          const fs::path& share) {
  const auto in_stream = [](std::string_view path) {
    return std::format("{}/{}", stream_folder, path);
  };
  const fs::path launchers = share / "package";
  std::vector<PackageFile> files = {
      {"index.html", bytes_of_text(character_page(name, rig_file))},
      {"README.txt", shipped_file(launchers / "README.txt")},
      {"LICENCES.txt", all_licences(share)},
      {"obs-loader.html", shipped_file(share / "studio" / "obs-loader.html")},
      {"start-linux.sh", shipped_file(launchers / "start-linux.sh"), true},
      {"start-macos.command", shipped_file(launchers / "start-macos.command"), true},
      {"start-windows.bat", shipped_file(launchers / "start-windows.bat")},
      {in_stream(package_label), bytes_of_text(label_text(name))},
      {in_stream("character.pliant"), {rig_file.begin(), rig_file.end()}},
  };
  for (const char* relay : relay_programs) {
    files.push_back({in_stream(relay), shipped_file(share / "platforms" / relay), true});
  }
  add_shipped_folder(share / "studio", in_stream("studio"), files);
  return files;
}

}  // namespace pliant
