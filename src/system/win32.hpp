// Windows' own interface, for this room's files that end in _windows.cpp.
#pragma once

// clang-format off: windows.h would bring the older sockets, and the others need windows.h.
#include <winsock2.h>
#include <windows.h>
// clang-format on

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include "system/files.hpp"

namespace pliant::win32 {

inline constexpr DWORD longest_path = 32768;
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

struct Close {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using Handle = std::unique_ptr<void, Close>;

// Null for either of the two values by which Windows refuses.
inline Handle owned(HANDLE handle) {
  return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

inline std::error_code last_failure() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

// From and to UTF-8.
std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

// Takes what CreateFileW() does, and shares the file with everyone. Sets errno when it fails.
File open_file(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD flags);

HANDLE handle_of(std::FILE* file);

}  // namespace pliant::win32
