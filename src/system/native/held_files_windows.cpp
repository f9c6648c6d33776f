#ifdef _WIN32

#include <random>

#include "system/native/held_files.hpp"
#include "system/win32.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

fs::path with_random_ending(fs::path prefix) {
  std::random_device device;
  return prefix += std::to_string(std::uniform_int_distribution<std::uint64_t>()(device));
}

// Whether it is a folder, and whether it is a link. Both are set if there is no such thing.
DWORD kind_at(const fs::path& path) {
  return GetFileAttributesW(path.c_str()) &
         (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
}

// A file that is opened without sharing is a lock.
win32::Handle open_unshared(const fs::path& file) {
  return win32::owned(CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                  FILE_ATTRIBUTE_NORMAL, nullptr));
}

}  // namespace

FileLock try_to_lock(const fs::path& file) {
  if (win32::Handle lock = open_unshared(file)) {
    return lock;
  }
  return GetLastError() == ERROR_SHARING_VIOLATION ? nullptr : std::make_shared<bool>();
}

// It has the rights of the folder above, and an account's temporary folder is its own.
fs::path create_private_folder(const fs::path& prefix) {
  fs::path folder = with_random_ending(prefix);
  if (!CreateDirectoryW(folder.c_str(), nullptr)) {
    throw fs::filesystem_error("CreateDirectory", folder, win32::last_failure());
  }
  return folder;
}

// Holding the folder itself would keep others from working in it.
FileLock try_to_lock_folder(const fs::path& folder) {
  win32::Handle lock =
      kind_at(folder) == FILE_ATTRIBUTE_DIRECTORY ? open_unshared(folder / ".lock") : nullptr;
  return lock ? FileLock(std::move(lock)) : nullptr;
}

// A folder can't be removed while a file in it is open. So the file moves out, and goes when
// closed.
HeldFile hold_file(const fs::path& path) {
  const fs::path moved = with_random_ending(fs::temp_directory_path() / "pliant-held-");
  if (kind_at(path) != 0 || !MoveFileExW(path.c_str(), moved.c_str(), MOVEFILE_COPY_ALLOWED)) {
    return {};
  }
  File file = win32::open_file(moved, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
  LARGE_INTEGER size = {};
  if (!file || !GetFileSizeEx(win32::handle_of(file.get()), &size)) {
    DeleteFileW(moved.c_str());
    return {};
  }
  return {std::move(file), size.QuadPart};
}

std::size_t read_at(const HeldFile& held, std::int64_t offset, std::span<char> bytes) {
  OVERLAPPED place = {};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  DWORD count = 0;
  ReadFile(win32::handle_of(held.file.get()), bytes.data(), static_cast<DWORD>(bytes.size()),
           &count, &place);
  return count;
}

std::size_t raise_open_file_limit() {
  constexpr int most_streams = 8192;  // of the C library
  _setmaxstdio(most_streams);
  return _getmaxstdio();
}

}  // namespace pliant

#endif
