#include "io/renpy/plugin.hpp"

#include <algorithm>
#include <array>

#include "io/files.hpp"
#include "io/renpy/imports.hpp"

namespace pliant::renpy {
namespace {

namespace fs = std::filesystem;

constexpr auto player_libraries = std::to_array<std::string_view>(
    {"windows-x64/pliant_player.dll", "macos-arm64/libpliant_player.dylib",
     "macos-x64/libpliant_player.dylib", "linux-x64/libpliant_player.so"});

// A package's scripts go to the game's folder, where Ren'Py reads them before the author's.
void add_package(const fs::path& share, const std::string& package, Exported& exported) {
  const fs::path folder = share / "renpy" / package;
  for (const std::string& file : files_under(folder)) {
    const fs::path path = folder / path_from_text(file);
    if (file.ends_with(".rpy")) {
      exported.files.push_back({path_text(path.filename()), read_file(path)});
    } else if (file.ends_with(".py")) {
      exported.files.push_back(
          {std::string("python-packages/").append(package).append("/").append(file),
           read_file(path)});
    }
  }
}

// What to remove of the game's own package; empty if it has none. The original has no script.
std::string own_rigging(const fs::path& game) {
  std::error_code ignored;
  if (fs::exists(game / "00renpy_rigging.rpy", ignored)) {
    return "";
  }
  if (fs::exists(game / "renpy_rigging", ignored) ||
      fs::exists(game / "python-packages" / "renpy_rigging", ignored)) {
    return "it";
  }
  const std::string script = script_that_finds_rigging(game);
  return script.empty() ? "" : "what " + script + " adds to Python's path";
}

}  // namespace

std::vector<std::string> files_under(const fs::path& folder) {
  std::vector<std::string> files;
  std::error_code code;
  const auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry(folder, options, code), end; !code && entry != end;
       entry.increment(code)) {
    if (path_text(entry->path().filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; entry->is_regular_file(ignored)) {
      files.push_back(slashed_text(entry->path().lexically_relative(folder)));
    }
  }
  std::ranges::sort(files);
  return files;
}

void add_slots_of(const Character& document, RenpyCharacter& character) {
  for (const Outfit& outfit : document.outfits) {
    character.slots[{Kind::outfit, outfit.id}] = outfit.group;
  }
  for (const Prop& prop : document.props) {
    character.slots[{Kind::prop, prop.id}] = prop.group;
  }
}

void add_plugin(const fs::path& share, const fs::path& game, Exported& exported) {
  std::error_code ignored;
  if (!fs::is_directory(share / "renpy" / "pliant", ignored)) {
    throw Error("the Ren'Py plugin is missing", "keep the folder share beside the program's own")
        .about(path_text(share / "renpy"));
  }
  add_package(share, "pliant", exported);
  if (const std::string own = own_rigging(game); !own.empty()) {
    exported.notes.push_back("the game's own renpy_rigging is kept; remove " + own +
                             " and export again for a RigRenderer that takes Pliant's characters");
  } else {
    add_package(share, "renpy_rigging", exported);
  }

  const auto add_library_file = [&](std::string_view file) {
    const fs::path path = share / "platforms" / file;
    const bool is_there = fs::exists(path, ignored);
    if (is_there) {
      exported.files.push_back(
          {"python-packages/pliant/lib/" + std::string(file), read_file(path)});
    }
    return is_there;
  };
  add_library_file("player-licences.txt");
  std::string missing;
  for (const std::string_view library : player_libraries) {
    if (!add_library_file(library)) {
      missing.append(missing.empty() ? "" : ", ").append(library.substr(0, library.find('/')));
    }
  }
  if (!missing.empty()) {
    exported.notes.push_back("this copy of Pliant has no player for " + missing +
                             ", where characters will play from samples; `./dev build platforms` "
                             "makes them");
  }
}

}  // namespace pliant::renpy
