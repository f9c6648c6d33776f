// What a file may refer to, which docs/safety.md puts in words. The program and the app both
// follow it.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <string_view>

namespace pliant::project {

namespace fs = std::filesystem;

inline constexpr const char* own_mark = ".pliant-project";

// Absolute, and through all links. Empty for a path that can be opened but not followed, as when
// links make it longer than the system allows.
inline fs::path real_place(const fs::path& path) {
  std::error_code code;
  const fs::path whole = fs::absolute(path, code);
  fs::path real = fs::weakly_canonical(whole, code);
  if (code) {
    real = fs::status_known(fs::status(whole, code)) ? fs::path() : whole.lexically_normal();
  }
  return real.has_filename() ? real : real.parent_path();
}

// Of two real places. A folder contains itself.
inline bool contains(const fs::path& folder, const fs::path& path) {
  return !folder.empty() &&
         std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
             folder.end();
}

inline bool has_entry(const fs::path& folder, const char* name) {
  std::error_code ignored;
  return fs::exists(folder / name, ignored);
}

// Files that come from Windows may be in any letter case. `name` is in lower case.
inline bool is_called(const fs::path& path, std::string_view name) {
  return std::ranges::equal(path.filename().u8string(), name, [](char8_t letter, char lower) {
    return std::tolower(letter) == lower;
  });
}

inline bool holds_character(const fs::path& folder) {
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code)) {
    if (is_called(entry->path(), "character.json") || is_called(entry->path(), "rig.json")) {
      return true;
    }
  }
  return false;
}

inline bool is_home(const fs::path& folder) {
  return std::ranges::any_of(std::array{"HOME", "USERPROFILE"}, [&](const char* variable) {
    std::error_code ignored;
    const char* home = std::getenv(variable);
    return home != nullptr && fs::equivalent(folder, home, ignored);
  });
}

// People keep their whole home in git, too.
inline bool is_marked(const fs::path& folder) {
  return has_entry(folder, own_mark) || has_entry(folder, "project.godot") ||
         has_entry(folder, "project.esproject") || (has_entry(folder, ".git") && !is_home(folder));
}

// As Ren'Py and Estella call the folder of a game's files.
inline bool is_named_like_one(const fs::path& folder) {
  return (folder.filename() == "game" || folder.filename() == "assets") && !is_home(folder);
}

// The project that a real place lies in, or else that place.
inline fs::path root_of(const fs::path& own) {
  for (const auto is_root : {is_marked, is_named_like_one}) {
    for (fs::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
      if (is_root(folder)) {
        return folder;
      }
    }
  }
  return own;
}

// Beside `own`, or where renpy-rigging keeps its rigs.
inline bool is_in_character_nearby(const fs::path& own, const fs::path& path) {
  const fs::path above = own.parent_path();
  const auto is_near = [&](const fs::path& folder) {
    for (fs::path shelf = folder.parent_path(); shelf.has_relative_path();
         shelf = shelf.parent_path()) {
      if ((is_called(shelf, "characters") || is_called(shelf, "attachments")) &&
          (shelf.parent_path() == above || shelf.parent_path() == above.parent_path())) {
        return true;
      }
    }
    return folder.parent_path() == above;
  };
  for (fs::path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_near(folder) && holds_character(folder)) {
      return true;
    }
  }
  return false;
}

// Whether a file in `folder` may have `path` read.
inline bool may_refer_to(const fs::path& folder, const fs::path& path) {
  // Windows logs in to another machine for a mere look at \\host\share, and a zero ends a path.
  std::error_code ignored;
  if (fs::absolute(path, ignored).root_name() != fs::absolute(folder, ignored).root_name() ||
      std::ranges::count(path.native(), 0) > 0) {
    return false;
  }
  const fs::path own = real_place(folder);
  const fs::path real = real_place(path);
  return contains(own, real) || contains(root_of(own), real) || is_in_character_nearby(own, real);
}

}  // namespace pliant::project
