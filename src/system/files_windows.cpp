#ifdef _WIN32

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>

#include "system/files.hpp"
#include "system/win32.hpp"

namespace pliant {
namespace {

void set_errno_from_windows() {
  const std::error_condition cause = win32::last_failure().default_error_condition();
  errno = cause.category() == std::generic_category() ? cause.value() : EIO;
}

// With any ending, and in any case.
bool is_device_name(std::string_view name) {
  constexpr auto devices =
      std::to_array<std::string_view>({"AUX", "CON", "CONIN$", "CONOUT$", "NUL", "PRN"});
  constexpr auto port_numbers = std::to_array<std::string_view>(
      {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "\xC2\xB9", "\xC2\xB2", "\xC2\xB3"});
  std::string stem(name.substr(0, name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  std::ranges::transform(stem, stem.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  if (stem.starts_with("COM") || stem.starts_with("LPT")) {
    return std::ranges::count(port_numbers, stem.substr(3)) > 0;
  }
  return std::ranges::count(devices, stem) > 0;
}

}  // namespace

// The C library's own way would keep the file from being renamed or removed.
File win32::open_file(const std::filesystem::path& path, DWORD access, DWORD creation,
                      DWORD flags) {
  Handle handle =
      owned(CreateFileW(path.c_str(), access, share_all, nullptr, creation, flags, nullptr));
  if (!handle) {
    set_errno_from_windows();
    return nullptr;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle.get()), _O_BINARY);
  if (descriptor < 0) {
    return nullptr;
  }
  static_cast<void>(handle.release());
  File file(_fdopen(descriptor, (access & GENERIC_WRITE) != 0 ? "wb" : "rb"));
  if (!file) {
    _close(descriptor);
  }
  return file;
}

HANDLE win32::handle_of(std::FILE* file) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
}

File open_for_reading(const std::filesystem::path& path) {
  return win32::open_file(path, GENERIC_READ, OPEN_EXISTING, 0);
}

File create_new_file(const std::filesystem::path& path) {
  return win32::open_file(path, GENERIC_WRITE, CREATE_NEW, 0);
}

bool flush_to_disk(std::FILE* file) {
  if (std::fflush(file) != 0) {
    return false;
  }
  HANDLE handle = win32::handle_of(file);
  if (FlushFileBuffers(handle)) {
    return true;
  }
  // Only those who may write may flush.
  const win32::Handle writable = win32::owned(
      GetLastError() == ERROR_ACCESS_DENIED ? ReOpenFile(handle, GENERIC_WRITE, win32::share_all, 0)
                                            : nullptr);
  if (writable && FlushFileBuffers(writable.get())) {
    return true;
  }
  set_errno_from_windows();
  return false;
}

// _waccess() would not look at the folder's list of rights.
bool may_create_files_in(const std::filesystem::path& folder) {
  const win32::Handle handle =
      win32::owned(CreateFileW(folder.c_str(), FILE_ADD_FILE, win32::share_all, nullptr,
                               OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  if (!handle) {
    set_errno_from_windows();
  }
  return handle != nullptr;
}

bool is_reserved_name(std::string_view name) {
  const bool is_trimmed = name.ends_with(' ') || (name.ends_with('.') && name != ".");
  return is_trimmed || name.find_first_of(R"(<>:"|?*)") != name.npos || is_device_name(name);
}

}  // namespace pliant

#endif
