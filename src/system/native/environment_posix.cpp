#ifndef _WIN32

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "system/native/environ.hpp"
#include "system/native/environment.hpp"

namespace pliant {
namespace {

#ifdef __APPLE__
constexpr const char* library_variable = "DYLD_LIBRARY_PATH";
constexpr const char* usual_state_folder = "Library/Application Support";
constexpr const char* usual_cache_folder = "Library/Caches";
#else
constexpr const char* library_variable = "LD_LIBRARY_PATH";
constexpr const char* usual_state_folder = ".local/state";
constexpr const char* usual_cache_folder = ".cache";
#endif

std::filesystem::path home_folder() {
  const std::filesystem::path named = folder_variable("HOME");
  const passwd* user = named.empty() ? getpwuid(getuid()) : nullptr;
  return user != nullptr ? user->pw_dir : named;
}

}  // namespace

std::string text_variable(const std::string& name, const std::string& usual) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr && *value != '\0' ? value : usual;
}

std::vector<std::filesystem::path> folders_variable(const std::string& name) {
  std::vector<std::filesystem::path> folders;
  std::istringstream list(text_variable(name));
  for (std::string folder; std::getline(list, folder, ':');) {
    folders.emplace_back(folder);
  }
  return folders;
}

Environment own_environment() {
  Environment entries;
  for (char** entry = variable_list(); *entry != nullptr; ++entry) {
    entries.emplace_back(*entry);
  }
  return entries;
}

Environment bare_environment(const std::filesystem::path& programs,
                             const std::filesystem::path& temporary) {
  Environment entries = {"PATH=" + programs.string(), "TMPDIR=" + temporary.string()};
  if (const std::string libraries = text_variable(library_variable); !libraries.empty()) {
    entries.push_back(std::string(library_variable) + "=" + libraries);
  }
  return entries;
}

std::filesystem::path find_program(const std::string& name) {
  for (const std::filesystem::path& folder : folders_variable("PATH")) {
    std::filesystem::path file = folder / name;
    if (file.is_absolute() && access(file.c_str(), X_OK) == 0) {
      return file;
    }
  }
  return {};
}

// The folder's name depends on the desktop's language.
std::filesystem::path documents_folder() {
  constexpr std::string_view key = "XDG_DOCUMENTS_DIR=\"$HOME/";
  std::ifstream names(folder_variable("XDG_CONFIG_HOME", home_folder() / ".config") /
                      "user-dirs.dirs");
  for (std::string line; std::getline(names, line);) {
    if (line.starts_with(key) && line.ends_with('"')) {
      return home_folder() / line.substr(key.size(), line.size() - key.size() - 1);
    }
  }
  return home_folder() / "Documents";
}

std::filesystem::path state_folder() {
  return folder_variable("XDG_STATE_HOME", home_folder() / usual_state_folder);
}

std::filesystem::path cache_folder() {
  return folder_variable("XDG_CACHE_HOME", folder_variable("HOME", ".") / usual_cache_folder);
}

}  // namespace pliant

#endif
