#include "io/folder/folder_lock.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace pliant {

#ifdef _WIN32

namespace {

// An open folder couldn't be renamed, so the lock is a mutex with the folder's name, which is
// random.
FolderLock lock_by_name(const std::filesystem::path& folder, DWORD patience) {
  const std::wstring name = L"Global\\" + folder.filename().wstring();
  const HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
  if (mutex == nullptr) {
    return nullptr;
  }
  // The thread that has a mutex could take it again, so one that exists counts as taken.
  const bool is_taken = patience == 0 && GetLastError() == ERROR_ALREADY_EXISTS;
  if (is_taken || WaitForSingleObject(mutex, patience) == WAIT_TIMEOUT) {
    CloseHandle(mutex);
    return nullptr;
  }
  return {mutex, [](HANDLE held) {
            ReleaseMutex(held);
            CloseHandle(held);
          }};
}

}  // namespace

FolderLock lock_new_folder(const std::filesystem::path& folder) {
  return lock_by_name(folder, INFINITE);
}

FolderLock lock_abandoned_folder(const std::filesystem::path& folder) {
  const DWORD kind = GetFileAttributesW(folder.c_str()) &
                     (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
  return kind == FILE_ATTRIBUTE_DIRECTORY ? lock_by_name(folder, 0) : nullptr;
}

#else

namespace {

std::shared_ptr<int> open_folder_itself(const std::filesystem::path& folder) {
  const int file = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (file < 0) {
    return nullptr;
  }
  return {new int(file), [](const int* held) {
            close(*held);
            delete held;
          }};
}

}  // namespace

FolderLock lock_new_folder(const std::filesystem::path& folder) {
  const std::shared_ptr<int> file = open_folder_itself(folder);
  return file && flock(*file, LOCK_EX) == 0 ? file : nullptr;
}

FolderLock lock_abandoned_folder(const std::filesystem::path& folder) {
  const std::shared_ptr<int> file = open_folder_itself(folder);
  struct stat facts = {};
  const bool is_own = file && fstat(*file, &facts) == 0 && facts.st_uid == geteuid();
  return is_own && flock(*file, LOCK_EX | LOCK_NB) == 0 ? file : nullptr;
}

#endif

}  // namespace pliant
