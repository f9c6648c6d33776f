#ifdef _WIN32

#include "system/win32.hpp"

// After windows.h, which it needs.
#include <shlobj.h>

#include <sstream>

#include "system/native/environment.hpp"

namespace pliant {
namespace {

std::filesystem::path known_folder(int which) {
  std::wstring name(MAX_PATH, L'\0');
  SHGetFolderPathW(nullptr, which, nullptr, SHGFP_TYPE_CURRENT, name.data());
  return name.c_str();
}

}  // namespace

std::string text_variable(const std::string& name, const std::string& usual) {
  const wchar_t* value = _wgetenv(win32::wide(name).c_str());
  return value != nullptr && *value != L'\0' ? win32::narrow(value) : usual;
}

std::vector<std::filesystem::path> folders_variable(const std::string& name) {
  std::vector<std::filesystem::path> folders;
  std::istringstream list(text_variable(name));
  for (std::string folder; std::getline(list, folder, ';');) {
    std::erase(folder, '"');
    folders.emplace_back(win32::wide(folder));
  }
  return folders;
}

Environment own_environment() {
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> block(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
  Environment entries;
  for (const wchar_t* entry = block.get(); *entry != L'\0'; entry += wcslen(entry) + 1) {
    entries.push_back(win32::narrow(entry));
  }
  return entries;
}

// Without SystemRoot, some of the system's own libraries fail to load.
Environment bare_environment(const std::filesystem::path& programs,
                             const std::filesystem::path& temporary) {
  const std::string folder = win32::narrow(temporary.native());
  return {"PATH=" + win32::narrow(programs.native()), "SystemRoot=" + text_variable("SystemRoot"),
          "TEMP=" + folder, "TMP=" + folder};
}

// Never a .bat or a .cmd, whose arguments a shell would read.
std::filesystem::path find_program(const std::string& name) {
  for (const std::filesystem::path& folder : folders_variable("PATH")) {
    std::filesystem::path file = folder / win32::wide(name + ".exe");
    if (file.is_absolute() && GetFileAttributesW(file.c_str()) != INVALID_FILE_ATTRIBUTES) {
      return file;
    }
  }
  return {};
}

std::filesystem::path documents_folder() { return known_folder(CSIDL_PERSONAL); }

std::filesystem::path state_folder() { return known_folder(CSIDL_LOCAL_APPDATA); }

std::filesystem::path cache_folder() { return folder_variable("XDG_CACHE_HOME", state_folder()); }

}  // namespace pliant

#endif
