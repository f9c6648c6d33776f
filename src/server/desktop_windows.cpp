#ifdef _WIN32

// Before windows.h, which would bring the older sockets that cpp-httplib can't use.
#include <winsock2.h>

// clang-format off: the others need windows.h.
#include <windows.h>
#include <io.h>
#include <shellapi.h>
#include <shlobj.h>
// clang-format on

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>

#include "server/desktop.hpp"

namespace pliant {
namespace {

constexpr DWORD longest_path = 32768;

std::atomic<bool> interrupted = false;

// Runs on a thread of its own. When the window is closed, the process ends as soon as this returns,
// so it then leaves the program the seconds that Windows allows.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_first = !interrupted.exchange(true);
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
    Sleep(INFINITE);
  }
  return is_first;
}

std::wstring widened(const std::string& ascii) { return {ascii.begin(), ascii.end()}; }

std::filesystem::path known_folder(int which) {
  std::wstring name(MAX_PATH, L'\0');
  SHGetFolderPathW(nullptr, which, nullptr, SHGFP_TYPE_CURRENT, name.data());
  return name.c_str();
}

}  // namespace

std::filesystem::path folder_variable(const std::string& name, const std::filesystem::path& usual) {
  const wchar_t* value = _wgetenv(widened(name).c_str());
  return value != nullptr && *value != L'\0' ? value : usual;
}

std::filesystem::path program_folder() {
  std::wstring name(longest_path, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
  return std::filesystem::path(name).parent_path();
}

std::filesystem::path documents_folder() { return known_folder(CSIDL_PERSONAL); }

std::filesystem::path state_folder() { return known_folder(CSIDL_LOCAL_APPDATA); }

std::FILE* create_file(const std::filesystem::path& path) {
  const int file =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
}

bool sync_file(std::FILE* file) { return std::fflush(file) == 0 && _commit(_fileno(file)) == 0; }

// A file that is opened without sharing is a lock.
FileLock try_to_lock(const std::filesystem::path& path) {
  HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                            FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file != INVALID_HANDLE_VALUE) {
    return {file, CloseHandle};
  }
  return GetLastError() == ERROR_SHARING_VIOLATION ? nullptr : std::make_shared<bool>();
}

bool open_in_browser(const std::string& address) {
  constexpr INT_PTR last_error_code = 32;
  const HINSTANCE result =
      ShellExecuteW(nullptr, L"open", widened(address).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<INT_PTR>(result) > last_error_code;
}

void catch_interrupt() {
  SetConsoleCtrlHandler(on_console_event, TRUE);
  SetConsoleOutputCP(CP_UTF8);  // which messages are in
}

void wait_for_interrupt() {
  constexpr DWORD poll_milliseconds = 50;
  while (!interrupted) {
    Sleep(poll_milliseconds);
  }
}

void interrupt() { interrupted = true; }

void hold_own_window() {
  DWORD process = 0;
  if (_isatty(_fileno(stdin)) != 0 && GetConsoleProcessList(&process, 1) == 1) {
    std::fputs("Press Enter to close this window.\n", stderr);
    std::getchar();
  }
}

}  // namespace pliant

#endif
